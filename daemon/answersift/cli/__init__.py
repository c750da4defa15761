"""The `answersift` command. Each subcommand imports what it needs as it runs, to start quickly."""

import io
import os
import sys
from pathlib import Path

import click

from answersift.cli import hosting
from answersift.cli.analyze import analyze
from answersift.cli.doctor import doctor
from answersift.cli.terminal import OneLineErrors
from answersift.user.extension_files import extension_path


@click.group(
    cls=OneLineErrors,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@hosting.port_option
@click.option(
    "--home",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="FOLDER",
    help="Keep settings, token and logs here, as ANSWERSIFT_HOME does.",
)
@click.version_option(package_name="answersift", message="AnswerSift %(version)s")
@click.pass_context
def main(context: click.Context, port: int | None, home: Path | None) -> None:
    """Quality badges, folded spam and highlighted questions for Q&A sites and forums.

    With no command, start the daemon and open its page. Nothing leaves this machine.
    """
    _replace_missing_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows has a code page that lacks most characters.
        sys.stdout.reconfigure(errors="replace")
    if home:
        os.environ["ANSWERSIFT_HOME"] = str(home)
    if context.invoked_subcommand:
        # `answersift --port N serve` means `answersift serve --port N`.
        context.default_map = {context.invoked_subcommand: {"port": port}}
    else:
        hosting.open_page(port)


def run() -> None:
    """The program's entry point."""
    main(prog_name="answersift")


def _replace_missing_streams() -> None:
    """A Windows program with no console has None for each, which libraries do not expect."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115 (open until exit)


@main.command()
def token() -> None:
    """Print the bearer token, for scripts."""
    from answersift.user.home import load_token

    click.echo(load_token())


@main.command("extension-path")
@click.option("--firefox", is_flag=True, help="Write a copy for Firefox, and print that file's path.")
def print_extension_path(firefox: bool) -> None:
    """Print the extension's folder, to load unpacked in Chromium."""
    from answersift.user.firefox_copy import write_firefox_copy

    click.echo(write_firefox_copy() if firefox else extension_path())


for _command in (analyze, doctor, hosting.serve, hosting.desktop, hosting.window):
    main.add_command(_command)
