"""A CSV file with one post a row. A thread's first row is its question."""

import csv
import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from typing import Any, NamedTuple

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_POSTS, MAX_REQUEST_BYTES, read_thread
from answersift.importing import cells
from answersift.importing.decoding import UNDECODED, EncodingError
from answersift.importing.imported import Imported, Item, Note, Unreadable, at_line, attempt
from answersift.importing.json_stream import TOO_LARGE
from answersift.importing.table_header import Header, column_names

_THREAD_COLUMNS = ("title", "url", "kind")
_LABEL_COLUMNS = ("good", "spam")
_WORD_COLUMNS = ("text", "html", "author", "role")
_COUNT_COLUMNS = ("score", "reputation", "author_posts")
_OTHER_COLUMNS = ("thread", "id", "parent_id", "created", "accepted")
_COLUMNS = {*_THREAD_COLUMNS, *_LABEL_COLUMNS, *_WORD_COLUMNS, *_COUNT_COLUMNS, *_OTHER_COLUMNS}
# Blank cells, or Excel's hint at the delimiter.
_NO_TITLE = re.compile(r'[\s,;|"]*|"?sep=.*', re.IGNORECASE)
_ROWS_BY_THREAD = """
    SELECT thread, line, cells, surplus FROM rows ORDER BY min(line) OVER (PARTITION BY thread), line"""


class _Row(NamedTuple):
    """`cells` holds those that are filled. `surplus` is true where some lie beyond the last column."""

    line: int
    cells: dict[str, str]
    surplus: bool


def read_table(pieces: Iterator[str], header: Header, source: str, first_line: int) -> Iterator[Item]:
    """`pieces` start with `header.above`. A sorted sheet scatters a thread, so a temporary file groups it."""
    for name in _COLUMNS:
        if header.columns.count(name) > 1:
            raise ThreadError(f"Two columns are called `{name}`.")
    for line, text in enumerate(header.above, first_line):
        if not _NO_TITLE.fullmatch(text):
            yield Note(at_line(source, line), "Above the header; passed over as a title.")
    lines = islice(_whole_lines(pieces), len(header.above), None)
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE rows (thread TEXT, line INT, cells TEXT, surplus INT)")
        thread = ""
        for row in _rows(lines, header, first_line + len(header.above)):
            if any(map(UNDECODED.search, row.cells.values())):
                yield Unreadable(at_line(source, row.line), EncodingError())
                return
            if _is_post(row, header):
                # A name that is given once, or in merged cells, stands for the rows below it too.
                thread = cells.plain_digits(row.cells.get("thread", thread))
                record = (thread, row.line, json.dumps(row.cells), row.surplus)
                store.execute("INSERT INTO rows VALUES (?, ?, ?, ?)", record)
            else:
                yield Note(at_line(source, row.line), "No post; passed over as a note or total.")
        yield from _threads(store, header, source)


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    line = ""
    for piece in pieces:
        line += piece
        if len(line) > MAX_REQUEST_BYTES:
            raise ThreadError(TOO_LARGE)
        if line.endswith("\n"):
            yield line
            line = ""
    yield line


def _rows(lines: Iterator[str], header: Header, first_line: int) -> Iterator[_Row]:
    csv.field_size_limit(MAX_REQUEST_BYTES)
    # Strict, because a stray quotation mark would otherwise swallow the rows after it.
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    width = len(header.columns)
    line = first_line
    try:
        for record in reader:
            values = [cell.strip() for cell in record]
            # Joining files repeats the header.
            if any(values) and column_names([cell[:100] for cell in values]) != header.columns:
                named = zip(header.columns, values, strict=False)
                filled = {name: cell for name, cell in named if cell and name in _COLUMNS}
                yield _Row(line, filled, any(values[width:]))
            line = first_line + reader.line_num
    except csv.Error as error:
        raise ThreadError(
            f"Not valid CSV in the row that starts on line {line} ({error}). "
            "A cell with a quotation mark must be in quotation marks, with its own doubled."
        ) from None


