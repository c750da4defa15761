"""The desktop app on a virtual screen. Input goes through X; Playwright only reads the page."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.desktop.screen import TRAY_HEIGHT
from tests.support.browsers import TIMEOUT_MS
from tests.support.daemon import NO_BROWSER, PATIENCE, DaemonProcess, free_port, send, wait_for

DESKTOP = [sys.executable, "-m", "answersift", "desktop"]
# Qt takes two clicks that are closer together for one double click.
DOUBLE_CLICK_SECONDS = 0.5


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def launch(screen, home, command=DESKTOP, port=None, variables=None):
    with sync_playwright() as playwright:
        app = App(screen, home, port or free_port(), playwright, variables or {})
        # In a session of its own, by which its browser engine's processes can be found.
        with subprocess.Popen(command, env=app.variables, cwd=home, start_new_session=True) as app.process:
            try:
                yield app
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(app.process.pid, signal.SIGKILL)


class App:
    def __init__(self, screen, home, port, playwright, variables):
        self.screen = screen
        self.process = None
        # Never started: it only calls the daemon that the app hosts.
        self.daemon = DaemonProcess(home, port)
        self._playwright = playwright
        self._inspector = free_port()
        self._page_of_process = {}
        self.variables = screen.variables | {
            "ANSWERSIFT_HOME": str(home),
            "BROWSER": NO_BROWSER,
            "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{self._inspector}",
            **variables,
        }
        (home / "settings.toml").write_text(f"port = {port}\n")

    def window(self):
        """The window's id, while it can be seen."""
        return self.find("^AnswerSift$")

    def find(self, title):
        """The window has a process of its own, and the screen holds no other application."""
        return next(iter(self.screen.find("--name", title)), None)

    def wait_for(self, condition, what):
        def met():
            assert self.process.poll() is None, f"The app exited before {what}"
            return condition()

        return wait_for(met, what)

    def wait_until_in_front(self):
        self.wait_for(lambda: self.screen.xdotool("getactivewindow") == self.window(), "the window")

    @property
    def page(self):
        """That of the window which is open now."""
        process = self.screen.xdotool("getwindowpid", self.wait_for(self.window, "the window"))
        if process not in self._page_of_process:
            self._page_of_process[process] = self._attach()
        return self._page_of_process[process]

    def _attach(self):
        self.wait_until_in_front()
        # Playwright hangs if it attaches while the page is still on its way.
        self.wait_for(self._has_page, "the page")
        address = f"http://127.0.0.1:{self._inspector}"
        engine = self._playwright.chromium.connect_over_cdp(address, no_defaults=True, timeout=TIMEOUT_MS)
        (page,) = engine.contexts[0].pages
        page.set_default_timeout(TIMEOUT_MS)
        page.wait_for_selector("#state[data-tone=on]")
        return page

    def paste(self, text):
        self.page.wait_for_selector("#text:focus")
        self.screen.copy(text)
        self.screen.press("ctrl+v")

    def click(self, selector, zoom=1):
        self.page.wait_for_selector(selector)
        box = self.page.locator(selector).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.screen.click(self.window(), x * zoom, y * zoom)

    def answer_dialog(self, title, path):
        self.wait_for(lambda: self.screen.xdotool("getactivewindow") == self.find(title), "the dialog")
        self.screen.press("ctrl+a")
        self.screen.xdotool("type", path)
        self.screen.press("Return")
        self.wait_until_in_front()

    def close_window(self):
        self.wait_until_in_front()
        self.screen.press("alt+F4")
        wait_for(lambda: not self.window(), "the window to close")

    def wait_until_only_the_tray_runs(self):
        self.wait_for(lambda: self.processes() == [self.process.pid], "the window's processes to end")

    def click_icon(self, button=1):
        icon = self.wait_for(self._icon, "the tray icon")
        time.sleep(DOUBLE_CLICK_SECONDS)
        self.screen.click(icon, 8, 8, button)

    def choose(self, item):
        """Choose from the tray's menu, where each item's key is its first letter."""
        self.click_icon(button=3)
        self.wait_for(self._menu, "the menu")
        self.screen.press(item[0].lower())
        wait_for(lambda: not self._menu(), "the menu to close")

    def assert_ends_cleanly(self):
        assert self.process.wait(PATIENCE) == 0
        wait_for(lambda: not self.processes(), "every process of the app to end")

    def processes(self):
        found = []
        for status in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session, *_ = status.read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found.append(int(status.parent.name))
        return found

    def _has_page(self):
        pages = send(self._inspector, "GET", "/json").json if is_listening(self._inspector) else []
        return any(page["url"].endswith("#analyse") for page in pages)

    def _untitled_windows(self):
        return self.screen.find("--pid", str(self.process.pid))

    def _is_tall(self, window):
        return self.screen.height(window) > TRAY_HEIGHT

    def _icon(self):
        return next((w for w in self._untitled_windows() if not self._is_tall(w)), None)

    def _menu(self):
        return any(map(self._is_tall, self._untitled_windows()))
