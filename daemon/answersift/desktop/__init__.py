"""The tray app: the daemon's own page in a window. Qt loads only when it is needed."""

import importlib
import importlib.util
import os
import sys

from answersift.formats.errors import AnswerSiftError
from answersift.server import find_daemon
from answersift.user.installation import command, how_to_get, is_built_app

__all__ = ["missing_requirement", "run", "run_window"]

WITHOUT_WINDOW = f"or run `{command()}` to use the same page in your browser."
_TRAY_MODULE = "PySide6.QtWidgets"
_WINDOW_MODULES = ("webview", "PySide6.QtWebEngineWidgets")


def missing_requirement(*, load_engine: bool = True) -> str | None:
    """One line that says why no window can open and what to do, or None where one can.

    The tray does not load the browser engine, whose memory it could never give back.
    """
    no_extra = f"The window needs the desktop extra: {how_to_get('desktop')}, {WITHOUT_WINDOW}"
    try:
        for module in (_TRAY_MODULE, *(_WINDOW_MODULES if load_engine else ())):
            importlib.import_module(module)
    except ModuleNotFoundError:
        return no_extra
    except ImportError as error:
        return f"The window needs a system library ({error}). Install it, {WITHOUT_WINDOW}"
    if not all(map(importlib.util.find_spec, _WINDOW_MODULES)):
        return no_extra
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("darwin", "win32") and not any(map(os.environ.get, displays)):
        return f"There is no display for a window. Run `{command('serve')}` for the daemon alone."
    return None


def run(port: int | None = None, *, hidden: bool = False) -> None:
    """Show the tray icon and, unless `hidden`, the window; return after Quit.

    Where the app already runs, its window is raised instead. Raises AnswerSiftError.
    """
    if missing := missing_requirement(load_engine=False):
        raise AnswerSiftError(missing)
    try:
        _raise_or_start(port, hidden=hidden)
    except AnswerSiftError as error:
        # The built app starts from a double click, with no terminal to print to.
        if is_built_app():
            from answersift.desktop.application import show_failure

            show_failure(error)
        raise


def run_window() -> None:
    """Be the window's process, which the tray starts and directs."""
    from answersift.desktop.messages import Failed, report

    if missing := missing_requirement():
        report(Failed(missing))
        return

    from answersift.desktop.window import Window

    Window().run()


def _raise_or_start(port: int | None, *, hidden: bool) -> None:
    running = find_daemon(port)
    if running and running.raise_window():
        return

    from answersift.desktop.app import DesktopApp

    DesktopApp(port).run(hidden=hidden)
