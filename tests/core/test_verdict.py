"""From made-up scores to types, badges, ranks, status and the best reply."""

import pytest

from answersift.inference.heads import REPLY_TYPES
from tests.core.made_up import CERTAIN, DOUBTFUL, Reply, qualities, report, verdict_on

ASIDE_TYPES = [name for name in REPLY_TYPES if name != "answer"]
WARNINGS = ["failed", "outdated", "disputed"]
FAVOURITE = {"quality": 8, "preference": 8}


def test_a_convincing_answer_is_good_and_best():
    verdict = verdict_on(Reply())
    assert (verdict.status, verdict.best) == ("answered", "a1")
    assert (qualities(verdict, "label"), qualities(verdict, "rank")) == (["good"], [1])
    assert verdict.posts[1]["gist"] == "Restart it."


def test_the_badge_falls_with_the_score():
    labels = [qualities(verdict_on(Reply(quality=quality)), "label")[0] for quality in (3, 0, -4)]
    assert labels == ["good", "fair", "poor"]


def test_no_reason_is_given_where_there_is_none():
    assert qualities(verdict_on(Reply(), Reply(quality=-4), Reply("chatter")), "reasons") == [[], [], []]


@pytest.mark.parametrize("kind", ASIDE_TYPES)
def test_votes_do_not_make_an_answer_of_an_aside(kind):
    verdict = verdict_on(Reply(kind, **FAVOURITE, crowd=9, facts={"votes": 80}), Reply())
    aside = verdict.posts[1]
    assert (aside["type"], aside["gist"], verdict.best) == (kind, None, "a2")
    assert (aside["quality"]["label"], aside["quality"]["rank"]) == ("aside", None)


def test_the_accepted_mark_tips_a_doubtful_reply_but_not_plain_thanks():
    doubtful, thanks = (
        verdict_on(Reply("feedback", sureness, facts={"accepted": True})) for sureness in (0.55, 0.98)
    )
    assert (doubtful.posts[1]["type"], doubtful.best) == ("answer", "a1")
    assert (thanks.posts[1]["type"], thanks.best, thanks.status) == ("feedback", None, "solved")


def test_filler_that_only_restates_the_question_is_no_answer():
    verdict = verdict_on(Reply(**FAVOURITE, facts={"old_words": 14, "new_words": 0}))
    assert (qualities(verdict, "label"), verdict.best) == (["aside"], None)


def test_a_reply_that_only_may_be_an_answer_is_not_good():
    assert qualities(verdict_on(Reply(sureness=0.52, **FAVOURITE)), "label") == ["fair"]


def test_an_answer_to_something_else_is_not_good_and_says_why():
    quality = verdict_on(Reply(off_topic=0.99)).posts[1]["quality"]
    assert (quality["label"], quality["reasons"]) == ("fair", ["Has little to do with the question"])


def test_a_downvoted_answer_is_never_good_and_comes_last():
    downvoted = Reply(**FAVOURITE, facts={"votes": -1, "accepted": True})
    verdict = verdict_on(downvoted, Reply(), reports=[report("a1", "worked")])
    assert (qualities(verdict, "label"), qualities(verdict, "rank")) == (["fair", "good"], [2, 1])
    assert "Downvoted by readers" in qualities(verdict, "reasons")[0]


@pytest.mark.parametrize("kind", WARNINGS)
def test_an_answer_with_a_standing_warning_is_never_good(kind):
    favourite = Reply(**FAVOURITE, facts={"votes": 900, "accepted": True})
    verdict = verdict_on(favourite, reports=[report("a1", kind), report("a1", "worked", "c2")])
    assert qualities(verdict, "label") == ["fair"]


@pytest.mark.parametrize("count", [4, 5, 9, 35])
def test_where_everything_answers_few_are_good_and_the_top_voted_is_among_them(count):
    replies = [Reply(preference=-votes, facts={"votes": votes}) for votes in range(1, count + 1)]
    verdict = verdict_on(*replies)
    assert 1 <= qualities(verdict, "label").count("good") <= min(count / 2, 5)
    assert qualities(verdict, "label")[-1] == "good"
    assert qualities(verdict, "reasons") == [[]] * (count - 1) + [["Has the most votes"]]


def test_a_tie_has_no_most_voted_answer():
    assert qualities(verdict_on(*[Reply(facts={"votes": 3})] * 2), "reasons") == [[], []]


def test_an_answer_below_a_better_liked_aside_is_not_said_to_have_the_most_votes():
    replies = Reply("same-problem", facts={"votes": 50}), Reply(facts={"votes": 2}), Reply()
    assert "Has the most votes" not in qualities(verdict_on(*replies), "reasons")[1]


def test_answers_are_ranked_by_preference_and_votes_and_then_by_the_page():
    replies = Reply(), Reply("chatter"), Reply(preference=1), Reply(crowd=2), Reply()
    verdict = verdict_on(*replies)
    assert (qualities(verdict, "rank"), verdict.best) == ([3, None, 2, 1, 4], "a4")


@pytest.mark.parametrize(
    "warning",
    [report("a1", "failed", author="mei"), report("a1", "outdated", "a1")],
    ids=["failed for the asker", "disowned by its author"],
)
def test_what_the_page_rejects_is_not_best_beside_another_answer(warning):
    assert verdict_on(Reply(**FAVOURITE), Reply(quality=-1), reports=[warning]).best == "a2"


