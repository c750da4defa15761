"""A thread with its labels, and the views of it that keep a label from leaking."""

import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from answersift.formats.errors import AnswerSiftError
from answersift.formats.thread import Post, Thread

EXAMPLES = Path(__file__).parent.parent / "examples"


class TrainingError(AnswerSiftError):
    """The data or the machine cannot serve the request."""


@dataclass(frozen=True)
class LabelledThread:
    """Labels are keyed by post id. `good` holds 1 or 0, or a value between for a partly useful reply."""

    site: str
    thread: Thread
    good: dict[str, float] = field(default_factory=dict)
    spam: dict[str, bool] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.site}/{self.thread.question.id}"

    def fold(self, folds: int) -> int:
        """A stable split by thread."""
        return zlib.crc32(self.key.encode()) % folds

    def with_replies(self, replies: list[Post]) -> "LabelledThread":
        return replace(self, thread=msgspec.structs.replace(self.thread, answers=replies))

    def blind(self) -> Thread:
        """The thread without votes, marks, reputation or rank."""
        posts = [
            Post(post.id, post.html, post.text, post.author, post.created, parent_id=post.parent_id)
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
