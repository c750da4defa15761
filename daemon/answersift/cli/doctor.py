"""`answersift doctor`: checks each part, and gives the fix for whatever fails."""

import importlib
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple

import click

from answersift.cli.hosting import port_option
from answersift.cli.terminal import counted, describe, printable
from answersift.formats.errors import AnswerSiftError
from answersift.user.installation import command

_COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}
_SAMPLE = {
    "question": {"id": "q", "text": "How do I keep bread fresh?"},
    "answers": [{"id": "a", "text": "Wrap it in a cloth, and freeze what you will not eat this week."}],
}


class Finding(NamedTuple):
    """A `note` is a step not yet taken; a `fail` is something broken."""

    state: Literal["ok", "note", "fail"]
    detail: str


@click.command()
@port_option
def doctor(port: int | None) -> None:
    """Check models, port, pairing and desktop libraries.

    Each problem comes with its fix. The exit status is 1 if something is broken.
    """
    checks: dict[str, Callable[[], Finding]] = {
        "Settings": _check_settings,
        "Runtime": _check_runtime,
        "Models": _check_models,
        "Port": lambda: _check_port(port),
        "Pairing": _check_pairing,
        "Desktop": _check_desktop,
        "At login": _check_login,
    }
    states = []
    for name, check in checks.items():
        state, detail = _run(check)
        states.append(state)
        click.echo(
            f"{click.style(f'{state:4}', fg=_COLOURS[state], bold=True)}  {name:8}  {printable(detail)}"
        )
    sys.exit(1 if "fail" in states else 0)


def _run(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except (AnswerSiftError, OSError) as error:
        return Finding("fail", describe(error))
    except ImportError as error:
        return Finding(
            "fail", f"A library does not load ({error}). Mend the runtime, or reinstall AnswerSift."
        )
    except Exception as error:
        return Finding("fail", f"Unexpected {type(error).__name__}: {error}. Try reinstalling AnswerSift.")


def _check_settings() -> Finding:
    from answersift.user.home import home_folder, load_token
    from answersift.user.settings import load_settings

    load_settings()
    load_token()
    return Finding("ok", f"Settings and token are in {home_folder()}")


def _check_runtime() -> Finding:
    # Where onnxruntime does not load, this import fails with the fix.
    version = importlib.import_module("answersift.inference.runtime").onnxruntime.__version__
    return Finding("ok", f"onnxruntime {version} on Python {sys.version.split()[0]}")


def _check_models() -> Finding:
    from answersift.user.settings import configured_analyzer

    analyzer = configured_analyzer()
    analyzer.warm_up()
    return Finding("ok", f"Version {analyzer.analyze(_SAMPLE)['models']} analysed a sample thread.")


def _check_port(port: int | None) -> Finding:
    from answersift.server import find_daemon

    daemon = find_daemon(port)
    if daemon is None:
        return Finding("note", f"The port is free, but no daemon is running. Start it: {command()}")
    status = daemon.status()
    if status["problems"]:
        return Finding("fail", f"The daemon on {daemon.url} says: {' '.join(status['problems'])}")
    if status["paused"]:
        return Finding("note", f"The daemon on {daemon.url} is paused. Resume it from its page or tray icon.")
    return Finding("ok", f"The daemon is running on {daemon.url}")


def _check_pairing() -> Finding:
    from answersift.server.pairing import paired_browsers
    from answersift.user.extension_files import extension_path

    if browsers := paired_browsers():
        names = ", ".join(browser.name for browser in browsers)
        return Finding("ok", f"{counted(len(browsers), 'browser')} paired: {names}")
    steps = (
        f"Run `{command()}`, load the extension from {extension_path()} and click Pair. "
        f"For Firefox, load the file that `{command('extension-path', '--firefox')}` prints."
    )
    return Finding("note", f"No browser is paired. {steps}")


def _check_desktop() -> Finding:
    from answersift.desktop import missing_requirement

    missing = missing_requirement()
    return Finding("note", missing) if missing else Finding("ok", "The window's libraries load.")


def _check_login() -> Finding:
    from answersift.user import autostart

    for mode in autostart.MODES:
        if autostart.is_enabled(mode):
            return Finding("ok", f"`{command(mode)}` starts at login.")
    return Finding("ok", f"Nothing starts at login. To change that: {command('serve', '--at-login')}")
