import pytest

from tests.core.threads import ANSWER, ANSWER_TO_ANOTHER_QUESTION, MIDDLING_ANSWER, last_reply, thread


def qualities(analyzer, *replies, **fields):
    return [post["quality"] for post in analyzer.analyze(thread(*replies, **fields))["posts"][1:]]


def test_a_real_answer_is_good_and_outranks_what_stands_above_it(analyzer):
    *others, answer = qualities(analyzer, "lol same here", ANSWER_TO_ANOTHER_QUESTION, ANSWER)
    assert answer["label"] == "good"
    assert answer["score"] > max(other["score"] for other in others)


def test_reasons_are_true_of_the_reply(analyzer):
    answer, stray = qualities(analyzer, ANSWER, ANSWER_TO_ANOTHER_QUESTION)
    assert answer["reasons"] == []
    assert "Has little to do with the question" in stray["reasons"]


def test_votes_move_the_score_their_way(analyzer):
    down, unknown, up = (
        last_reply(analyzer, {"text": "Revert it and push again.", "score": votes})["quality"]
        for votes in (-5, None, 25)
    )
    assert down["score"] < unknown["score"] < up["score"]
    assert (down["label"], down["reasons"]) == ("poor", ["Downvoted by readers"])
    assert (up["label"], up["reasons"]) == ("good", ["Has the most votes"])


def test_an_authors_own_vote_on_reddit_counts_for_nothing(analyzer):
    url = "https://old.reddit.com/r/git/comments/1"
    assert qualities(analyzer, {"text": ANSWER, "score": 1}, url=url) == qualities(analyzer, ANSWER, url=url)


def test_the_accepted_mark_helps(analyzer):
    plain, accepted = (
        last_reply(analyzer, {"text": "Revert it and push again.", "accepted": mark})["quality"]
        for mark in (None, True)
    )
    assert accepted["score"] > plain["score"]


def test_a_new_answer_loses_nothing_for_having_no_votes(analyzer):
    new = {"text": ANSWER, "score": 0, "accepted": False}
    beside_a_favourite = qualities(analyzer, {"text": MIDDLING_ANSWER, "score": 90, "accepted": True}, new)
    without_any_votes = qualities(analyzer, MIDDLING_ANSWER, ANSWER)
    assert beside_a_favourite[1]["score"] == without_any_votes[1]["score"]


def test_null_fields_mean_the_same_as_absent_ones(analyzer):
    fields = [
        "html",
        "author",
        "created",
        "score",
        "accepted",
        "reputation",
        "author_posts",
        "role",
        "comments",
    ]
    with_nulls = thread({"text": ANSWER, "parent_id": None, **dict.fromkeys(fields)}, url=None)
    assert analyzer.analyze(with_nulls) == analyzer.analyze(thread(ANSWER))


def test_a_thread_of_bare_texts_gets_badges(analyzer):
    [quality] = qualities(analyzer, ANSWER, title=None, question={"text": "How do I undo a git commit?"})
    assert quality["label"] == "good"


@pytest.mark.parametrize(
    ("text", "author"),
    [
        ("Thanks a lot, that worked!", "mei"),
        ("Thank you all for the help.", "sam"),
        ("haha, welcome to the club :)", "sam"),
        ("Thanks. Where do I find the hash of the commit?", "mei"),
        ("I tried that but I still get the same error. Any other ideas?", "mei"),
    ],
)
def test_thanks_chatter_and_follow_ups_are_asides(analyzer, text, author):
    assert last_reply(analyzer, {"text": text, "author": author})["quality"]["label"] == "aside"


def test_an_asker_who_solves_the_problem_has_answered(analyzer):
    solution = (
        "I solved it. The fix is to run git revert on the bad commit and push the result. That undoes the "
        "change in a new commit, so nobody's history is rewritten and the others just pull."
    )
    [quality] = qualities(analyzer, {"text": solution, "author": "mei"})
    assert quality["label"] in ("good", "fair")


@pytest.mark.parametrize("reply", ["Use git revert.", {"html": "<pre>git revert HEAD\ngit push</pre>"}])
def test_a_short_correct_answer_is_not_poor(analyzer, reply):
    assert last_reply(analyzer, reply)["quality"]["label"] in ("good", "fair")


def test_a_choice_among_the_questions_own_options_is_an_answer(analyzer):
    asked = "Should I use git revert or git reset on a shared branch?"
    analysis = analyzer.analyze(thread("Use git revert on a shared branch.", question=asked, title=None))
    assert analysis["posts"][1]["type"] == "answer"


def test_a_fluent_answer_to_another_question_is_not_good(analyzer):
    assert last_reply(analyzer, ANSWER_TO_ANOTHER_QUESTION)["quality"]["label"] != "good"
    assert qualities(analyzer, ANSWER_TO_ANOTHER_QUESTION)[0]["label"] != "good"


def test_the_end_of_a_long_answer_counts(analyzer):
    preamble = "I have worked in several teams over the years, and each had its own habits. " * 12
    answers, strays = (
        last_reply(analyzer, preamble + ending)["quality"] for ending in (ANSWER, ANSWER_TO_ANOTHER_QUESTION)
    )
    assert answers["score"] > strays["score"]


def test_posting_order_comes_from_the_dates_and_not_from_the_page(analyzer):
    early = {"id": "early", "text": MIDDLING_ANSWER, "created": "2026-07-01T09:30:00Z"}
    late = {"id": "late", "text": ANSWER, "created": "2026-07-03T18:00:00Z"}
    assert qualities(analyzer, early, late) == qualities(analyzer, late, early)[::-1]


def assert_no_badge(quality, note):
    assert quality["label"] is None
    assert note in quality["note"]
    assert 0 <= quality["score"] <= 1


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "link"},
        {"title": "Git 3.0 is released", "question": "https://example.org/git-3"},
        {"title": "Git 3.0 is released", "question": "", "url": "https://news.ycombinator.com/item?id=1"},
    ],
)
def test_link_and_news_threads_get_no_badges(analyzer, fields):
    analysis = analyzer.analyze(thread({"text": ANSWER, "accepted": True}, **fields))
    quality = analysis["posts"][1]["quality"]
    assert_no_badge(quality, "link or news")
    assert (analysis["status"], analysis["best"], quality["rank"]) == (None, None, None)


def test_a_question_on_a_news_site_gets_badges(analyzer):
    [quality] = qualities(analyzer, ANSWER, url="https://news.ycombinator.com/item?id=1")
    assert quality["label"] == "good"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n ",
        "![screenshot](https://pictures.example/1.png)",
        "[img]https://pictures.example/1.png[/img]",
        {"html": '<p><img src="https://pictures.example/1.png"></p>'},
    ],
)
def test_empty_and_image_only_replies_get_a_note_and_stay(analyzer, reply):
    result = last_reply(analyzer, reply)
    assert_no_badge(result["quality"], "no text")
    assert not result["spam"]["hidden"]


def test_a_reply_that_only_asks_is_an_aside(analyzer):
    reply = last_reply(analyzer, "How do I see which commits my colleagues have pulled?")
    assert reply["quality"]["label"] == "aside"


def test_an_answer_pasted_alone_is_not_blamed_for_a_missing_question(analyzer):
    analysis = analyzer.analyze(thread(ANSWER, question="", title=None))
    quality = analysis["posts"][1]["quality"]
    assert quality["label"] == "good"
    assert not any("question" in reason or "other answers" in reason for reason in quality["reasons"])
    assert analysis["warnings"] == ["No question was given, so the scores are rough."]
