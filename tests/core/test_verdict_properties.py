"""What holds of the verdict, whatever the models say."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from answersift.inference.heads import DANGERS, REPLY_TYPES
from tests.core.made_up import CERTAIN, DOUBTFUL, EVIDENCE_KINDS, Reply, qualities, report, verdict_on
from tests.core.shapes import assert_consistent, seeded

LEVELS = ("lenient", "default", "strict")
log_odds = st.sampled_from([-800, -3, 0, 1, 3, 800])


def seldom(*values, otherwise):
    return st.sampled_from([otherwise] * 3 * len(values) + list(values))


replies = st.builds(
    Reply,
    type=st.just("answer") | st.sampled_from(REPLY_TYPES),
    sureness=st.sampled_from([0.99, 0.8, 0.51]),
    quality=log_odds,
    preference=log_odds,
    crowd=log_odds,
    off_topic=seldom(0.99, otherwise=0.0),
    spam=seldom(0.3, DOUBTFUL, 0.8, CERTAIN, otherwise=0.0),
    danger=seldom(*DANGERS, otherwise=None),
    crisis_help=seldom(True, otherwise=False),
    facts=st.fixed_dictionaries(
        {
            "votes": st.sampled_from([0, 0, -2, 1, 40]),
            "accepted": seldom(True, otherwise=False),
            "by_asker": seldom(True, otherwise=False),
            "note": seldom("No text.", otherwise=None),
        }
    ),
)


@st.composite
def threads(draw):
    """The arguments of `verdict_on`."""
    own = draw(st.lists(replies, min_size=1, max_size=7))
    ids, places = [f"a{number + 1}" for number in range(len(own))], st.integers(0, len(own) - 1)
    for index in range(1, len(own)):
        own[index].repeats = (draw(places) % index, 0.9)
    reports = st.builds(
        report,
        st.sampled_from(ids),
        st.sampled_from(EVIDENCE_KINDS),
        st.sampled_from([*ids, "c1", "c2"]),
        author=st.sampled_from([None, "mei", "li"]),
        chance=st.sampled_from([0.9, 0.6, 0.2]),
        time=places,
    )
    return own, {
        "reports": draw(st.lists(reports, max_size=5)),
        "likely": draw(st.sampled_from(["answered", "solved", "open", "none"])),
        "responses": [draw(st.dictionaries(places, st.just(0.9), max_size=3))],
        "is_partial": draw(seldom(True, otherwise=False)),
    }


@settings(seeded, max_examples=250)
@given(threads(), st.sampled_from(LEVELS))
def test_every_verdict_keeps_the_rules(thread, strictness):
    own, given = thread
    verdict = verdict_on(*own, **given, strictness=strictness)
    assert_consistent(verdict._asdict())
    for reply, post in zip(own, verdict.posts[1:], strict=True):
        if reply.facts["votes"] < 0:
            assert post["quality"]["label"] != "good"
        if reply.crisis_help and not reply.danger:
            assert not (post["spam"]["hidden"] or post["spam"]["caution"])
        if reply.danger and not reply.crisis_help:
            assert post["spam"]["hidden"] or post["spam"]["caution"]
    if len(own) >= 4:
        assert qualities(verdict, "label").count("good") <= len(own) / 2


@settings(seeded, max_examples=60)
@given(threads())
def test_a_stricter_setting_stops_no_less(thread):
    own, given = thread
    runs = [verdict_on(*own, **given, strictness=level).posts for level in LEVELS]
    for posts in zip(*runs, strict=True):
        severities = [2 * post["spam"]["hidden"] + bool(post["spam"]["caution"]) for post in posts]
        assert severities == sorted(severities)
        assert len({post["spam"]["score"] for post in posts}) == 1


@settings(seeded, max_examples=60)
@given(threads())
def test_votes_change_no_replys_type(thread):
    own, given = thread
    own = [replace(reply, spam=0.0) for reply in own]
    liked = [replace(reply, crowd=9, facts=reply.facts | {"votes": 500}) for reply in own]
    before, after = ([post["type"] for post in verdict_on(*each, **given).posts] for each in (own, liked))
    assert before == after
