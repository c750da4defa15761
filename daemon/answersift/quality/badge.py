"""Turns a reply's score into its badge."""

from math import expm1
from typing import NamedTuple

from answersift.formats.analysis import Label
from answersift.reading import Reading

_ASIDE_ABOVE, _SHORT_ASIDE_ABOVE = 0.6, 0.4
_POOR_BELOW, _SHORT_POOR_BELOW = 0.22, 0.1
_OFF_TOPIC_ABOVE, _NEVER_GOOD_ABOVE = 0.6, 0.85
_SHORT_WORDS = 25


class Reply(NamedTuple):
    """`score`, `aside` and `off_topic` are probabilities."""

    reading: Reading
    score: float
    aside: float
    off_topic: float
    votes: float
    accepted: bool
    by_asker: bool

    @property
    def strays(self) -> bool:
        return self.off_topic > _OFF_TOPIC_ABOVE

    @property
    def only_asks(self) -> bool:
        return len(self.reading.questions) >= max(round(expm1(self.reading.surface.measure("sentences"))), 1)


def badge_for(reply: Reply, good_from: float) -> Label:
    # Few words say little either way, so a short reply needs more against it to be poor.
    short = reply.reading.word_count <= _SHORT_WORDS
    aside_above = _SHORT_ASIDE_ABOVE if short and reply.score < _POOR_BELOW else _ASIDE_ABOVE
    poor_below = _SHORT_POOR_BELOW if short and not reply.strays and reply.votes >= 0 else _POOR_BELOW
    if reply.score < 0.5 and (reply.aside > aside_above or (reply.only_asks and not reply.accepted)):
        return "aside"
    if reply.score < poor_below and not reply.accepted:
        return "aside" if reply.by_asker else "poor"
    on_topic = reply.off_topic <= _NEVER_GOOD_ABOVE or reply.votes > 0 or reply.accepted
    return "good" if reply.score >= good_from and on_topic else "fair"
