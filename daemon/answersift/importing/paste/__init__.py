"""Splits pasted text into threads. Every interface that takes plain text comes through here."""

from typing import Any, NamedTuple, TypedDict

from answersift.formats.errors import ThreadError
from answersift.importing.paste import forum, github, hackernews, labelled, plain, reddit, stackexchange
from answersift.importing.paste.lines import read_lines
from answersift.importing.paste.posts import PastedPost, PastedThread

__all__ = ["LeftOut", "Paste", "split_paste"]

# Sites come first: their bylines are unmistakable, and a post may itself hold a "Q: / A:" list.
_SITES = (stackexchange.split, reddit.split_old, reddit.split_new, hackernews.split, github.split)


class LeftOut(TypedDict):
    """A line that is in no post's text, such as a menu or a byline. `line` counts from 1."""

    line: int
    text: str


class Paste(NamedTuple):
    """One thread, unless the text lists several questions. Show `left_out` to the user."""

    threads: list[dict[str, Any]]
    left_out: list[LeftOut]


def split_paste(text: str) -> Paste:
    """Raises ThreadError for blank text, a bare web address, and text past a limit."""
    threads = split_threads(text)
    kept = "\n".join(
        [t.get("title", "") for t in threads]
        + [p["text"] for t in threads for p in [t["question"], *t["answers"]]]
    )
    rows = set(kept.split("\n"))
    return Paste(
        threads,
        [
            {"line": n, "text": row}
            for n, row in enumerate(text.splitlines(), 1)
            if row.strip() and row not in rows
        ],
    )


def split_threads(text: str) -> list[dict[str, Any]]:
    """The threads in `text`: one, unless it lists several questions, each with its answers.

    Raises ThreadError for blank text and for text past a limit.
    """
    return [thread.as_data() for thread in _split(text)]


def split_text(text: str) -> dict[str, Any]:
    """Like `split_threads`, but always one thread: later questions of a list become replies."""
    first, *others = _split(text)
    for other in others:
        first.answers += [PastedPost(other.question.text or other.title or ""), *other.answers]
    return first.as_data()


def _split(text: str) -> list[PastedThread]:
    lines = read_lines(text)
    if not lines:
        raise ThreadError("There is no text to analyse.")
    for split in _SITES:
        if thread := split(lines):
            return [thread]
    if labelled.opens_with_label(lines):
        return labelled.split(lines)
    if thread := forum.split(lines):
        return [thread]
    return labelled.split(lines) or [plain.split(lines)]
