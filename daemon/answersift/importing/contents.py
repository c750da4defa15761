"""Tells by its content what a file holds, and hands it to that format's reader."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_REQUEST_BYTES, read_thread
from answersift.importing import decoding, github
from answersift.importing.imported import (
    EXPECTED,
    ForeignFileError,
    Imported,
    Item,
    Note,
    Unreadable,
    at_line,
)
from answersift.importing.json_exports import read_json
from answersift.importing.json_stream import JsonStream
from answersift.importing.semeval import read_semeval
from answersift.importing.stackexchange_dump import read_dump
from answersift.importing.table import read_table
from answersift.importing.table_header import find_header, looks_like_table

Form = Literal["auto", "json", "csv", "text"]

_FORMS: dict[str, Form] = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv"}
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml", ".mht", ".mhtml"}
# "[Solved] ..." and "{{ x }} shows nothing" open forum posts, not JSON.
_JSON_START = re.compile(r"""\s*(?:\[\s*)?(?:\{\s*(?:["'}]|\w+\s*:|$)|\]\s*$|$)""")
_LINES_BEFORE_JSON = re.compile(r"\s*+(?:[^\n]++\s++){1,5}?(?=[\[{])")
_THREAD_KEY = re.compile(r'"(?:question|post_stream)"\s*:\s*\{')
_PROLOGUE = r"(?>(?s:<!--.*?-->|<[?!][^>]*>)\s*)"
_WEB_PAGE = re.compile(rf"{_PROLOGUE}*?<(?:!doctype html|html[\s>]|head>)", re.IGNORECASE)
_DUMP_TABLE = re.compile(rf"{_PROLOGUE}*+<(\w+)>\s*+(?:<row\s|</\1>)")
_SEMEVAL = re.compile(r"<(?:!ELEMENT )?RelQuestion\b")
_GH_TEXT = re.compile(r"title:\t.*\nstate:\t|author:\t.*\nassociation:\t")
_ARCHIVE = re.compile(rb"PK\x03\x04|7z\xbc\xaf|BZh\d1AY|\xd0\xcf\x11\xe0|(?s:.{257})ustar[\0 ][0 ]")
_NO_HEADER = (
    "A CSV file needs a header with the columns `thread` and `text` (or `html`), then one post a row. "
    "A thread's first row is its question."
)


class SavedPageError(ForeignFileError):
    """The readers of pages are the extension's, and need a browser."""


class Options(NamedTuple):
    """`form` overrules the content. `encoding` is for text that is not Unicode; XML declares its own."""

    form: Form = "auto"
    encoding: str | None = None
    accepts_text: bool = True


def suffix_of(path: Path) -> str:
    """In lower case, and without that of the compression."""
    return Path(re.sub(r"\.(?:xz|gz)$", "", path.name.lower())).suffix


def read_contents(
    file: io.BufferedReader, path: Path | None, source: str, options: Options
) -> Iterator[Item]:
    """`source` names the file in messages. Raises ThreadError where the file as a whole is unusable."""
    suffix = suffix_of(path) if path else ""
    start = decoding.opening(file)
    if _ARCHIVE.match(file.peek()):
        raise ForeignFileError("This is an archive or a workbook. Unpack it, or save the sheet as CSV.")
    if options.form == "auto" and (_WEB_PAGE.match(start) or suffix in _PAGE_SUFFIXES):
        raise SavedPageError("This is a saved web page, which only a browser can read.")
    if options.form == "auto" and start.startswith("<"):
        table = _DUMP_TABLE.match(start)
        if table and table[1] == "posts":
            return read_dump(file, path and path.parent, source)
        if table:
            raise ForeignFileError("This is one table of a Stack Exchange dump. Give the dump's folder.")
        if _SEMEVAL.search(start):
            return read_semeval(file, source)
        if suffix == ".xml" or start.startswith("<?xml"):
            raise ForeignFileError(f"This XML holds no thread. {EXPECTED}")
    return _read_text(decoding.pieces(file, options.encoding), _FORMS.get(suffix), source, options)


def _read_text(pieces: Iterator[str], named: Form | None, source: str, options: Options) -> Iterator[Item]:
    """`named` is what the file's name suggests, which counts only where the content leaves a doubt."""
    line, first = next(((n, piece) for n, piece in enumerate(pieces, 1) if piece.strip()), (0, ""))
    if not first:
        raise ForeignFileError("Nothing to analyse: it is empty.")
    form = options.form
    if form in ("auto", "json") and _JSON_START.match(first):
        return read_json(JsonStream(chain([first], pieces), line), source)
    head = _read_past_limit(chain([first], pieces))
    if form in ("auto", "csv") and (header := find_header(head)):
        return read_table(chain(io.StringIO(head), pieces), header, source, line)
    if "\0" in head:
        raise ForeignFileError(f"Not UTF-8 text. {EXPECTED}")
    if form == "auto":
        holds_json = _LINES_BEFORE_JSON.match(head) and _THREAD_KEY.search(head)
        form = "json" if holds_json else named or ("csv" if looks_like_table(head) else "auto")
    if form == "json":
        return _read_titled_json(head, pieces, source, line)
    if form == "csv":
        raise ThreadError(_NO_HEADER)
    if form == "auto" and _GH_TEXT.match(head):
        raise ThreadError(f"This is the plain text that `gh` prints. {github.HOW_TO_EXPORT}")
    if form == "auto" and not options.accepts_text:
        raise ForeignFileError(f"This is plain text. {EXPECTED}")
    return _read_pasted(head, source, line)


def _read_past_limit(pieces: Iterator[str]) -> str:
    """Everything, or just enough to be refused as pasted text."""
    head = io.StringIO()
    for piece in pieces:
        head.write(piece)
        if head.tell() > MAX_REQUEST_BYTES:
            break
    return head.getvalue()


def _read_titled_json(head: str, rest: Iterator[str], source: str, line: int) -> Iterator[Item]:
    top = _LINES_BEFORE_JSON.match(head)
    # The stump of a thread whose beginning is lost is a bad line, not a title.
    if top and not re.search(r'":|[{}]', top[0]):
        for offset, text in enumerate(top[0].split("\n")):
            if text.strip():
                yield Note(at_line(source, line + offset), "Not JSON; passed over as a title.")
        line += top[0].count("\n")
        head = head[top.end() :]
    yield from read_json(JsonStream(chain(io.StringIO(head), rest), line), source)


def _read_pasted(text: str, source: str, line: int) -> Iterator[Item]:
    from answersift.importing.paste import split_paste  # Slow to import.

    if undecoded := decoding.UNDECODED.search(text):
        line += text.count("\n", 0, undecoded.start())
        yield Unreadable(at_line(source, line), decoding.EncodingError())
        return
    threads, left_out = split_paste(text)
    lines = tuple((line - 1 + row["line"], row["text"]) for row in left_out)
    for count, data in enumerate(threads, 1):
        shown = lines if count == len(threads) else ()
        place = at_line(source, line)
        yield Imported(read_thread(data), "text", place, left_out=shown, progress=count / len(threads))
