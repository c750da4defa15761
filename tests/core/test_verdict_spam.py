"""From made-up spam scores to what is hidden and what is cautioned."""

import pytest

from answersift.inference.heads import DANGERS
from tests.core.made_up import CERTAIN, DOUBTFUL, Reply, qualities, report, verdict_on

LEVELS = ("lenient", "default", "strict")
VOUCHED_FOR = [
    {"accepted": True},
    {"votes": 5},
    {"is_staff": True},
    {"by_asker": True},
    {"reputation": 5_000},
]


def fate_of(reply, strictness="default"):
    spam = verdict_on(reply, strictness=strictness).posts[1]["spam"]
    return "hidden" if spam["hidden"] else "cautioned" if spam["caution"] else "shown"


@pytest.mark.parametrize(
    ("spam", "fates"),
    [
        (0.05, ["shown", "shown", "shown"]),
        (0.3, ["shown", "shown", "cautioned"]),
        (DOUBTFUL, ["shown", "cautioned", "cautioned"]),
        (0.8, ["cautioned", "cautioned", "hidden"]),
        (0.93, ["cautioned", "hidden", "hidden"]),
        (CERTAIN, ["hidden", "hidden", "hidden"]),
    ],
)
def test_only_what_is_nearly_certain_is_hidden(spam, fates):
    assert [fate_of(Reply(spam=spam, signs=["strange_links"]), level) for level in LEVELS] == fates


@pytest.mark.parametrize(
    ("milder", "doubtful"),
    [
        ({"has_lure": False}, "cautioned"),
        ({"off_topic": 0.1}, "cautioned"),
        ({"words": 3}, "cautioned"),
        ({"is_english": False}, "shown"),
    ],
)
def test_a_post_that_is_on_topic_foreign_or_without_a_lure_needs_more_against_it(milder, doubtful):
    def fate(spam):
        return fate_of(Reply(spam=spam, signs=["strange_links"], other_suspicion=milder))

    assert [fate(DOUBTFUL), fate(0.93), fate(CERTAIN)] == [doubtful, "cautioned", "hidden"]


def test_a_warning_against_scams_is_cautioned_at_most():
    warning = Reply(spam=CERTAIN, signs=["messengers"], other_suspicion={"speaks_of_scams": True})
    assert fate_of(warning) == "cautioned"


@pytest.mark.parametrize("strictness", LEVELS)
def test_crisis_help_is_never_hidden_or_cautioned(strictness):
    assert fate_of(Reply(spam=1.0, own_spam=1.0, signs=["phones"], crisis_help=True), strictness) == "shown"


@pytest.mark.parametrize("facts", VOUCHED_FOR, ids=str)
def test_spam_that_others_vouch_for_stays_with_a_caution(facts):
    assert fate_of(Reply(spam=CERTAIN, facts=facts), "strict") == "cautioned"


@pytest.mark.parametrize("danger", DANGERS)
@pytest.mark.parametrize("facts", [{}, *VOUCHED_FOR], ids=str)
def test_dangerous_advice_is_cautioned_whoever_wrote_it(danger, facts):
    assert fate_of(Reply(danger=danger, facts=facts), "lenient") == "cautioned"


def test_the_caution_says_what_to_beware_of():
    replies = [Reply(danger=danger) for danger in DANGERS]
    replies += [Reply(spam=DOUBTFUL, signs=[sign]) for sign in ("phones", "archive_links", "strange_links")]
    cautions = [post["spam"]["caution"] for post in verdict_on(*replies).posts[1:]]
    words = ["recovery phrase", "protection", "system files", "number", "malware", "link"]
    assert all(word in caution for word, caution in zip(words, cautions, strict=True))


@pytest.mark.parametrize("suspect", [{"spam": CERTAIN}, {"danger": "wipe"}], ids=str)
def test_a_cautioned_post_is_never_good_or_best(suspect):
    favourite = Reply(quality=9, preference=9, crowd=9, facts={"votes": 70, "accepted": True}, **suspect)
    praise = [report("a1", "worked", author="mei")]
    alone, beside = (verdict_on(favourite, *others, reports=praise) for others in ([], [Reply(quality=-1)]))
    assert (alone.best, beside.best) == (None, "a2")
    assert (qualities(alone, "label"), qualities(alone, "reasons")) == (["poor"], [[]])


def test_a_hidden_post_has_no_rank_gist_or_caution():
    verdict = verdict_on(Reply(spam=CERTAIN, preference=9, danger="secret"), Reply())
    assert qualities(verdict, "rank") == [None, 1]
    assert (verdict.posts[1]["gist"], verdict.posts[1]["spam"]["caution"]) == (None, None)


def test_signs_give_the_reasons_and_decide_nothing():
    signs = ["phones", "messengers", "strange_links", "copies"]
    honest, spam = (
        verdict_on(Reply(spam=chance, signs=signs)).posts[1]["spam"] for chance in (0.01, CERTAIN)
    )
    assert honest == {"score": 0.01, "hidden": False, "caution": None, "reasons": []}
    assert (spam["hidden"], len(spam["reasons"]), spam["reasons"][0]) == (True, 3, "Gives a phone number")


@pytest.mark.parametrize(
    ("scores", "fate"),
    [
        ({"own_spam": CERTAIN, "signs": ["strange_links"]}, "hidden"),
        ({"own_spam": CERTAIN}, "shown"),
        ({"own_spam": 0.01, "spam": CERTAIN}, "cautioned"),
    ],
)
def test_a_forums_own_model_decides_what_is_hidden_where_it_has_something_to_show(scores, fate):
    assert fate_of(Reply(**scores)) == fate


@pytest.mark.parametrize(("votes", "is_recommended"), [(0, False), (1, False), (2, True)])
def test_a_doubtful_link_needs_more_than_one_vote_to_be_good_or_best(votes, is_recommended):
    plug = Reply(spam=0.3, signs=["strange_links"], preference=2.0, facts={"votes": votes})
    verdict = verdict_on(plug, Reply(), Reply("chatter"))
    assert (verdict.posts[1]["quality"]["label"] == "good", verdict.best == "a1") == (is_recommended,) * 2
