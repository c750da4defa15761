"""What is known of one post or comment. It depends on no other, so it can be cached."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from answersift.features.content import Surface
from answersift.features.spam_signals import Signals
from answersift.formats.analysis import ReplyType
from answersift.inference.arrays import Floats
from answersift.inference.encoders import Output
from answersift.inference.heads import REPLY_TYPES, REPORT_HEADS, SUCCESSES, SUPERSEDED, TOKEN_HEADS, UNREAD
from answersift.text.segments import Segment
from answersift.text.sentences import ends_asking

NAME_PART = re.compile(r"[^\W\d_]{3,}")
_MENTION = re.compile(r"(?<![\w.])@ ?([\w.-]{2,40})")
_ONLY_THANKS = re.compile(
    r"(?!.*(?:work|fix|solv|did|but|still|trick|deprec)).{0,25}\b(?:thanks?|thx|cheers)\b.{0,60}",
    re.IGNORECASE,
)
_THANKS_PENALTY = 3.0
_ADDRESSING_CHARACTERS, _GREETING_CHARACTERS = 2_000, 60


@dataclass
class Encoded:
    """A text, and what an encoder made of it."""

    segments: list[Segment]
    output: Output

    def scores(self, head: str) -> Floats:
        """A logit for each segment, up to the last one read."""
        return self.output.segments[:, TOKEN_HEADS.index(head)]

    @cached_property
    def _report_scores(self) -> Floats:
        """Only the author's own sentences report, but an edit note may be set off like a quote."""
        scores = np.full((len(self.output.segments) + 1, len(REPORT_HEADS)), UNREAD, np.float32)
        for index, row in enumerate(self.output.segments if self.output.segments.size else ()):
            kind, text, _ = self.segments[index]
            if kind == "prose":
                scores[index] = row[: len(REPORT_HEADS)]
                # Success that a quote beside it reports can rub off on a question, which reports none.
                if ends_asking(text):
                    scores[index, SUCCESSES] = UNREAD
            elif kind == "excerpt":
                scores[index, SUPERSEDED] = row[SUPERSEDED]
        return scores

    @cached_property
    def reports(self) -> Floats:
        """The highest logit of each of REPORT_HEADS."""
        return np.asarray(self._report_scores.max(0))

    def report(self, head: str) -> float:
        return float(self.reports[REPORT_HEADS.index(head)])

    def quote(self, head: str) -> str:
        """The sentence that most nearly makes that report."""
        scores = self._report_scores[:-1, REPORT_HEADS.index(head)].copy()
        # Thanks often stand beside a report, and say nothing that a reader could check.
        for index in np.flatnonzero(scores > scores.max() - _THANKS_PENALTY).tolist():
            scores[index] -= _THANKS_PENALTY * bool(_ONLY_THANKS.fullmatch(self.segments[index].quotable))
        return self.segments[int(scores.argmax())].quotable

    @cached_property
    def text(self) -> str:
        """The start of the author's own words, in lower case."""
        own = (segment.text for segment in self.segments[:40] if segment.kind == "prose")
        return " ".join(own)[:_ADDRESSING_CHARACTERS].casefold()

    @cached_property
    def possible_names(self) -> tuple[str, ...]:
        """Those whom it mentions, and the words in which it might greet someone."""
        mentions = (name.rstrip(".-") for name in _MENTION.findall(self.text)[:10])
        return (*mentions, *NAME_PART.findall(self.text, 0, _GREETING_CHARACTERS))


@dataclass
class PostFeatures(Encoded):
    """`language` is None where the post is too short to tell. `lure` is the encoder's output for its lure.

    `memo` is for the judges' results that need only this post.
    """

    encoder: str
    language: str | None
    word_count: int
    wording: int
    surface: Surface
    signals: Signals
    lure: Output | None
    tokens: Floats
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def likeliest_type(self) -> ReplyType:
        """By its own words."""
        return REPLY_TYPES[int(self.output.heads[: len(REPLY_TYPES)].argmax())]
