"""A reply is read in full or gets no badge, so its place never changes its verdict."""

import pytest

from answersift import Analyzer
from answersift.formats.thread import MAX_POSTS
from tests.core.shapes import assert_well_formed
from tests.core.threads import ANSWER, MIDDLING_ANSWER, SPAM, thread

# Enough for a few dozen replies, so that these tests need not write thousands.
SMALL_BUDGET = 10_000


@pytest.fixture(scope="module")
def own_analyzer():
    """What it remembers under the small budget must reach no other test."""
    return Analyzer()


@pytest.fixture
def thrifty(own_analyzer, monkeypatch):
    monkeypatch.setattr("answersift.analyzer.budget.ENCODING_BUDGET", SMALL_BUDGET)
    return own_analyzer


def chatter(count):
    return [f"Haha, that is my story too, number {number % 7}." for number in range(count)]


def assert_cut_once(analysis):
    replies = analysis["posts"][1:]
    read = [reply["quality"]["label"] is not None for reply in replies]
    assert read == sorted(read, reverse=True)
    assert 0 < sum(read) < len(read)
    [warning] = analysis["warnings"]
    assert f"after the first {sum(read):,} were not judged" in warning
    for reply in replies[sum(read) :]:
        assert "too long" in reply["quality"]["note"]
        assert (reply["type"], reply["quality"]["rank"], reply["spam"]["hidden"]) == (None, None, False)


def test_replies_past_the_budget_get_a_note_and_no_label(thrifty):
    given = thread(ANSWER, *chatter(200), MIDDLING_ANSWER)
    analysis = thrifty.analyze(given)
    assert_well_formed(analysis, given)
    assert_cut_once(analysis)
    assert analysis["best"] == "a1"


def test_a_thread_whose_end_was_not_read_is_not_called_open(thrifty):
    assert thrifty.analyze(thread(*chatter(200), ANSWER))["status"] is None


def test_an_accepted_mark_past_the_budget_still_solves_the_thread(thrifty):
    assert thrifty.analyze(thread(*chatter(200), {"text": ANSWER, "accepted": True}))["status"] == "solved"


def test_a_news_thread_gets_no_badges_however_long_it_is(thrifty):
    story = {"title": "Git 3.0 is released", "question": "", "url": "https://news.ycombinator.com/item?id=1"}
    analysis = thrifty.analyze(thread(ANSWER, *chatter(200), **story))
    assert {reply["quality"]["label"] for reply in analysis["posts"][1:]} == {None}


@pytest.mark.slow
def test_a_flood_of_comments_does_not_cost_the_replies_their_verdicts(analyzer):
    flood = [{"id": f"c{number}", "text": "word " * 60} for number in range(6_000)]
    under_question = thread(ANSWER, SPAM, question={"text": "How do I undo a commit?", "comments": flood})
    for given in (under_question, thread({"text": ANSWER, "comments": flood}, SPAM)):
        analysis = analyzer.analyze(given)
        _, answer, spam = analysis["posts"]
        assert answer["quality"]["label"] in ("good", "fair")
        assert spam["spam"]["hidden"]
    [warning] = analysis["warnings"]
    assert "comments" in warning


@pytest.mark.slow
def test_a_reply_is_read_alike_early_and_after_the_thousandth(analyzer):
    # What each reply is shows only at its end.
    preamble = (
        "I have been reading this forum for a number of years now, on and off, mostly in the evenings. "
    )
    probes = [{"id": "answer", "text": preamble + ANSWER}, {"id": "spam", "text": preamble + SPAM}]
    probes.append({"id": "asks", "text": preamble + "How do I find the hash of a commit?"})

    def verdicts(*replies):
        posts = {post["id"]: post for post in analyzer.analyze(thread(*replies))["posts"]}
        answer, spam, asks = (posts[probe["id"]] for probe in probes)
        questions = [(each["text"], each["wants"], each["score"]) for each in asks["questions"]]
        badges = [post["quality"]["label"] for post in (answer, spam, asks)]
        return badges, answer["type"], answer["gist"], spam["spam"]["hidden"], questions

    others = chatter(1_100)
    assert verdicts(*probes, *others) == verdicts(*others, *probes)


def test_among_many_answers_the_place_moves_the_rank_and_not_the_score(analyzer):
    rivals = [f"On attempt {number}: {ANSWER}" for number in range(40)]
    # The same neighbours stand around it in both places.
    block = [*chatter(3), {"id": "probe", "text": ANSWER}, *chatter(3)]
    early, late = (
        next(post for post in analyzer.analyze(thread(*replies))["posts"] if post["id"] == "probe")["quality"]
        for replies in ([*block, *rivals], [*rivals, *block])
    )
    assert late["score"] == pytest.approx(early["score"], abs=0.02)
    assert late["rank"] > early["rank"]


@pytest.mark.slow
def test_the_most_posts_get_an_analysis_and_a_warning(analyzer):
    longest = thread(*[MIDDLING_ANSWER * 4] * (MAX_POSTS - 1))
    analysis = analyzer.analyze(longest)
    assert_well_formed(analysis, longest)
    assert_cut_once(analysis)
