"""The desktop app on a machine that lacks a tray, a display or a library."""

import os
import subprocess
import sys

import pytest

from tests.desktop.app import DESKTOP, is_listening, launch
from tests.desktop.screen import needs_screen, open_screen
from tests.support.daemon import PATIENCE, free_port
from tests.support.local_page import THREAD, expect_analysed

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")


def refusal(**variables):
    """The one line that the app prints as it gives up."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in displays} | variables
    command = [*DESKTOP, "--port", str(free_port())]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


@needs_screen
def test_without_a_tray_even_a_hidden_start_is_a_plain_window(tmp_path, home):
    with open_screen(tmp_path, tray=False) as screen, launch(screen, home, [*DESKTOP, "--hidden"]) as app:
        app.paste(THREAD)
        expect_analysed(app.page)
        app.close_window()
        app.assert_ends_cleanly()
        assert not is_listening(app.daemon.port)


@only_linux
def test_without_a_display_the_daemon_is_suggested():
    assert "`python build.py run serve`" in refusal()


@only_linux
def test_a_display_that_does_not_open_is_named():
    assert "cannot open the display" in refusal(DISPLAY="not a display")


@pytest.mark.parametrize(
    ("failure", "advice"),
    [
        ("ModuleNotFoundError('PySide6')", "`python build.py run desktop`"),
        ("ImportError('libEGL.so.1: cannot open shared object file')", "system library (libEGL.so.1"),
    ],
)
def test_a_missing_library_is_named(tmp_path, failure, advice):
    (tmp_path / "PySide6.py").write_text(f"raise {failure}")
    assert advice in refusal(PYTHONPATH=str(tmp_path))


@only_linux
def test_a_library_that_only_the_window_needs_is_named(tmp_path):
    (tmp_path / "webview.py").write_text("raise ImportError('libnss3.so: cannot open shared object file')")
    offscreen = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "qt.*=false"}
    assert "system library (libnss3.so" in refusal(PYTHONPATH=str(tmp_path), **offscreen)


DOCK = """
from PySide6.QtCore import Qt
from answersift.desktop.application import Application

application = Application()
application.reopen_requested.connect(lambda: print("reopen"))
for name in ("Inactive", "Active", "Inactive", "Active", "Active"):
    print(name)
    application.applicationStateChanged.emit(Qt.ApplicationState["Application" + name])
"""


def test_only_what_qt_sends_for_a_click_on_the_dock_icon_reopens():
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    printed = subprocess.check_output([sys.executable, "-c", DOCK], env=environment, text=True).split()
    assert printed == ["Inactive", "Active", "Inactive", "Active", "Active", "reopen"]
