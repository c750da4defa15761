"""Finds a CSV file's header, and with it the delimiter."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE = 20
_SAMPLE_LENGTH = 2**16
_COLUMN_NAME = re.compile(r"[^\W\d][\w .#-]{0,29}")


class Header(NamedTuple):
    """`above` holds the lines before it. `columns` are in lower case, with `_` between words."""

    above: list[str]
    delimiter: str
    columns: list[str]


def find_header(text: str) -> Header | None:
    """The first line that names a `thread` column and a `text` or `html` one."""
    lines = text[:_SAMPLE_LENGTH].split("\n")[: _MOST_LINES_ABOVE + 1]
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            columns = column_names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if "thread" in columns and ("text" in columns or "html" in columns):
                return Header(lines[:index], delimiter, columns)
    return None


def column_names(cells: list[str]) -> list[str]:
    names = (re.sub(r"[\s.-]+", "_", cell.replace("\ufeff", "").strip().lower()) for cell in cells)
    return [name.removeprefix("labels_") for name in names]


def looks_like_table(text: str) -> bool:
    """A row of short names above rows of as many cells. Prose has a space after its commas."""
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(text[:_SAMPLE_LENGTH]), delimiter=delimiter)
        names, *records = list(islice(filter(None, rows), 4)) or [[]]
        is_header = len(names) > 1 and all(map(_COLUMN_NAME.fullmatch, names))
        if is_header and records and all(len(record) == len(names) for record in records):
            return True
    return False