def test_a_failed_answer_is_not_best_for_want_of_a_better_one():
    failed = [report("a1", "failed", author="mei")]
    assert verdict_on(Reply(), Reply(facts={"votes": -1}), reports=failed).best != "a1"
    assert verdict_on(Reply(), reports=failed, is_partial=True).best is None


def test_an_outdated_answer_gives_way_to_its_equal():
    assert verdict_on(Reply(), Reply(), reports=[report("a1", "outdated")]).best == "a2"


@pytest.mark.parametrize(
    ("replies", "given", "status"),
    [
        pytest.param([], {}, "open", id="no replies"),
        pytest.param([Reply("same-problem"), Reply("request")], {}, "open", id="no answer"),
        pytest.param([Reply()], {"reports": [report("a1", "failed")]}, "open", id="the answer failed"),
        pytest.param([Reply(), Reply()], {"reports": [report("a1", "failed")]}, "answered", id="one is left"),
        pytest.param([Reply()], {"likely": "open"}, "open", id="the model finds it open"),
        pytest.param([Reply(facts={"votes": 5})], {"likely": "open"}, "answered", id="readers do not"),
        pytest.param([Reply()], {"likely": "solved"}, "solved", id="reported solved"),
        pytest.param([Reply("feedback")], {"likely": "solved"}, "solved", id="solved with no answer"),
        pytest.param([Reply()], {"likely": "open", "marked_solved": True}, "solved", id="marked solved"),
        pytest.param([Reply("chatter")], {"likely": "none"}, None, id="asks nothing"),
        pytest.param([Reply("chatter")], {"is_partial": True}, None, id="the answer may be on page 1"),
        pytest.param([Reply(facts={"note": "Unread."})], {}, None, id="the answer could not be judged"),
        pytest.param([Reply(spam=CERTAIN)], {"likely": "solved"}, "open", id="solved only by hidden spam"),
        pytest.param([Reply(spam=DOUBTFUL)], {}, "open", id="answered only by a likely scam"),
    ],
)
def test_status(replies, given, status):
    assert verdict_on(*replies, **given).status == status


def test_an_open_thread_has_no_best_and_no_good_reply():
    verdict = verdict_on(Reply(**FAVOURITE), likely="open", responses=[{0: 0.99}])
    assert (verdict.status, verdict.best, qualities(verdict, "label")) == ("open", None, ["fair"])
    assert verdict.posts[0]["questions"][0]["answered_by"] is None


def test_a_thread_that_asks_nothing_has_no_best():
    assert verdict_on(Reply(), likely="none").best is None


def test_a_reply_with_a_note_gets_a_score_and_nothing_else():
    unjudged = Reply(**FAVOURITE, facts={"note": "No text."})
    verdict = verdict_on(unjudged, Reply(), reports=[report("a1", "worked"), report("a2", "failed", "a1")])
    quality = verdict.posts[1]["quality"]
    assert quality == {
        "score": quality["score"],
        "label": None,
        "rank": None,
        "reasons": [],
        "note": "No text.",
    }
    assert (verdict.best, verdict.posts[1]["evidence"], verdict.posts[2]["evidence"]) == ("a2", [], [])


def test_a_repeat_needs_a_sure_match_between_two_trusted_answers():
    replies = [Reply(), Reply("chatter"), Reply(spam=DOUBTFUL)]
    replies += [Reply(repeats=match) for match in [(0, 0.95), (0, 0.5), (1, 0.95), (2, 0.95)]]
    replies.append(Reply("feedback", repeats=(0, 0.95)))
    assert [post["repeats"] for post in verdict_on(*replies).posts[4:]] == ["a1", None, None, None, None]


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        pytest.param({0: 0.8, 1: 0.9}, "a2", id="the likeliest"),
        pytest.param({0: 0.8, 1: 0.8}, "a1", id="the earlier of equals"),
        pytest.param({0: 0.5}, None, id="no sure one"),
        pytest.param({0: 0.8, 2: 0.99}, "a1", id="no scam"),
        pytest.param({0: 0.8, 3: 0.99}, "a1", id="no aside"),
        pytest.param({0: 0.8, 4: 0.99}, "a1", id="no failed answer"),
    ],
)
def test_the_opening_question_leads_to_its_answer(chances, expected):
    replies = Reply(), Reply(), Reply(spam=DOUBTFUL), Reply("chatter"), Reply()
    verdict = verdict_on(*replies, reports=[report("a5", "failed")], responses=[chances])
    assert verdict.posts[0]["questions"][0]["answered_by"] == expected


def test_a_request_for_details_may_be_answered_by_a_follow_up():
    verdict = verdict_on(Reply("request"), Reply("follow-up"), responses=[{}, {1: 0.9}])
    assert verdict.posts[1]["questions"][0]["answered_by"] == "a2"


def test_a_late_place_costs_an_answer_its_rank_but_not_its_badge():
    late = Reply(preference=1, lateness=5)
    verdict = verdict_on(*(Reply(preference=-place / 10) for place in range(11)), late)
    assert verdict.best == verdict.posts[1]["id"]
    assert (verdict.posts[-1]["quality"]["rank"], verdict.posts[-1]["quality"]["label"]) == (12, "good")
