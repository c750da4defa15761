"""A real daemon in a process of its own, and pairing a loaded extension with it."""

import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

PATIENCE = 120
EXTENSION_ORIGIN = {"Origin": "chrome-extension://" + "a" * 32}
# Keeps the daemon from opening a real browser.
NO_BROWSER = "true"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Needs signals, file modes or a shell")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return value


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def send(port, method, path, body=None, headers=None):
    """Bytes go as they are and anything else as JSON. A header set to None is left out."""
    if body is not None and not isinstance(body, bytes):
        body = json.dumps(body).encode()
    headers = {name: value for name, value in (headers or {}).items() if value is not None}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())


class DaemonProcess:
    """`answersift serve`. It can be stopped and started again on the same port and home."""

    def __init__(self, home, port=None, env=None, launcher=()):
        self.home = Path(home)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "ANSWERSIFT_HOME": str(home), "BROWSER": NO_BROWSER, **(env or {})}
        self.command = [*launcher, sys.executable, "-m", "answersift", "serve", "--port", str(self.port)]
        self.process = None
        self.output = ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._printed = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 (stop closes it)
        self.process = subprocess.Popen(
            self.command, env=self.env, stdin=subprocess.DEVNULL, stdout=self._printed, stderr=self._printed
        )
        try:
            wait_for(self._answers, "the daemon to listen")
        except BaseException:
            self.stop()
            raise
        return self

    def _answers(self):
        if self.process.poll() is not None:
            self.stop()
            raise AssertionError(f"The daemon exited:\n{self.output}")
        try:
            return send(self.port, "GET", "/v1/health").status == 200
        except OSError:
            return False

    def stop(self):
        """Afterwards `output` holds what it printed."""
        if self.process and not self._printed.closed:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()
            with self._printed:
                self._printed.seek(0)
                self.output += self._printed.read()

    @property
    def token(self):
        return (self.home / "token").read_text().strip()

    def request(self, method, path, body=None, headers=None):
        """A request with the owner's token, unless `headers` replaces it."""
        return send(
            self.port, method, path, body, {"Authorization": f"Bearer {self.token}", **(headers or {})}
        )

    def analyze(self, thread):
        response = self.request("POST", "/v1/analyze", thread)
        assert response.status == 200, response.body
        return response.json

    def status(self):
        return self.request("GET", "/v1/status").json

    def page_url(self):
        return self.request("POST", "/v1/tickets").json["url"]

    def ask_to_pair(self, name="Chromium on Linux", secret=None):
        """File a pairing request as an extension would, and return its id."""
        body = {"name": name, "secret": secret or secrets.token_hex(32)}
        response = send(self.port, "POST", "/v1/browsers", body, EXTENSION_ORIGIN)
        assert response.status == 200, response.body
        return response.json["id"]

    def approve(self, code):
        """Approve the request that shows this code, and return the browser's id."""
        browser = next(pending["id"] for pending in self.status()["pending"] if pending["code"] == code)
        assert self.request("PUT", f"/v1/browsers/{browser}").status == 200
        return browser


def pair_chromium(context, daemon):
    """Pair through the options page of a Playwright context. Returns the browser's id."""
    from tests.support.browsers import extension_url

    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(extension_url(context, "options/options.html"))
    page.fill("#port", str(daemon.port))
    page.press("#port", "Enter")
    page.click(f"#connection[data-port='{daemon.port}'] #pair")
    browser = daemon.approve(page.locator("#code").inner_text())
    page.wait_for_selector("#connection[data-state=connected]")
    page.close()
    return browser


def pair_firefox(driver, daemon, origin):
    """The same with Selenium, in the current tab; `origin` is "moz-extension://UUID"."""
    from selenium.webdriver.common.keys import Keys

    def find(selector):
        return wait_for(lambda: driver.find_elements("css selector", selector), selector)[0]

    tab = driver.current_window_handle
    # The tab that the extension opens on installation must not take the foreground later.
    wait_for(
        lambda: len(driver.window_handles) > 1 or driver.current_url.startswith(origin), "the options tab"
    )
    driver.switch_to.window(tab)
    driver.get(f"{origin}/options/options.html")
    port = find("#port:enabled")
    port.clear()
    port.send_keys(str(daemon.port), Keys.ENTER)
    find(f"#connection[data-port='{daemon.port}'] #pair").click()
    browser = daemon.approve(find("#code").text)
    find("#connection[data-state=connected]")
    return browser
