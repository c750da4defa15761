"""What holds for the analysis of any thread."""

import json

import msgspec

from answersift.formats.analysis import Analysis


def assert_well_formed(analysis, thread):
    assert json.loads(json.dumps(analysis, allow_nan=False)) == analysis
    assert msgspec.convert(analysis, Analysis) == analysis
    opening, *replies = posts = analysis["posts"]
    assert [post["id"] for post in posts] == [post["id"] for post in (thread["question"], *thread["answers"])]
    assert opening["quality"] is None
    for reply in replies:
        assert 0 <= reply["quality"]["score"] <= 1
        assert (reply["quality"]["label"] is None) == bool(reply["quality"].get("note"))
    for post in posts:
        assert 0 <= post["spam"]["score"] <= 1
        assert post["spam"]["reasons"] or not post["spam"]["hidden"]
        assert all(question["text"] and 0 <= question["score"] <= 1 for question in post["questions"])
    questions = {post["id"]: post["questions"] for post in posts}
    for link in analysis["related"]:
        assert 0 <= link["similarity"] <= 1
        for end in (link["a"], link["b"]):
            assert questions[end["post"]][end["index"]]["text"] == end["text"]
