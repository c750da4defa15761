"""Threads from a stream of JSON: one a line, pretty-printed, or in an array of any length.

Streaming parsers such as ijson stop for good at the first fault, and do not say on which line it is.
"""

import io
import json
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.importing.decoding import UNDECODED, EncodingError

TOO_LARGE = f"Over the limit of {MAX_REQUEST_BYTES // 2**20} MiB a thread."

# Joining files leaves byte-order marks between threads.
_BETWEEN_THREADS = re.compile(r"[\s,\ufeff]*")
_ARRAY_START = re.compile(r"\[[ \t]*(?=[{\]\n]|$)")
_INDENT = re.compile(r"[ \t]*")


class Entry(NamedTuple):
    """What starts on `line` of a file: a thread yet to be validated, or the reason it is unreadable."""

    line: int
    content: object | ThreadError


class JsonStream:
    """Yields each top-level object, and carries on after a damaged one. Holds one thread at a time."""

    def __init__(self, pieces: Iterator[str], line: int = 1) -> None:
        """`pieces` are lines, or parts of long ones; the first is line number `line`."""
        self._pieces = pieces
        self._put_back: deque[str] = deque()
        self._text = ""
        self._position = 0
        self._line = line
        self._column = 0

    def __iter__(self) -> Iterator[Entry]:
        array_line = None
        while self._reach_content():
            if _ARRAY_START.match(self._text, self._position):
                array_line = self._line
                self._advance(self._position + 1)
            elif self._text[self._position] == "]":
                array_line = None
                self._advance(self._position + 1)
            else:
                entry = self._read_entry()
                if isinstance(entry.content, ThreadError):
                    array_line = None  # Its bracket may have been skipped with the damage.
                self._put_back_later_lines()
                yield entry
        if array_line:
            yield Entry(array_line, ThreadError("This array is never closed: the file may be cut short."))

    def _read_entry(self) -> Entry:
        line, column = self._line, self._column
        try:
            return Entry(line, self._decode())
        except json.JSONDecodeError as error:
            fault_line, fault_column = self._locate(error.pos)
            self._skip_thread(column)
            # The parser runs on into the next thread, or out of input, before it notices a missing end.
            if fault_line >= self._line or error.pos == len(error.doc):
                problem = "Not valid JSON: the thread is cut short."
            else:
                place = f"line {fault_line}, " if fault_line > line else ""
                in_string = error.doc[error.pos] == "\n" or error.msg.startswith("Unterminated")
                fault = "the line ends inside a string" if in_string else error.msg.removesuffix(" at")
                problem = f"Not valid JSON: {fault} at {place}column {fault_column + 1}."
        except (ValueError, RecursionError) as error:
            self._skip_thread(column)
            problem = "The JSON is nested too deeply." if isinstance(error, RecursionError) else str(error)
        return Entry(line, ThreadError(problem))

    def _decode(self) -> object:
        """Raises where the thread's end is unknown. A whole but unusable thread is returned as an error."""
        if self._text[self._position] != "{":
            raise ThreadError("Not a thread: expected a JSON object, which starts with `{`.")
        while True:
            try:
                content, end = json.JSONDecoder().raw_decode(self._text, self._position)
                break
            except json.JSONDecodeError as error:
                # A fault with a line end after it is real. Otherwise the rest may be yet to come.
                if self._text.find("\n", error.pos) >= 0:
                    raise
                held = len(self._text) - self._position
                if held > MAX_REQUEST_BYTES:
                    raise ThreadError(TOO_LARGE) from None
                # Doubling keeps the total work of parsing again linear.
                if not self._read(held):
                    raise
        start = self._position
        self._advance(end)
        if end - start > MAX_REQUEST_BYTES:
            return ThreadError(TOO_LARGE)
        return EncodingError() if UNDECODED.search(self._text, start, end) else content

    def _skip_thread(self, column: int) -> None:
        """Move to the next line that is no part of the thread that began at `column`."""
        while self._next_line():
            start = self._end_of(_INDENT)
            first = self._text[start : start + 1]
            if start - self._position <= column and first not in '"}]\n':
                return

    def _next_line(self) -> bool:
        while (end := self._text.find("\n", self._position)) < 0:
            self._advance(len(self._text))
            if not self._read():
                self._line += 1
                return False
        self._advance(end + 1)
        return self._position < len(self._text) or self._read()

    def _reach_content(self) -> bool:
        while True:
            self._advance(self._end_of(_BETWEEN_THREADS))
            if self._position < len(self._text):
                return True
            if not self._read():
                return False

    def _read(self, wanted: int = 1) -> bool:
        """Take in at least `wanted` more characters, if there are so many. False at the end."""
        more = []
        while wanted > 0 and (
            piece := self._put_back.popleft() if self._put_back else next(self._pieces, "")
        ):
            more.append(piece)
            wanted -= len(piece)
        if more:
            self._text = "".join([self._text[self._position :], *more])
            self._position = 0
        return bool(more)

    def _put_back_later_lines(self) -> None:
        """A JSON error takes time in proportion to the text before it, so little is kept in hand."""
        end = self._text.find("\n", self._position) + 1
        if 0 < end < len(self._text):
            self._put_back.extendleft(reversed(io.StringIO(self._text[end:]).readlines()))
            self._text = self._text[:end]

    def _end_of(self, pattern: re.Pattern[str]) -> int:
        match = pattern.match(self._text, self._position)
        return match.end() if match else self._position

    def _locate(self, position: int) -> tuple[int, int]:
        if line_ends := self._text.count("\n", self._position, position):
            return self._line + line_ends, position - self._text.rindex("\n", self._position, position) - 1
        return self._line, self._column + position - self._position

    def _advance(self, position: int) -> None:
        self._line, self._column = self._locate(position)
        self._position = position
