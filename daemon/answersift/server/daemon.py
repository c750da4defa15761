"""Hosting the daemon, in the foreground or beside a window."""

import contextlib
import errno
import gc
import os
import signal
import socket
import sys
import threading

from answersift.formats.errors import AnswerSiftError
from answersift.server.app import create_app
from answersift.server.client import OTHER_PORT, Client, PortError, find_daemon
from answersift.server.logs import log, start_logging, stop_logging
from answersift.server.memory import released_after, share_heaps
from answersift.server.protocol import HOST
from answersift.server.service import Service
from answersift.server.transport import HttpServer
from answersift.user.firefox_copy import refresh_firefox_copy
from answersift.user.home import SaveError, create_atomically, load_token, new_secret
from answersift.user.installation import command
from answersift.user.settings import TEMPLATE, load_settings, settings_path

# Each time a small request needs the interpreter, it waits this long for a huge one to let go.
SWITCH_SECONDS = 0.001
# At the usual 700, every long thread would set off a search of all cached posts for cycles.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


class Daemon:
    """Takes the port at once: `None` for the settings' port, 0 for any free one.

    Raises PortError or StoredFileError. Call `serve_forever`, or `start` and later `stop`.
    """

    def __init__(self, port: int | None = None) -> None:
        settings = load_settings()
        self.warnings: list[str] = []
        try:
            token = load_token()
        except SaveError as error:
            token = new_secret()
            self.warnings.append(f"{error} Until then, scripts and a second launch cannot sign in.")
        with contextlib.suppress(SaveError):
            create_atomically(settings_path(), TEMPLATE)
        listener = _listen(settings.port if port is None else port)
        refresh_firefox_copy()
        self.port: int = listener.getsockname()[1]
        self.client = Client(self.port, token)
        self.url = self.client.url
        self._service = Service(self.port, token, self.warnings)
        share_heaps()
        self._server = HttpServer(create_app(self._service), listener)
        self._log = start_logging()
        self._serving = threading.Thread(target=self._server.run, name="http", daemon=True)
        self._loading = threading.Thread(target=self._load_models, name="warm-up")
        self._failure: Exception | None = None
        self._finished = threading.Event()
        self._stopping = threading.Lock()

    def page_url(self) -> str:
        """An address that signs in to the local page, once."""
        return self._service.page_url()

    def open_page(self) -> None:
        """Open the local page in the user's browser, without waiting for it."""
        self._service.open_page()

    def start(self) -> None:
        """Serve in the background. If the models cannot load, the status says why."""
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        log.info("AnswerSift %s is listening on %s", self._service.version, self.url)
        self._serving.start()
        self._loading.start()

    def serve_forever(self) -> None:
        """Serve until Ctrl+C or SIGTERM. Raises AnswerSiftError if the models cannot load."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self.start()
            # A wait with no time-out would miss Ctrl+C on Windows, and a signal given to another thread.
            while not self._finished.wait(1):
                pass
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        if not self._stopping.acquire(blocking=False):
            return
        self._service.changes.close()
        self._server.shut_down()
        if self._serving.ident is None:
            self._server.run()
        else:
            self._serving.join()
        # A signal can cut `start` short. Python refuses some imports once the main thread has ended.
        if self._loading.is_alive():
            self._loading.join()
        self._service.sessions.withdraw_tickets()
        log.info("Stopped")
        stop_logging(self._log)
        self._finished.set()

    def _load_models(self) -> None:
        try:
            with released_after():
                self._service.analyzer.get()
        except Exception as error:
            log.error("The models did not load: %s", error, exc_info=not isinstance(error, AnswerSiftError))
            self._failure = error
            self._finished.set()
        else:
            for problem in self._service.analyzer.problems:
                log.warning(problem)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise PortError(f"{port} is not a port; use a number from 1 to 65535.")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE and find_daemon(port):
            raise PortError(
                f"AnswerSift is already running on port {port}. Run `{command()}` to open its page."
            ) from None
        cause = os.strerror(error.errno) if error.errno else error
        raise PortError(f"Cannot listen on port {port}: {cause}. {OTHER_PORT}") from None
