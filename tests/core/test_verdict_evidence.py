"""From made-up reports to the evidence and reasons that a reader sees."""

import pytest

from tests.core.made_up import CERTAIN, DOUBTFUL, EVIDENCE_KINDS, Reply, qualities, report, verdict_on


def kinds_that_stand(*reports, answer=None):
    verdict = verdict_on(answer or Reply(), Reply("feedback"), Reply("feedback"), reports=reports)
    return [each["kind"] for each in verdict.posts[1]["evidence"]]


@pytest.mark.parametrize("kind", EVIDENCE_KINDS)
@pytest.mark.parametrize("post", ["a2", "c1"])
def test_evidence_quotes_the_sentence_and_names_its_post(kind, post):
    posts = verdict_on(Reply(), Reply("feedback"), reports=[report("a1", kind, post)]).posts
    quoted = {"kind": kind, "post": post, "text": f"{post} says {kind}."}
    assert [each["evidence"] for each in posts] == [[], [quoted], []]


def test_an_unsure_report_changes_nothing():
    assert verdict_on(Reply(), reports=[report("a1", "failed", chance=0.3)]) == verdict_on(Reply())


def test_one_post_counts_once():
    assert kinds_that_stand(report("a1", "worked", chance=0.8), report("a1", "worked")) == ["worked"]


@pytest.mark.parametrize(("earlier", "later"), [("failed", "worked"), ("worked", "failed")])
def test_who_says_both_means_the_later(earlier, later):
    first, second = report("a1", earlier, "a2", author="mei"), report("a1", later, "a3", author="mei", time=1)
    assert kinds_that_stand(second, first) == [later]


def test_two_people_may_disagree():
    reports = report("a1", "failed", "a2", author="li"), report("a1", "worked", "a3", author="omar", time=1)
    assert kinds_that_stand(*reports) == ["failed", "worked"]


def test_only_answers_have_evidence():
    assert kinds_that_stand(report("a1", "worked"), answer=Reply("same-problem", 0.99)) == []


def test_a_report_makes_an_answer_of_a_doubtful_reply():
    verdict = verdict_on(Reply("request", 0.55), reports=[report("a1", "worked")])
    assert (verdict.posts[1]["type"], verdict.best) == ("answer", "a1")


def test_a_confirmed_fix_is_good_however_it_reads():
    verdict = verdict_on(Reply(quality=-5, off_topic=0.99), reports=[report("a1", "worked", author="mei")])
    assert qualities(verdict, "label") == ["good"]
    assert qualities(verdict, "reasons") == [["Worked for the asker"]]


@pytest.mark.parametrize("kind", EVIDENCE_KINDS)
def test_evidence_moves_the_score_its_way(kind):
    [plain], [reported] = (
        qualities(verdict_on(Reply(), reports=reports), "score") for reports in ([], [report("a1", kind)])
    )
    assert reported > plain if kind == "worked" else reported < plain


@pytest.mark.parametrize("spam", [DOUBTFUL, CERTAIN])
@pytest.mark.parametrize("kind", EVIDENCE_KINDS)
def test_a_suspect_post_is_no_witness(spam, kind):
    verdict = verdict_on(Reply(), Reply("feedback", spam=spam), reports=[report("a1", kind, "a2")])
    assert verdict.posts[1]["evidence"] == []


def test_a_likely_scam_keeps_its_warnings_and_loses_its_praise():
    reports = report("a1", "worked", "a2"), report("a1", "disputed", "a3")
    assert kinds_that_stand(*reports, answer=Reply(spam=DOUBTFUL)) == ["disputed"]


def test_a_scams_word_does_not_solve_a_thread():
    replies = Reply(), Reply(spam=CERTAIN), Reply("feedback", spam=CERTAIN)
    reports = [report("a2", "worked", "a2"), report("a2", "worked", "a3")]
    assert verdict_on(*replies, reports=reports, likely="solved").status == "answered"


@pytest.mark.parametrize(
    ("kind", "authors", "reason"),
    [
        ("worked", ["li", "mei"], "Worked for the asker"),
        ("failed", ["mei"], "Failed for the asker"),
        ("failed", ["li", "omar"], "Two people say it failed"),
        ("failed", [None, None], "Two people say it failed"),
        ("worked", ["li", "li"], "One person says it worked"),
        ("outdated", list("abcdefghi"), "Nine people say it is out of date"),
        ("disputed", list("abcdefghij"), "10 people say it is wrong or unsafe"),
    ],
)
def test_a_reason_counts_people(kind, authors, reason):
    reports = [report("a1", kind, f"c{number}", author=author) for number, author in enumerate(authors)]
    assert qualities(verdict_on(Reply(), reports=reports), "reasons") == [[reason]]


def test_an_authors_own_note_is_named_as_such():
    verdict = verdict_on(Reply(), reports=[report("a1", "outdated", "a1")])
    assert qualities(verdict, "reasons") == [["Its author says it is out of date"]]


def test_warnings_come_before_praise_where_room_is_short():
    reports = [report("a1", kind, f"c{number}") for number, kind in enumerate(EVIDENCE_KINDS)]
    [reasons] = qualities(verdict_on(Reply(facts={"accepted": True}), reports=reports), "reasons")
    assert len(reasons) == 3
    assert not any("worked" in reason or "Accepted" in reason for reason in reasons)
