"""Pasted text as a list of lines, and the small tools that every layout matches them with."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_REQUEST_BYTES

MAX_LINES = 200_000
# Patterns only ever see lines this short, so none of them can make the splitter slower than linear.
_LONGEST_LABEL = 340
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff\ufffc"
_WITHOUT_INVISIBLE = str.maketrans("", "", _INVISIBLE)
_SENTENCE = re.compile(r"\w\W{0,2} \S*[^\W\d]{2}[.!](?: |$)")
_PROSE_LENGTH = 120
_FENCE = re.compile(r"\s{0,8}(?:```|~~~)[^`]*")

COUNT = r"[-−]?\d[\d,]{0,12}(?:\.\d{1,2})?[km]?"


class Line(NamedTuple):
    """A line that is not blank.

    `label` is what patterns match: the line with its spacing evened out, or nothing for
    fenced code and long prose, which are never page furniture.
    """

    number: int
    raw: str
    label: str
    after_blank: bool
    fenced: bool


Lines = Sequence[Line]


def any_of(*patterns: str) -> re.Pattern[str]:
    """A pattern that ignores letter case, for `fullmatch` on a line's label."""
    return re.compile("|".join(patterns), re.IGNORECASE)


NUMBER = any_of(COUNT)


def read_lines(text: str) -> list[Line]:
    if len(text) > MAX_REQUEST_BYTES:
        raise ThreadError(f"The text is over the limit of {MAX_REQUEST_BYTES // 2**20} MiB.")
    rows = text.replace("\xa0", " ").splitlines()
    if len(rows) > MAX_LINES:
        raise ThreadError(f"The text has {len(rows):,} lines, over the limit of {MAX_LINES:,}.")
    trimmed = (row.strip(_INVISIBLE).rstrip(f" \t{_INVISIBLE}").rstrip() for row in rows)
    rows = textwrap.dedent("\n".join(trimmed)).split("\n")
    fences = [index for index, row in enumerate(rows) if _FENCE.fullmatch(row)]
    # A fence that nothing closes opens no block.
    fenced = {i for start, end in zip(fences[::2], fences[1::2], strict=False) for i in range(start, end + 1)}
    lines: list[Line] = []
    for index, row in enumerate(rows):
        if row:
            is_code = index in fenced
            words = [] if is_code or len(row) > _LONGEST_LABEL else row.translate(_WITHOUT_INVISIBLE).split()
            lines.append(Line(index + 1, row, " ".join(words), bool(lines) and not rows[index - 1], is_code))
    return lines


def join_lines(lines: Iterable[Line]) -> str:
    return "".join(("\n\n" if line.after_blank else "\n") + line.raw for line in lines).lstrip("\n")


def is_prose(line: Line) -> bool:
    """A sentence or fenced code, which menus, bylines and lists of titles seldom hold."""
    return line.fenced or len(line.raw) > _PROSE_LENGTH or bool(_SENTENCE.search(line.label))


def without_label(line: Line, length: int) -> Line:
    return line._replace(raw=line.raw[length:], label=line.label and " ".join(line.raw[length:].split()))


def label_at(lines: Lines, index: int) -> str:
    """Nothing lies beyond either end, so neighbours can be matched without a bounds check."""
    return lines[index].label if 0 <= index < len(lines) else ""


def find(lines: Lines, pattern: re.Pattern[str]) -> int | None:
    return next((index for index, line in enumerate(lines) if pattern.fullmatch(line.label)), None)


def find_last(lines: Lines, pattern: re.Pattern[str]) -> int | None:
    return next((i for i in reversed(range(len(lines))) if pattern.fullmatch(lines[i].label)), None)


def skip(lines: Lines, start: int, pattern: re.Pattern[str]) -> int:
    """The index of the first line from `start` on that does not match."""
    while start < len(lines) and pattern.fullmatch(lines[start].label):
        start += 1
    return start


def trim_end(lines: Lines, pattern: re.Pattern[str]) -> Lines:
    end = len(lines)
    while end and pattern.fullmatch(lines[end - 1].label):
        end -= 1
    return lines[:end]


def read_count(text: str) -> int:
    """The value of a match of COUNT, such as "1,204" or "3.4k"."""
    text = text.lower().replace(",", "").replace("−", "-")
    return round(float(text.rstrip("km")) * {"k": 1e3, "m": 1e6}.get(text[-1], 1))
