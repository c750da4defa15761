"""`answersift analyze`: threads from files, folders or standard input, with no daemon."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from answersift.cli.terminal import counted, warn
from answersift.formats.analysis import Strictness

if TYPE_CHECKING:
    from answersift.importing.contents import Form

NOTHING_ANALYSED = 1
PARTLY_ANALYSED = 3

# Each worker holds its own copy of the models.
_MOST_JOBS_BY_DEFAULT = 4
# Windows can wait on no more processes.
_MOST_JOBS = 61


def _checked_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter("no such encoding. Try cp1252, cp1251, gbk or shift_jis.") from None
    return name


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one analysis a line, in place of the report.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table with a row a thread, for a spreadsheet.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["auto", "json", "csv", "text"], case_sensitive=False),
    default="auto",
    help="What the files hold. By default, their content decides.",
)
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_checked_encoding,
    help="The files' encoding, such as cp1252, where it is not Unicode.",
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
@click.option(
    "--jobs",
    type=click.IntRange(1, _MOST_JOBS),
    metavar="N",
    help=f"Analyse N threads at once. By default 1; with --csv, one a core, up to {_MOST_JOBS_BY_DEFAULT}.",
)
def analyze(
    files: list[str],
    as_json: bool,
    as_csv: bool,
    form: "Form",
    encoding: str | None,
    strictness: Strictness,
    models: Path | None,
    jobs: int | None,
) -> None:
    """Analyse the threads in files or folders, with no daemon.

    A FILE holds AnswerSift's JSON or JSON Lines, a Discourse topic, a Stack Exchange API response or dump, a
    Reddit thread, a GitHub issue from `gh`, SemEval XML, a CSV with a post a row, or text as you would paste
    it. `-` is standard input.

    A bad thread is reported by line, and the rest are still analysed. The exit status is 0 if every thread
    was analysed, 3 if only some were, and 1 if none was.
    """
    from answersift.cli.output import Output
    from answersift.cli.sources import read_arguments
    from answersift.cli.workers import LazyAnalyzer, analyze_all
    from answersift.importing.contents import Options

    if as_json and as_csv:
        raise click.UsageError("Choose either --json or --csv.")
    jobs = jobs or (min(os.cpu_count() or 1, _MOST_JOBS_BY_DEFAULT) if as_csv else 1)
    output = Output("json" if as_json else "csv" if as_csv else "report")
    try:
        analyze_all(
            read_arguments(files, Options(form, encoding)),
            LazyAnalyzer(models, strictness),
            jobs,
            output.show,
        )
    finally:
        output.progress.clear()
    if output.failed and output.analysed:
        warn(f"Analysed {counted(output.analysed, 'thread')}; {output.failed:,} could not be read.")
    if output.failed or not output.analysed:
        sys.exit(PARTLY_ANALYSED if output.analysed else NOTHING_ANALYSED)
