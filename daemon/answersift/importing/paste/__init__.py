"""Splits pasted text into threads. Every interface that takes plain text comes through here.

A layout only says which lines make up each post. Whatever it does not place is listed as left out,
so no layout can lose a line.
"""

from typing import Any, NamedTuple, TypedDict

from answersift.formats.errors import ThreadError
from answersift.importing.paste import forum, labelled, plain, sites, stackexchange
from answersift.importing.paste.lines import Lines, any_of, read_lines
from answersift.importing.paste.posts import PastedThread

__all__ = ["LeftOut", "Paste", "split_paste"]

_ADDRESS = any_of(r"[<\"']?(?:https?://|www\.|(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}/)\S*")


class LeftOut(TypedDict):
    """A line that is in no post, comment or title, such as a menu or a byline. `line` counts from 1."""

    line: int
    text: str


class Paste(NamedTuple):
    """One thread, unless the text lists several questions. Show `left_out` to the user."""

    threads: list[dict[str, Any]]
    left_out: list[LeftOut]


def split_paste(text: str) -> Paste:
    """Raises ThreadError for blank text, a bare web address, and text past a limit."""
    lines = read_lines(text)
    if not lines:
        raise ThreadError("There is no text to analyse.")
    if all(_ADDRESS.fullmatch(line.raw.strip()) for line in lines):
        raise ThreadError(
            "This is only a web address, and AnswerSift fetches nothing. "
            "Open it in your browser, select the thread, and copy and paste that."
        )
    threads = _split(lines)
    placed = {line.number for thread in threads for line in thread.placed_lines()}
    titles = {thread.title for thread in threads if thread.title}
    return Paste(
        [thread.as_data() for thread in threads],
        [
            {"line": line.number, "text": line.raw}
            for line in lines
            if line.number not in placed and line.label.strip("#* ") not in titles
        ],
    )


def _split(lines: Lines) -> list[PastedThread]:
    # Sites come first: their bylines are unmistakable, and a post may itself hold a "Q: / A:" list.
    if thread := stackexchange.split(lines) or sites.split(lines):
        return [thread]
    if not labelled.opens_with_label(lines) and (thread := forum.split(lines)):
        return [thread]
    return labelled.split(lines) or [plain.split(lines)]
