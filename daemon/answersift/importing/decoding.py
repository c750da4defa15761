"""From a file's bytes to its text."""

import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator

from answersift.formats.errors import ThreadError

# What the `surrogateescape` error handler leaves in place of a byte that it cannot decode.
UNDECODED = re.compile("[\udc80-\udcff]")
DECOMPRESSION_ERRORS = (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)

_PIECE_LENGTH = 2**20


class EncodingError(ThreadError):
    def __init__(self) -> None:
        super().__init__("Not UTF-8 text. Save the file as UTF-8.")


def decompressed(file: io.BufferedReader) -> io.BufferedReader:
    """Dumps come as xz, and the Stack Exchange API always answers in gzip."""
    start = file.peek(6)
    if start.startswith(b"\xfd7zXZ\0"):
        return io.BufferedReader(lzma.LZMAFile(file))
    if start.startswith(b"\x1f\x8b"):
        return io.BufferedReader(gzip.GzipFile(fileobj=file))
    return file


def opening(file: io.BufferedReader) -> str:
    """Enough of the beginning to tell markup by, in any encoding. It stays unread."""
    start = file.peek()
    return start.decode(json.detect_encoding(start), "replace").lstrip()


def pieces(file: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """Lines with any line end, in parts where they are long."""
    text = io.TextIOWrapper(file, encoding or json.detect_encoding(file.peek(4)), errors="surrogateescape")
    try:
        while piece := text.readline(_PIECE_LENGTH):
            yield piece
    except UnicodeError:
        raise EncodingError from None
    finally:
        if not file.closed:
            text.detach()  # The caller still measures its progress by the file.
