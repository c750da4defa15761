"""The state of one run of the daemon, shared by its routes."""

import contextlib
import enum
import importlib.metadata
import threading
from collections.abc import Callable, Iterator

from werkzeug.exceptions import TooManyRequests

from answersift.server import protocol
from answersift.server.browser import open_in_browser
from answersift.server.changes import Changes
from answersift.server.live_analyzer import LiveAnalyzer
from answersift.server.messages import Status
from answersift.server.pairing import Browser, Pairings, pairings_path
from answersift.server.sessions import Sessions
from answersift.user.extension_files import extension_path
from answersift.user.home import StoredFileError, home_folder, new_secret

LARGE_REQUEST_BYTES = 256 * 2**10
LARGE_AT_ONCE = 2
LARGE_ADMITTED = 32
CHECK_SECONDS = 0.2


class Caller(enum.IntEnum):
    """Who is calling; each may do all that the ones before it may."""

    ANYONE = 0
    BROWSER = 1
    OWNER = 2


class Service:
    def __init__(self, port: int, token: str, warnings: list[str]) -> None:
        self.port = port
        self.url = f"http://{protocol.HOST}:{port}"
        self.token = token
        self.run = new_secret()
        self.version = importlib.metadata.version("answersift")
        self.extension = extension_path()
        self.paused = False
        self.changes = Changes()
        self.sessions = Sessions()
        self.pairings = Pairings()
        self.analyzer = LiveAnalyzer(self.changes.announce)
        self._warnings = warnings
        self._large_admitted = threading.Semaphore(LARGE_ADMITTED)
        self._large_running = threading.Semaphore(LARGE_AT_ONCE)

    def identify(self, bearer: str) -> Caller:
        client, signed, _ = bearer.partition(".")
        if not signed:
            known = protocol.same_secret(bearer, self.token) or bearer in self.sessions
            return Caller.OWNER if known else Caller.ANYONE
        if client == protocol.OWNER:
            caller, secret = Caller.OWNER, self.token
        elif isinstance(browser := self.pairings.find(client), Browser):
            caller, secret = Caller.BROWSER, browser.secret
        else:
            return Caller.ANYONE
        expected = protocol.credential(client, secret, self.port, self.run)
        return caller if protocol.same_secret(bearer, expected) else Caller.ANYONE

    def page_url(self) -> str:
        return protocol.sign_in_url(self.url, self.sessions.issue_ticket())

    def open_page(self) -> None:
        # Some browsers do not return until they are closed.
        threading.Thread(target=open_in_browser, args=[self.page_url()], daemon=True).start()

    @contextlib.contextmanager
    def turn_for(self, size: int, checkpoint: Callable[[], None]) -> Iterator[None]:
        """Large requests queue among themselves, which bounds memory and keeps threads for small ones."""
        if size < LARGE_REQUEST_BYTES:
            yield
            return
        if not self._large_admitted.acquire(blocking=False):
            raise TooManyRequests(f"{LARGE_ADMITTED} large requests are already waiting. Try again shortly.")
        try:
            # A request that is abandoned while it waits gives up its place.
            while not self._large_running.acquire(timeout=CHECK_SECONDS):
                checkpoint()
            try:
                checkpoint()
                yield
            finally:
                self._large_running.release()
        finally:
            self._large_admitted.release()

    def status(self) -> Status:
        # Read first: a change during the rest then shows up at the caller's next wait.
        revision = self.changes.revision
        problems = self._warnings + self.analyzer.problems
        if self.pairings.unsaved:
            problems.append(f"Cannot write {pairings_path()}, so new pairings last until AnswerSift quits.")
        try:
            browsers = self.pairings.browsers()
        except StoredFileError as error:
            browsers = []
            problems.append(str(error))
        return {
            "revision": revision,
            "raised": self.changes.raised,
            "version": self.version,
            "port": self.port,
            "paused": self.paused,
            "ready": self.analyzer.ready,
            "problems": problems,
            "home": str(home_folder()),
            "extension_path": str(self.extension),
            "pending": [{"id": r.id, "name": r.name, "code": r.code} for r in self.pairings.pending()],
            "browsers": [{"id": b.id, "name": b.name, "paired": b.paired} for b in browsers],
        }