def _is_post(row: _Row, header: Header) -> bool:
    """A footnote or a total has no text, unless it stands in that column, and then it has nothing else."""
    has_words = bool(row.cells.keys() & {"text", "html", "title"})
    names = row.cells.keys() & {"thread", "id"}
    if has_words:
        return bool(names) or "id" not in header.columns
    return len(names) == 2 or ("thread" in names and "author" in row.cells)


def _threads(store: sqlite3.Connection, header: Header, source: str) -> Iterator[Imported | Unreadable]:
    (total,) = store.execute("SELECT count(*) FROM (SELECT DISTINCT thread FROM rows)").fetchone()
    decimal_mark = "," if header.delimiter == ";" else "."
    for count, (_, found) in enumerate(groupby(store.execute(_ROWS_BY_THREAD), lambda row: row[0]), 1):
        rows = [
            _Row(line, json.loads(row), surplus) for _, line, row, surplus in islice(found, MAX_POSTS + 1)
        ]
        yield attempt(at_line(source, rows[0].line), _thread, rows, decimal_mark, count / total)


def _thread(rows: list[_Row], decimal_mark: str, progress: float) -> Imported:
    if len(rows) > MAX_POSTS:
        raise ThreadError(f"Over the limit of {MAX_POSTS:,} posts a thread.")
    if not (name := _identifier(rows[0], "thread")):
        raise ThreadError("This row's `thread` is empty.")
    warnings: dict[str, str] = {}
    posts: dict[str, dict[str, Any]] = {}
    for count, row in enumerate(rows, 1):
        if row.surplus:
            raise ThreadError(
                f"Line {row.line} has more cells than the header. Put its text in quotation marks."
            )
        post_id = _identifier(row, "id") or f"{name}-{count}"
        if post_id in posts:
            raise ThreadError(f"Line {row.line} repeats the id of an earlier post of this thread.")
        posts[post_id] = {"id": post_id, **_post(row, decimal_mark, warnings)}
    question, *answers = posts.values()
    about = {key: rows[0].cells.get(key) for key in _THREAD_COLUMNS}
    labels = {post_id: _labels(row) for post_id, row in islice(zip(posts, rows, strict=True), 1, None)}
    return Imported(
        read_thread({**about, "question": question, "answers": answers}),
        "csv",
        name=name,
        written_labels={post_id: written for post_id, written in labels.items() if written},
        warnings=tuple(warnings.values()),
        progress=progress,
    )


def _identifier(row: _Row, column: str) -> str:
    try:
        return cells.identifier(row.cells.get(column, ""))
    except ValueError as error:
        raise ThreadError(f"{_fault(row, column, error)}.") from None


def _post(row: _Row, decimal_mark: str, warnings: dict[str, str]) -> dict[str, Any]:
    """A value that cannot be read is unknown. `warnings` gets the first of each column."""
    readers: dict[str, Callable[[str], object]] = {
        "parent_id": cells.identifier,
        "created": cells.date,
        "accepted": cells.boolean,
        **dict.fromkeys(_COUNT_COLUMNS, partial(cells.count, decimal_mark=decimal_mark)),
    }
    post: dict[str, Any] = {key: row.cells[key] for key in _WORD_COLUMNS if key in row.cells}
    if "html" not in post:
        post.setdefault("text", "")
    for column, read in readers.items():
        if not cells.is_unknown(cell := row.cells.get(column, "")):
            try:
                post[column] = read(cell)
            except ValueError as error:
                warnings.setdefault(column, f"{_fault(row, column, error)}. Such values were not used.")
    return post


def _labels(row: _Row) -> dict[str, object]:
    labels: dict[str, object] = {}
    for column in _LABEL_COLUMNS:
        if not cells.is_unknown(cell := row.cells.get(column, "")):
            try:
                labels[column] = cells.boolean(cell)
            except ValueError:
                labels[column] = cell  # Refused by whoever asks for the labels.
    return labels


def _fault(row: _Row, column: str, error: ValueError) -> str:
    return f"`{column}` on line {row.line}, {row.cells[column][:40]!r}, {error}"
