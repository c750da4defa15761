"""A thread with its labels, and the views of it that keep a label from leaking."""

import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from answersift.formats.analysis import EvidenceKind, ReplyType, Status
from answersift.formats.errors import AnswerSiftError
from answersift.formats.thread import Post, Thread

EXAMPLES = Path(__file__).parent.parent / "examples"
WRITTEN = "model-written"


class TrainingError(AnswerSiftError):
    """The data or the machine cannot serve the request."""


class Report(msgspec.Struct, frozen=True):
    """Post or comment `by` says something of answer `about`, in the words that `says` fingerprints."""

    by: str
    about: str | None
    kind: EvidenceKind
    says: tuple[int, int]
    stands: bool = True


class Outcome(NamedTuple):
    """Any of `best` is right."""

    status: Status | None
    best: list[str]
    types: dict[str, ReplyType]


@dataclass(frozen=True)
class LabelledThread:
    """Labels are keyed by post id. `good` holds 1 or 0, or a value between for a partly useful reply.

    `samples` names the answers whose comments are labelled, and says how each was picked.
    """

    site: str
    thread: Thread
    good: dict[str, float] = field(default_factory=dict)
    spam: dict[str, bool] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    outcome: Outcome | None = None
    reports: list[Report] = field(default_factory=list)
    samples: dict[str, str] = field(default_factory=dict)
    language: str = "en"

    @property
    def key(self) -> str:
        return f"{self.site}/{self.thread.question.id}"

    def fold(self, folds: int) -> int:
        """A stable split by thread."""
        return zlib.crc32(self.key.encode()) % folds

    def with_replies(self, replies: list[Post]) -> "LabelledThread":
        return replace(self, thread=msgspec.structs.replace(self.thread, answers=replies))

    def blind(self, *, comments: bool = False) -> Thread:
        """The thread without votes, marks, reputation or rank. Comments may give those away too."""
        posts = [
            Post(
                post.id,
                post.html,
                post.text,
                post.author,
                post.created,
                parent_id=post.parent_id,
                comments=post.comments if comments else None,
            )
            for post in self.thread.posts
        ]
        return msgspec.structs.replace(self.thread, question=posts[0], answers=posts[1:])

    def top_voted(self) -> str | None:
        """None where the thread has one answer, or its top two are tied."""
        voted = sorted((post.score, post.id) for post in self.thread.replies if post.score is not None)
        return voted[-1][1] if len(voted) > 1 and voted[-1][0] > voted[-2][0] else None

    def accepted(self) -> str | None:
        return next((post.id for post in self.thread.replies if post.accepted), None)


def read_examples(name: str) -> list[list[str]]:
    """The rows of one of the project's own tab-separated files."""
    lines = (EXAMPLES / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [[cell.replace("\\n", "\n") for cell in line.split("\t")] for line in lines if line]
