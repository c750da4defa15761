"""The browsers that the user has approved, and those waiting for approval."""

import datetime
import secrets
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from answersift.user.home import SaveError, damaged, home_folder, read_stored, refuse_newer, write_atomically

FORMAT_VERSION = 1
REQUEST_SECONDS = 300
MAX_PENDING = 5


class Browser(Struct, frozen=True):
    id: str
    name: str
    secret: str
    paired: str


class _Versioned(Struct):
    version: int


class _File(_Versioned):
    browsers: list[Browser]


@dataclass(frozen=True)
class Request:
    id: str
    name: str
    secret: str
    code: str
    expires: float


def pairings_path() -> Path:
    return home_folder() / "browsers.json"


def paired_browsers() -> list[Browser]:
    """The stored pairings. Raises StoredFileError for a damaged or newer file."""
    path = pairings_path()
    text = read_stored(path)
    if text is None:
        return []
    try:
        refuse_newer(path, msgspec.json.decode(text, type=_Versioned).version, FORMAT_VERSION)
        return msgspec.json.decode(text, type=_File).browsers
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(path, error) from None


def _save(browsers: list[Browser]) -> None:
    document = msgspec.json.format(msgspec.json.encode(_File(FORMAT_VERSION, browsers)))
    write_atomically(pairings_path(), document.decode() + "\n")


class Pairings:
    """Reads the file on every use, so that a revocation holds for every daemon that shares it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._requests: list[Request] = []
        # Approved where the home folder is read-only; they last as long as this run.
        self.unsaved: list[Browser] = []

    def browsers(self) -> list[Browser]:
        return paired_browsers() + self.unsaved

    def pending(self) -> list[Request]:
        with self._lock:
            self._requests = [request for request in self._requests if time.monotonic() < request.expires]
            return list(self._requests)

    def find(self, client: str) -> Browser | Request | None:
        with self._lock:
            known: list[Browser | Request] = [*self.browsers(), *self.pending()]
        return next((entry for entry in known if entry.id == client), None)

    def ask(self, name: str, secret: str) -> Request | None:
        """File a request for approval. None when too many are waiting."""
        code = f"{secrets.randbelow(10_000):04}"
        request = Request(secrets.token_hex(8), name, secret, code, time.monotonic() + REQUEST_SECONDS)
        with self._lock:
            if len(self.pending()) >= MAX_PENDING:
                return None
            self._requests.append(request)
        return request

    def approve(self, client: str) -> bool:
        """Whether the browser is paired now."""
        with self._lock:
            request = self.find(client)
            if not isinstance(request, Request):
                return request is not None
            now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
            browser = Browser(request.id, request.name, request.secret, now)
            try:
                _save([*paired_browsers(), browser])
            except SaveError:
                self.unsaved.append(browser)
            self._requests = [other for other in self._requests if other is not request]
            return True

    def remove(self, client: str) -> bool:
        """Deny a request or revoke a pairing. False where there is neither."""
        with self._lock:
            entry = self.find(client)
            if isinstance(entry, Browser) and entry not in self.unsaved:
                _save([browser for browser in paired_browsers() if browser.id != client])
            self._requests = [request for request in self._requests if request.id != client]
            self.unsaved = [browser for browser in self.unsaved if browser.id != client]
            return entry is not None
