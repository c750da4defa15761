"""Prints each result of `answersift analyze` as it comes, and counts the failures."""

import json
import sys
from collections.abc import Callable
from typing import Literal

import click

from answersift.cli.progress import ProgressBar
from answersift.cli.sources import with_advice
from answersift.cli.spreadsheet import Spreadsheet
from answersift.cli.terminal import counted, warn
from answersift.formats.analysis import Analysis
from answersift.importing.imported import Imported, Item, Note, Unreadable

Style = Literal["report", "json", "csv"]


class Output:
    """Results go to standard output, and all else to standard error."""

    def __init__(self, style: Style) -> None:
        self.analysed = 0
        self.failed = 0
        self.progress = ProgressBar()
        self._lists_left_out = style == "report"
        self._print = _printer(style)

    def show(self, item: Item, analysis: Analysis | None) -> None:
        if isinstance(item, Unreadable):
            self._warn(item.place, with_advice(item.error), "red")
            self.failed += 1
        elif isinstance(item, Note):
            self._warn(item.place, item.text)
        elif analysis:
            if sys.stdout.isatty():
                self.progress.clear()
            self._print(item, analysis)
            for warning in self._warnings(item) + analysis.get("warnings", []):
                self._warn(item.place, f"Warning: {warning}")
            self.analysed += 1
            self.progress.show(item.progress, self.analysed)

    def _warnings(self, imported: Imported) -> list[str]:
        warnings = list(imported.warnings)
        if imported.missing_posts:
            warnings.append(f"The export lacks {counted(imported.missing_posts, 'post')} of this thread.")
        if imported.left_out and not self._lists_left_out:
            lines = counted(len(imported.left_out), "line")
            warnings.append(f"{lines} went into no post. The report, without --json or --csv, lists them.")
        return warnings

    def _warn(self, place: str, message: str, colour: str = "yellow") -> None:
        self.progress.clear()
        warn(f"{place}: {message}", colour)


def _printer(style: Style) -> Callable[[Imported, Analysis], None]:
    if style == "json":
        # ASCII escapes keep the line harmless in a terminal and valid in any locale.
        return lambda _, analysis: click.echo(json.dumps(analysis))
    if style == "csv":
        return Spreadsheet().print_row
    from answersift.cli.report import print_report  # Slow to import.

    return print_report
