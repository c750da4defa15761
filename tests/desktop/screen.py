"""A virtual X desktop, used through its keyboard, mouse and clipboard."""

import os
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.daemon import PATIENCE, wait_for

PROGRAMS = ("Xvfb", "openbox", "trayer", "xclip", "xdotool")
needs_screen = pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason=f"Needs {', '.join(PROGRAMS)}")

TRAY_HEIGHT = 32
_TRAY = f"trayer --edge top --align left --widthtype pixel --width 100 --height {TRAY_HEIGHT}"


@contextmanager
def running(command, **options):
    """A program that is ended on leaving the block."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def open_screen(folder, *, tray):
    """`folder` stands in for the user's own, so that no test touches the real login entries."""
    with ExitStack() as programs:
        server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x860x24", "-nolisten", "tcp", "-noreset"]
        number = programs.enter_context(running(server, stdout=subprocess.PIPE)).stdout.readline()
        screen = Screen(f":{int(number)}", folder)
        # Openbox announces itself early, and can miss a window that opens before it is ready.
        ready = Path(folder, "ready")
        manager = ["openbox", "--startup", shlex.join(["touch", str(ready)])]
        programs.enter_context(running(manager, env=screen.variables))
        wait_for(ready.exists, "the window manager")
        if tray:
            programs.enter_context(running(_TRAY.split(), env=screen.variables))
            wait_for(lambda: screen.find("--name", "^panel$"), "the tray")
        yield screen


class Screen:
    def __init__(self, display, folder):
        self.variables = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "DISPLAY": display,
            # On the developer's own bus, the icon would go to their real tray.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }

    def xdotool(self, *arguments):
        return self._output_of("xdotool", *map(str, arguments)).strip()

    def find(self, *criteria):
        """The ids of the visible windows that match."""
        return self.xdotool("search", "--onlyvisible", *criteria).split()

    def height(self, window):
        """0 for a window that has just gone."""
        return int(self.xdotool("getwindowgeometry", window).rpartition("x")[2] or 0)

    def click(self, window, x, y, button=1):
        self.xdotool("mousemove", "--window", window, round(x), round(y), "click", button)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def copy(self, text):
        # xclip stays in the background until another program takes the clipboard or the screen closes.
        subprocess.run(
            ["xclip", "-selection", "clipboard"],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=self.variables,
            check=True,
        )
        wait_for(lambda: self.clipboard() == text, "the clipboard")

    def clipboard(self):
        return self._output_of("xclip", "-selection", "clipboard", "-out")

    def _output_of(self, *command):
        return subprocess.run(
            command, env=self.variables, capture_output=True, encoding="utf-8", timeout=PATIENCE
        ).stdout
