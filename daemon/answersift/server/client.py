"""Our own commands' side of the connection. It never sends the token, and ignores proxy variables."""

import contextlib
import http.client
import json
from collections.abc import Callable
from typing import Any

from answersift.formats.errors import AnswerSiftError
from answersift.server import protocol
from answersift.server.browser import open_in_browser
from answersift.user.home import new_secret, read_token
from answersift.user.settings import load_settings

GREETING_SECONDS = 5
ANSWER_SECONDS = 300
OTHER_PORT = "Choose another port with --port or in the settings, and in the extension's options."


class PortError(AnswerSiftError):
    """The port is not held by this user's daemon, or cannot be had for it."""


class NotRunningError(PortError):
    """Nothing listens on the port."""


class Client:
    """Each call first has the daemon prove that it holds the token. Safe to share between threads."""

    def __init__(self, port: int, token: str) -> None:
        self.port = port
        self.url = f"http://{protocol.HOST}:{port}"
        self._token = token

    def status(self) -> dict[str, Any]:
        return dict(self.request("GET", "/v1/status"))

    def set_paused(self, paused: bool) -> None:
        self.request("PUT", "/v1/pause", {"paused": paused})

    def page_url(self) -> str:
        """An address that signs in to the local page, once."""
        return str(self.request("POST", "/v1/tickets")["url"])

    def open_page(self) -> bool:
        """Open the local page, signed in. False where there is no browser."""
        return open_in_browser(self.page_url())

    def raise_window(self) -> bool:
        """Ask the desktop window to show itself. False where there is none."""
        return bool(self.request("POST", "/v1/window")["raised"])

    def watch(self, on_status: Callable[[dict[str, Any]], object], on_raise: Callable[[], object]) -> None:
        """Act as the desktop window, blocking until the daemon goes away."""
        with contextlib.suppress(AnswerSiftError):
            status = self.status()
            on_status(status)
            while True:
                before = status
                status = self.request("GET", f"/v1/status?window=1&after={before['revision']}")
                if status != before:
                    on_status(status)
                if status["raised"] > before["raised"]:
                    on_raise()

    def request(self, method: str, path: str, body: object = None) -> Any:
        """Call the API and return its JSON. Raises AnswerSiftError with the daemon's message."""
        with contextlib.closing(self._connect()) as connection:
            headers = {"Authorization": f"Bearer {self._greet(connection)}"}
            try:
                connection.sock.settimeout(ANSWER_SECONDS)
                connection.request(method, path, None if body is None else json.dumps(body), headers)
                response = connection.getresponse()
                answer = json.load(response)
            except (OSError, http.client.HTTPException):
                raise NotRunningError(f"AnswerSift on port {self.port} stopped answering.") from None
        if response.status >= 400:
            raise AnswerSiftError(answer["error"])
        return answer

    def verify(self) -> None:
        """Raises PortError unless this user's daemon is on the port."""
        with contextlib.closing(self._connect()) as connection:
            self._greet(connection)

    def _connect(self) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection(protocol.HOST, self.port, timeout=GREETING_SECONDS)
        # The request must travel on the very connection that was proved.
        connection.auto_open = 0
        try:
            connection.connect()
        except OSError:
            raise NotRunningError(f"AnswerSift is not running on port {self.port}.") from None
        return connection

    def _greet(self, connection: http.client.HTTPConnection) -> str:
        """Check the daemon's proof, and return the credential to present."""
        stranger = PortError(f"Another program is using port {self.port}. {OTHER_PORT}")
        nonce = new_secret()
        try:
            connection.request("POST", "/v1/proof", json.dumps({"client": protocol.OWNER, "nonce": nonce}))
            response = connection.getresponse()
            api = response.getheader(protocol.API_HEADER)
            if api is None:
                raise stranger
            if api != str(protocol.API_VERSION):
                raise PortError(
                    f"Another version of AnswerSift is running on port {self.port}. Quit it first."
                )
            answer = json.loads(response.read(4096))
            run = str(answer["run"])
            expected = protocol.proof(self._token, self.port, run, nonce)
            proved = protocol.same_secret(str(answer["proof"]), expected)
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError, RecursionError):
            raise stranger from None
        if not proved or connection.sock is None:
            raise PortError(
                f"The program on port {self.port} calls itself AnswerSift but does not hold your token; "
                f"it may be another user's. {OTHER_PORT}"
            )
        return protocol.credential(protocol.OWNER, self._token, self.port, run)


def find_daemon(port: int | None = None) -> Client | None:
    """This user's daemon on the port, or None where nothing listens. Raises PortError for anything else."""
    client = Client(load_settings().port if port is None else port, read_token() or new_secret())
    try:
        client.verify()
    except NotRunningError:
        return None
    return client
