"""What holds for the analysis of any thread."""

import json

import msgspec
from hypothesis import HealthCheck, settings

from answersift.formats.analysis import Analysis

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def is_stopped(post):
    return post["spam"]["hidden"] or bool(post["spam"]["caution"])


def assert_well_formed(analysis, thread):
    assert json.loads(json.dumps(analysis, allow_nan=False)) == analysis
    assert msgspec.convert(analysis, Analysis) == analysis
    assert_consistent(analysis)
    posts, given = analysis["posts"], [thread["question"], *thread["answers"]]
    assert [post["id"] for post in posts] == [post["id"] for post in given]
    ids = {part["id"] for post in given for part in (post, *post.get("comments", ()))}
    for post in posts:
        assert all(each["post"] in ids and each["text"] for each in post["evidence"])
        assert all(question["text"] and 0.5 <= question["score"] <= 1 for question in post["questions"])
    questions = {post["id"]: post["questions"] for post in posts}
    for link in analysis["related"]:
        assert 0 <= link["similarity"] <= 1
        for end in (link["a"], link["b"]):
            assert questions[end["post"]][end["index"]]["text"] == end["text"]


def assert_consistent(analysis):
    """The rules that tie types, badges, ranks, evidence and spam verdicts to each other."""
    opening, *replies = analysis["posts"]
    assert (opening["quality"], opening["type"], opening["gist"], opening["evidence"]) == (
        None,
        None,
        None,
        [],
    )
    assert not is_stopped(opening)
    by_id = {reply["id"]: reply for reply in replies}
    for reply in replies:
        _assert_reply_consistent(reply, by_id)
    ranks = sorted(filter(None, (reply["quality"]["rank"] for reply in replies)))
    assert ranks == list(range(1, len(ranks) + 1))
    if (best := analysis["best"]) is not None:
        assert by_id[best]["quality"]["rank"] == 1
        assert not is_stopped(by_id[best])
        assert analysis["status"] != "open"
    for question in (question for post in analysis["posts"] for question in post["questions"]):
        assert question["answered_by"] is None or not is_stopped(by_id[question["answered_by"]])


def _assert_reply_consistent(reply, by_id):
    quality, spam, label = reply["quality"], reply["spam"], reply["quality"]["label"]
    assert 0 <= quality["score"] <= 1
    assert 0 <= spam["score"] <= 1
    assert (label is None) == bool(quality.get("note"))
    assert not (spam["hidden"] and spam["caution"])
    for reasons in (quality["reasons"], spam["reasons"]):
        assert len(set(reasons)) == len(reasons) <= 3
    is_answer = reply["type"] == "answer" and label is not None
    assert (quality["rank"] is not None) == (is_answer and not spam["hidden"])
    if not is_answer:
        assert label not in ("good", "fair")
        assert (reply["gist"], reply["repeats"], reply["evidence"]) == (None, None, [])
    if label == "good":
        assert not is_stopped(reply)
        assert {each["kind"] for each in reply["evidence"]} <= {"worked"}
    assert not any(is_stopped(by_id[each["post"]]) for each in reply["evidence"] if each["post"] in by_id)
    if reply["repeats"] is not None:
        assert reply["repeats"] != reply["id"]
        assert by_id[reply["repeats"]]["quality"]["rank"]
