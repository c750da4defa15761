"""Tells the JSON formats apart by their keys, so that one file may mix them."""

from collections.abc import Iterable, Iterator
from typing import Any

from answersift.formats.errors import ThreadError
from answersift.formats.thread import read_thread
from answersift.importing import discourse, github, reddit, stackexchange_api
from answersift.importing.imported import EXPECTED, Imported, Unreadable, at_line, attempt
from answersift.importing.json_stream import Entry

FORMAT_VERSION = 1


def read_json(entries: Iterable[Entry], source: str) -> Iterator[Imported | Unreadable]:
    # A Reddit thread is an array of two listings, which the stream hands over one by one.
    waiting: Entry | None = None
    for entry in entries:
        if waiting:
            are_comments = reddit.is_listing(entry.content) and not reddit.lists_posts(entry.content)
            comments = entry.content if are_comments else None
            yield attempt(at_line(source, waiting.line), reddit.read_listings, waiting.content, comments)
            waiting = None
            if are_comments:
                continue
        if reddit.lists_posts(entry.content):
            waiting = entry
        else:
            yield from _read_entry(entry.content, at_line(source, entry.line))
    if waiting:
        yield attempt(at_line(source, waiting.line), reddit.read_listings, waiting.content)


def _read_entry(content: object, place: str) -> Iterator[Imported | Unreadable]:
    match content:
        case ThreadError():
            yield Unreadable(place, content)
        case {"question": _}:
            yield attempt(place, _read_own, content)
        case {"post_stream": _}:
            yield attempt(place, discourse.read_topic, content)
        case {"question_id": _}:
            yield attempt(place, stackexchange_api.read_question, content)
        case {"items": list(items)} if all(isinstance(row, dict) and "question_id" in row for row in items):
            for count, item in enumerate(items, 1):
                yield attempt(f"{place}, item {count}", stackexchange_api.read_question, item)
        case {"error_id": _, "error_message": str(message)}:
            yield Unreadable(place, ThreadError(f"This is a Stack Exchange API error: {message[:200]}"))
        case {"kind": "Listing"}:
            yield attempt(place, reddit.read_listings, content)
        case {"comments": list(), "body": _} | {"number": _, "title": _} | {"comments": [{"body": _}, *_]}:
            yield attempt(place, github.read_issue, content)
        case _:
            yield Unreadable(place, ThreadError(f"Not a thread. {EXPECTED}"))


def _read_own(data: dict[str, Any]) -> Imported:
    if isinstance(version := data.get("format"), int) and version > FORMAT_VERSION:
        raise ThreadError(f"Format {version} needs a newer AnswerSift.")
    thread = read_thread(data)
    labels = {
        reply.id: written["labels"]
        for reply, written in zip(thread.replies, data.get("answers") or [], strict=True)
        if written.get("labels") is not None
    }
    return Imported(thread, "answersift", written_labels=labels)
