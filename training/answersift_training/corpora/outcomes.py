"""Our model-labelled outcomes, which are kept by id and hash, and the model-written threads."""

import lzma
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct

from answersift.formats.analysis import EvidenceKind, ReplyType, Status
from answersift.formats.thread import Post, Thread
from answersift.text.segments import Segment
from answersift.text.words import words_of
from answersift_training.corpora.labelled import EXAMPLES, WRITTEN, LabelledThread, Outcome, Report

Row = TypeVar("Row")
_STATUSES: dict[str, Status | None] = {"s": "solved", "a": "answered", "o": "open", "n": None}
_KINDS: dict[str, EvidenceKind] = {"w": "worked", "f": "failed", "o": "outdated", "d": "disputed"}
_TYPES: dict[str, ReplyType] = {
    "b": "bot",
    "a": "answer",
    "f": "feedback",
    "s": "same-problem",
    "r": "request",
    "u": "follow-up",
    "c": "chatter",
}


class _ThreadLabels(Struct):
    thread: str
    status: Status | None
    best: list[str]
    types: dict[str, ReplyType]
    reports: list[Report]


class _AnswerLabels(Struct):
    answer: str
    sample: str
    reports: list[Report]


def fingerprint(says: str) -> tuple[int, int]:
    """The number of words and their hash, which find them again without keeping anyone's text."""
    words = words_of(says)
    return len(words), zlib.crc32(" ".join(words).encode())


def segment_that_says(says: tuple[int, int], segments: Sequence[Segment]) -> int | None:
    placed = [(word, index) for index, segment in enumerate(segments) for word in words_of(segment.text)]
    count, expected = says
    for start in range(len(placed) - count + 1 if count else 0):
        if zlib.crc32(" ".join(word for word, _ in placed[start : start + count]).encode()) == expected:
            return placed[start + count // 2][1]
    return None


def with_outcomes(items: Iterable[LabelledThread]) -> list[LabelledThread]:
    threads, answers = _labels()
    labelled = []
    for item in items:
        if own := threads.get(item.key):
            item = replace(item, outcome=Outcome(own.status, own.best, own.types), reports=own.reports)
        elif item.site.startswith("stackoverflow"):
            read = [answers[post.id] for post in item.thread.replies if post.id in answers]
            reports = [report for answer in read for report in answer.reports]
            item = replace(item, reports=reports, samples={answer.answer: answer.sample for answer in read})
        labelled.append(item)
    return labelled


@cache
def _labels() -> tuple[dict[str, _ThreadLabels], dict[str, _AnswerLabels]]:
    threads, answers = _read("outcomes", _ThreadLabels), _read("comments", _AnswerLabels)
    return {row.thread: row for row in threads}, {row.answer: row for row in answers}


def written_threads() -> Iterator[LabelledThread]:
    """A thread is `# language|status|best|title|question`, then `author|type|reports|text` for each reply."""
    entries = ("\n" + (EXAMPLES / "model-written-threads.txt").read_text(encoding="utf-8")).split("\n# ")[1:]
    for number, entry in enumerate(entries):
        heading, *lines = filter(None, entry.splitlines())
        language, status, best, title, question = heading.replace("\\n", "\n").split("|", 4)
        replies, types, reports = [], {}, []
        for place, line in enumerate(lines, 1):
            author, letter, said, text = line.replace("\\n", "\n").split("|", 3)
            replies.append(Post(str(place), text=text, author=author))
            types[str(place)] = _TYPES[letter]
            for about, kind, says in (part.split(" ", 2) for part in said.split(";;") if part):
                reports.append(Report(str(place), about, _KINDS[kind], fingerprint(says)))
        thread = Thread(
            Post(f"t{number}", text=question, author="ASKER"),
            replies,
            title=title,
        )
        outcome = Outcome(_STATUSES[status], list(filter(None, best.split(","))), types)
        yield LabelledThread(WRITTEN, thread, outcome=outcome, reports=reports, language=language)


class _Response(Struct):
    """The replies that answer the question which `says` fingerprints."""

    thread: str
    post: str
    says: tuple[int, int]
    answered_by: list[str]


class _KeySentences(Struct):
    thread: str
    answer: str
    key: list[tuple[int, int]]


class _Repeats(Struct):
    thread: str
    groups: list[list[str]]


def labelled_responses() -> dict[str, dict[tuple[str, tuple[int, int]], list[str]]]:
    """By thread, then by post and fingerprint."""
    found: dict[str, dict[tuple[str, tuple[int, int]], list[str]]] = {}
    for row in _read("responses", _Response):
        found.setdefault(row.thread, {})[row.post, row.says] = row.answered_by
    return found


@cache
def labelled_key_sentences() -> dict[tuple[str, str], list[tuple[int, int]]]:
    """By thread and answer, the fingerprints of the key sentences."""
    return {(row.thread, row.answer): row.key for row in _read("key-sentences", _KeySentences)}


@cache
def labelled_repeats() -> dict[str, list[list[str]]]:
    """For each thread, the groups of answers that say the same."""
    return {row.thread: row.groups for row in _read("repeats", _Repeats)}


def say_the_same(groups: Sequence[Sequence[str]], first: str, second: str) -> bool:
    return any(first in group and second in group for group in groups)


def _read(name: str, kind: type[Row]) -> list[Row]:
    lines = lzma.decompress((EXAMPLES / f"model-labelled-{name}.jsonl.xz").read_bytes())
    return msgspec.json.Decoder(kind).decode_lines(lines)
