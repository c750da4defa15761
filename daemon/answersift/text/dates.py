"""Reads the dates of a thread's posts, however they are spelled."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise

from answersift.formats.thread import Post

_UNIX_TIME = re.compile(r"\d{9,13}(?:\.\d+)?")
_ONE_READING = re.compile(r"^\d{4}|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d\d")
# dateutil reads "UTC+3" as POSIX does, three hours behind.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:UTC|GMT) ?(?=[+-]\d)")
_MILLISECONDS_FROM = 1e11
_LONGEST_DATE = 64


def posting_times(posts: Sequence[Post]) -> tuple[list[float | None], list[str]]:
    """Each post's Unix time, or None, and a warning for dates that had to be left out."""
    readings = [_readings(post.created) for post in posts]
    warnings = []
    unreadable = [post for post, pair in zip(posts, readings, strict=True) if post.created and not pair]
    if unreadable:
        warnings.append(_left_out(unreadable[0], "is not a date"))
    ambiguous = [index for index, pair in enumerate(readings) if len(set(pair)) > 1]
    day_first = _day_comes_first(posts, readings) if ambiguous else False
    if day_first is None:
        warnings.append(_left_out(posts[ambiguous[0]], "may be day-first or month-first"))
        for index in ambiguous:
            readings[index] = ()
    return [pair[bool(day_first)] if pair else None for pair in readings], warnings


def _left_out(post: Post, problem: str) -> str:
    return (
        f"`created` of post {post.id[:40]!r}, {str(post.created)[:_LONGEST_DATE]!r}, {problem}, "
        "so such dates were not used. Write them as 2026-07-01T09:30:00Z."
    )


def _readings(created: str | float | None) -> tuple[float, ...]:
    """The time if the month comes first, and if the day does; empty where there is none."""
    text = "" if created is None else str(created).strip()
    if _UNIX_TIME.fullmatch(text):
        return (float(text) / (1000 if float(text) >= _MILLISECONDS_FROM else 1),) * 2
    if not text or len(text) > _LONGEST_DATE:
        return ()
    try:
        return (_unix_time(datetime.fromisoformat(text)),) * 2
    except ValueError:
        return _free_form_readings(_ZONE_BEFORE_OFFSET.sub("", text))


def _free_form_readings(text: str) -> tuple[float, ...]:
    from dateutil import parser  # Slow to import, and readers send ISO dates.

    try:
        moments = [
            parser.parse(
                text, default=datetime.min, dayfirst=day_first, tzinfos=lambda _, offset: offset or 0
            )
            for day_first in _possible_orders(text)
        ]
        return (_unix_time(moments[0]), _unix_time(moments[-1])) if moments[0].year > 1 else ()
    except (ValueError, OverflowError):
        return ()


def _possible_orders(text: str) -> tuple[bool, ...]:
    """Whether the day may come first. Nobody who writes dots puts the month first."""
    return (False,) if _ONE_READING.search(text) else (True,) if _DOTTED.match(text) else (False, True)


def _unix_time(moment: datetime) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _day_comes_first(posts: Sequence[Post], readings: list[tuple[float, ...]]) -> bool | None:
    """A number above 12 in one date settles the order of all; None where nothing does."""
    evidence = set()
    for post, pair in zip(posts, readings, strict=True):
        if pair and (numbers := re.match(r"\s*(\d\d?)[./-](\d\d?)[./-]", str(post.created))):
            evidence |= {position == 1 for position in (1, 2) if int(numbers[position]) > 12}
    if len(evidence) == 1:
        return evidence.pop()
    # Only the gaps between posts are used, so within one day either reading serves.
    known = [pair for pair in readings if pair]
    return False if all(a[0] - b[0] == a[1] - b[1] for a, b in pairwise(known)) else None
