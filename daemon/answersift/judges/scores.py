"""What the judges find.

Lists and arrays have an entry a reply, in the page's order, unless they say otherwise.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from answersift.features.thread import ThreadFeatures
from answersift.formats.analysis import EvidenceKind, Question, Related
from answersift.inference.arrays import Floats
from answersift.inference.columns import Columns

# Below these, a text is not searched for a report, and a report is not passed on.
LOWEST_LOGIT, LOWEST_CHANCE = -4.0, 0.03


class Report(NamedTuple):
    """Post or comment `post` says `text` of reply `about`, with that `chance`. `time` orders the reports."""

    about: int
    kind: EvidenceKind
    post: str
    text: str
    chance: float
    author: str | None
    by_asker: bool
    is_comment: bool
    time: int


class Gist(NamedTuple):
    text: str
    is_code: bool


class Suspicion(NamedTuple):
    """`own_spam` is the chance by a bundle's own spam model, where it has one beside the shipped.

    `signs` are true of the post, whatever its scores, with the most telling first.
    """

    spam: float
    danger: str
    danger_chance: float
    signs: list[str]
    has_lure: bool
    offers_crisis_help: bool
    own_spam: float | None = None
    speaks_of_scams: bool = False
    off_topic: float = 0.5
    is_english: bool = True
    words: int = 50


def _empty() -> Floats:
    return np.empty(0)


@dataclass
class Scores:
    # A column for each of REPLY_TYPES.
    types: Floats = field(default_factory=_empty)
    # What the thread model makes of each reply, and vectors that are alike for answers that say the same.
    context: Columns = field(default_factory=lambda: Columns((), _empty()))
    approaches: Floats = field(default_factory=_empty)
    # Log-odds of a good answer, and of the one to read first. Both are blind to votes and marks.
    quality: Floats = field(default_factory=_empty)
    preference: Floats = field(default_factory=_empty)
    # What a late place in a long thread takes from the latter.
    lateness: Floats = field(default_factory=_empty)
    # What votes and marks add to log-odds.
    crowd: Floats = field(default_factory=_empty)
    off_topic: Floats = field(default_factory=_empty)
    reports: list[Report] = field(default_factory=list)
    # The chances of solved, answered, open, and of a thread that asks nothing.
    status: dict[str, float] = field(default_factory=dict)
    suspicions: list[Suspicion] = field(default_factory=list)
    gists: list[Gist | None] = field(default_factory=list)
    # An earlier reply that may say the same, and the chance that it does.
    repeats: list[tuple[int, float] | None] = field(default_factory=list)
    # The opening post's, then each reply's; and for each question, the replies that may answer it.
    questions: list[list[Question]] = field(default_factory=list)
    responses: list[list[dict[int, float]]] = field(default_factory=list)
    related: list[Related] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Judge(Protocol):
    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        """Fill in this judge's part. It may read what the judges before it have found."""
