"""What a layout finds in pasted text, and its translation into the thread format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_POSTS
from answersift.importing.paste.lines import Line, Lines, join_lines


@dataclass
class PastedPost:
    """A post or a comment. Its text is its `lines`, from which at most a label has been cut."""

    lines: Lines = ()
    author: str | None = None
    created: str | None = None
    score: int | None = None
    accepted: bool | None = None
    reputation: int | None = None
    author_posts: int | None = None
    role: str | None = None
    comments: list["PastedPost"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return join_lines(self.lines)

    def as_data(self, id: str) -> dict[str, Any]:
        comments = [comment.as_data(f"{id}c{n}") for n, comment in enumerate(self.comments, 1)]
        return _known(
            {"id": id, "text": self.text, **vars(self), "lines": None, "comments": comments or None}
        )


@dataclass
class PastedThread:
    question: PastedPost
    answers: list[PastedPost] = field(default_factory=list)
    title: str | None = None
    kind: str | None = None
    partial: bool | None = None

    def placed_lines(self) -> Iterator[Line]:
        for post in [self.question, *self.answers]:
            for part in [post, *post.comments]:
                yield from (line for line in part.lines if line.raw)

    def as_data(self) -> dict[str, Any]:
        # A byline with nothing under it was a picture or a deleted post.
        answers = [answer for answer in self.answers if answer.text or answer.comments]
        if len(answers) >= MAX_POSTS:
            raise ThreadError(f"The text has {len(answers) + 1:,} posts, over the limit of {MAX_POSTS:,}.")
        return {
            **_known({"title": self.title or None, "kind": self.kind, "partial": self.partial}),
            "question": self.question.as_data("q"),
            "answers": [answer.as_data(f"a{n}") for n, answer in enumerate(answers, 1)],
        }


def _known(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


class Byline(NamedTuple):
    """The lines from `start` up to `end` head `post`."""

    start: int
    end: int
    post: PastedPost


def sections(lines: Lines, bylines: Sequence[Byline]) -> Iterator[tuple[PastedPost, Lines]]:
    """Each post with the lines between its byline and the next."""
    for index, byline in enumerate(bylines, 1):
        yield byline.post, lines[byline.end : bylines[index].start if index < len(bylines) else None]
