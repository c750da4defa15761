"""The tray app: the daemon's own page in a window. Qt loads only when it is needed."""

import importlib
import os
import sys

from answersift.formats.errors import AnswerSiftError
from answersift.server import find_daemon

__all__ = ["missing_requirement", "run"]

WITHOUT_WINDOW = "or run `answersift` to use the same page in your browser."


def missing_requirement() -> str | None:
    """One line that says why no window can open and what to do, or None where one can."""
    try:
        for module in ("webview", "PySide6.QtWebEngineWidgets"):
            importlib.import_module(module)
    except ModuleNotFoundError:
        return f'The window needs the desktop extra: pip install "answersift[desktop]", {WITHOUT_WINDOW}'
    except ImportError as error:
        return f"The window needs a system library ({error}). Install it, {WITHOUT_WINDOW}"
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("darwin", "win32") and not any(map(os.environ.get, displays)):
        return "There is no display for a window. Run `answersift serve` for the daemon alone."
    return None


def run(port: int | None = None, *, hidden: bool = False) -> None:
    """Show the tray icon and, unless `hidden`, the window; return after Quit.

    Where the app already runs, its window is raised instead. Raises AnswerSiftError.
    """
    if missing := missing_requirement():
        raise AnswerSiftError(missing)
    try:
        _raise_or_start(port, hidden=hidden)
    except AnswerSiftError as error:
        # The built app starts from a double click, with no terminal to print to.
        if getattr(sys, "frozen", False):
            from answersift.desktop.application import show_failure

            show_failure(error)
        raise


def _raise_or_start(port: int | None, *, hidden: bool) -> None:
    running = find_daemon(port)
    if running and running.raise_window():
        return

    from answersift.desktop.app import DesktopApp

    DesktopApp(port).run(hidden=hidden)
