"""The commands that run the daemon: with its page, alone, or with its window."""

from typing import TYPE_CHECKING

import click

from answersift.cli.terminal import warn
from answersift.formats.errors import AnswerSiftError
from answersift.user.installation import command

if TYPE_CHECKING:
    from answersift.server import Daemon
    from answersift.user.autostart import Mode

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The daemon's port on 127.0.0.1, in place of the settings' (18517 at first).",
)
login_option = click.option(
    "--at-login/--not-at-login",
    default=None,
    help="Start this at every login from now on, or stop doing so. Starts nothing now.",
)


def open_page(port: int | None) -> None:
    """Show the page of the daemon that is running, or start one."""
    from answersift.server import find_daemon

    if running := find_daemon(port):
        click.echo(f"AnswerSift is already running. Opening {running.page_url()}")
        running.open_page()
        return
    daemon = _bind(port)
    click.echo(f"If its page does not open, visit {daemon.page_url()}")
    daemon.open_page()
    daemon.serve_forever()


@click.command()
@port_option
@login_option
def serve(port: int | None, at_login: bool | None) -> None:
    """Run the daemon alone."""
    if at_login is None:
        _bind(port).serve_forever()
    else:
        _start_at_login("serve", port, wanted=at_login)


@click.command()
@port_option
@click.option("--hidden", is_flag=True, help="Start in the tray, with the window closed.")
@login_option
@click.option(
    "--in-menu/--not-in-menu",
    default=None,
    help="Add this to the applications menu, or take it out. Starts nothing now.",
)
def desktop(port: int | None, hidden: bool, at_login: bool | None, in_menu: bool | None) -> None:
    """Run the daemon with its tray icon and window."""
    from answersift.desktop import missing_requirement, run
    from answersift.user import applications_menu

    if (at_login or in_menu) and (missing := missing_requirement()):
        raise AnswerSiftError(missing)
    if at_login is not None:
        _start_at_login("desktop", port, wanted=at_login)
    if in_menu is not None:
        applications_menu.set_listed(in_menu, port)
        click.echo(f"AnswerSift is {'now' if in_menu else 'no longer'} in the applications menu.")
    if at_login is None and in_menu is None:
        run(port, hidden=hidden)


@click.command(hidden=True)
def window() -> None:
    """Be the tray app's window. Only the tray app runs this."""
    from answersift.desktop import run_window

    run_window()


def _bind(port: int | None) -> "Daemon":
    from answersift.server import Daemon

    daemon = Daemon(port)
    for warning in daemon.warnings:
        warn(warning)
    click.echo(f"AnswerSift is listening on {daemon.url} (Ctrl+C stops it).")
    return daemon


def _start_at_login(mode: "Mode", port: int | None, *, wanted: bool) -> None:
    from answersift.user import autostart

    if wanted:
        autostart.enable(mode, port)
        click.echo(f"`{command(mode)}` will start at login. Undo: {command(mode, '--not-at-login')}")
    else:
        autostart.disable()
        click.echo("AnswerSift will not start at login.")
