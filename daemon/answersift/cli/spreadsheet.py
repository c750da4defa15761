"""The report across threads: CSV with a row a thread."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

import click

from answersift.cli.summary import Summary, first_evidence
from answersift.cli.terminal import printable
from answersift.formats.analysis import Analysis
from answersift.importing.imported import Imported

Cell = str | int | None

_LONGEST_TEXT = 2_000
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each, even in quotes.
_FORMULA_START = re.compile(r"""(^|;)(?=[ "]*+[-=+@＝＋－＠])""")


class Spreadsheet:
    def __init__(self) -> None:
        self._has_header = False

    def print_row(self, imported: Imported, analysis: Analysis) -> None:
        row = row_of(imported, analysis)
        # Without the byte-order mark, Excel takes UTF-8 for the local code page.
        header = b"" if self._has_header else codecs.BOM_UTF8 + _line(row.keys())
        click.echo(header + _line(row.values()), nl=False)
        self._has_header = True


def row_of(imported: Imported, analysis: Analysis) -> dict[str, Cell]:
    thread, summary = imported.thread, Summary(imported, analysis)
    best = summary.best
    return {
        "thread": imported.name or thread.question.id,
        "title": thread.title,
        "url": thread.url,
        "status": analysis["status"],
        "best": analysis["best"],
        "best_author": summary.written[best["id"]].author if best else None,
        "best_gist": best["gist"] if best else None,
        # The mark may be on a post that the export lacks.
        "solution_marked": "yes" if summary.marked else "no" if summary.is_whole else None,
        "replies": len(thread.replies),
        "answers": len(summary.ranked),
        "open_questions": len(summary.open_questions),
        "outdated_answers": sum(bool(first_evidence(post, "outdated")) for post in summary.visible),
        "spam": summary.hidden_count,
        "cautions": sum(bool(post["spam"]["caution"]) for post in summary.visible),
        "same_problem": summary.others_with_problem,
        "complete": "yes" if summary.is_whole else "no",
        "source": imported.place,
    }


def as_text(text: str) -> str:
    """On one line, and with an apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA_START.sub(r"\1'", printable(text[:_LONGEST_TEXT]))


def _line(cells: Iterable[Cell]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue().encode()
