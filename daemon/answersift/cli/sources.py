"""Tells what a file holds, JSON or pasted-style text, and yields its threads."""

import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import PurePath

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.importing.json_stream import NOT_UTF8, UNDECODED, Entry, JsonStream

_PIECE_LENGTH = 2**20
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
# "[Solved] ..." and "{{ x }} shows nothing" open forum posts, not JSON.
_JSON_START = re.compile(r"""\s*(?:\[\s*)?(?:\{\s*(?:["'}]|\w+\s*:|$)|\]\s*$|$)""")
_LINES_BEFORE_JSON = re.compile(r"\s*+(?:[^\n]++\s++){1,5}?(?=[\[{])")
_THREAD_KEY = re.compile(r'"question"\s*:\s*\{')
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html[\s>])", re.IGNORECASE)


def read_entries(
    file: io.BufferedReader, name: str, form: str, on_title: Callable[[int], None]
) -> Iterator[Entry]:
    """The threads of `file`, whose `form` is json, text or auto.

    `on_title` is given the number of each line above the JSON that is passed over as a title.
    Raises ThreadError where the file as a whole is unusable.
    """
    pieces = _pieces(file)
    line, first = next(((n, piece) for n, piece in enumerate(pieces, 1) if piece.strip()), (0, ""))
    if not first:
        raise ThreadError("Nothing to analyse: it is empty.")
    if form == "auto" and PurePath(name).suffix.lower() in _JSON_SUFFIXES:
        form = "json"
    if form != "text" and _JSON_START.match(first):
        yield from JsonStream(chain([first], pieces), line)
        return

    head = _read_past_limit(chain([first], pieces))
    top = _LINES_BEFORE_JSON.match(head)
    if form == "text" or (form == "auto" and not (top and _THREAD_KEY.search(head))):
        yield from _split_pasted(head, line)
        return
    # The stump of a thread whose beginning is lost is a bad line, not a title.
    if top and not re.search(r'":|[{}]', top[0]):
        for offset, text in enumerate(top[0].split("\n")):
            if text.strip():
                on_title(line + offset)
        line += top[0].count("\n")
        head = head[top.end() :]
    yield from JsonStream(chain(io.StringIO(head), pieces), line)


def _pieces(file: io.BufferedReader) -> Iterator[str]:
    """Lines with any line end, in parts where they are long."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="surrogateescape")
    try:
        while piece := text.readline(_PIECE_LENGTH):
            yield piece
    except UnicodeError:
        raise ThreadError(NOT_UTF8) from None


def _read_past_limit(pieces: Iterator[str]) -> str:
    """Everything, or just enough to be refused."""
    head = io.StringIO()
    for piece in pieces:
        head.write(piece)
        if head.tell() > MAX_REQUEST_BYTES:
            break
    return head.getvalue()


def _split_pasted(text: str, line: int) -> Iterator[Entry]:
    from answersift.importing.paste import split_threads

    if undecoded := UNDECODED.search(text):
        yield Entry(line + text.count("\n", 0, undecoded.start()), ThreadError(NOT_UTF8))
    elif "\0" in text:
        raise ThreadError(NOT_UTF8)
    elif _WEB_PAGE.match(text):
        raise ThreadError("This is a saved web page. Run `answersift` and drop it on the page that opens.")
    else:
        yield from (Entry(line, thread) for thread in split_threads(text))
