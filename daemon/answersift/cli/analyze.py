"""`answersift analyze`: threads from files or standard input, with no daemon."""

import io
import json
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from answersift.cli.terminal import counted, describe, warn
from answersift.formats.analysis import Analysis, Strictness
from answersift.formats.errors import ThreadError

if TYPE_CHECKING:
    from answersift.analyzer.analyzer import Analyzer
    from answersift.importing.json_stream import Entry

NOTHING_ANALYSED = 1
PARTLY_ANALYSED = 3


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one analysis a line, in place of the report.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["auto", "json", "text"], case_sensitive=False),
    default="auto",
    help="What the files hold. By default, their name and content decide.",
)
@click.option(
    "--strictness",
    type=click.Choice(get_args(Strictness), case_sensitive=False),
    default="default",
    help="How readily a post is hidden as spam.",
)
@click.option(
    "--models",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Use this model bundle, such as one from answersift-train.",
)
def analyze(files: list[str], as_json: bool, form: str, strictness: Strictness, models: Path | None) -> None:
    """Analyse the threads in files, with no daemon.

    A FILE holds JSON, JSON Lines, or text as you would paste it. `-` is standard input.

    A bad line is reported by number, and the rest are still analysed. The exit status is 0 if every
    thread was analysed, 3 if only some were, and 1 if none was.
    """
    batch = _Batch(as_json, form, strictness, models)
    for name in files:
        batch.analyze_file(name)
    if batch.failed and batch.analysed:
        warn(f"Analysed {counted(batch.analysed, 'thread')}; {batch.failed:,} could not be read.")
    if batch.failed or not batch.analysed:
        sys.exit(PARTLY_ANALYSED if batch.analysed else NOTHING_ANALYSED)


class _Batch:
    """Analyses file after file, printing each result as it comes and counting the failures."""

    def __init__(self, as_json: bool, form: str, strictness: Strictness, models: Path | None) -> None:
        from answersift.cli.progress import ProgressBar

        self.analysed = 0
        self.failed = 0
        self._as_json = as_json
        self._form = form
        self._strictness = strictness
        self._models = models
        self._progress = ProgressBar()

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from msgspec.structs import replace

        from answersift.user.settings import build_analyzer, checked_categories_file, load_settings

        settings = load_settings()
        if self._models:
            settings = replace(settings, models=str(self._models.resolve()))
        return build_analyzer(settings, checked_categories_file())

    def analyze_file(self, name: str) -> None:
        source = "standard input" if name == "-" else name
        try:
            for line, content in self._entries(name, source):
                self._analyze_entry(content, f"{source}, line {line}")
        finally:
            self._progress.clear()

    def _entries(self, name: str, source: str) -> Iterator["Entry"]:
        from answersift.cli.sources import read_entries

        def on_title(line: int) -> None:
            warn(f"{source}, line {line}: Not JSON; passed over as a title.")

        try:
            with _open(name) as file:
                entry = None
                for entry in read_entries(file, name, self._form, on_title):
                    yield entry
                    self._progress.show(file, self.analysed)
                if entry is None:
                    raise ThreadError("Nothing to analyse: it holds no thread.")
        except OSError as error:
            self._fail(describe(error))
        except ThreadError as error:
            self._fail(f"{source}: {error}")

    def _analyze_entry(self, content: object, place: str) -> None:
        try:
            if isinstance(content, ThreadError):
                raise content
            analysis = self._analyzer.analyze(content, strictness=self._strictness)
        except ThreadError as error:
            self._fail(f"{place}: {error}")
            return
        warnings = analysis.get("warnings", [])
        if warnings or sys.stdout.isatty():
            self._progress.clear()
        self._print(content, analysis)
        for warning in warnings:
            warn(f"{place}: Warning: {warning}")
        self.analysed += 1

    def _print(self, thread: object, analysis: Analysis) -> None:
        if self._as_json:
            # ASCII escapes keep the line harmless in a terminal and valid in any locale.
            click.echo(json.dumps(analysis))
        else:
            from answersift.cli.report import print_report

            print_report(thread, analysis)

    def _fail(self, message: str) -> None:
        self._progress.clear()
        warn(message, "red")
        self.failed += 1


def _open(name: str) -> io.BufferedReader:
    return open(0, "rb", closefd=False) if name == "-" else Path(name).open("rb")
