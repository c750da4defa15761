"""Signing in to the local page: a single-use ticket in its address buys a session for this run."""

import collections
import threading
import time

from answersift.server.protocol import same_secret
from answersift.user.home import new_secret

TICKET_SECONDS = 300
MAX_KEPT = 100


class Sessions:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tickets: collections.deque[tuple[str, float]] = collections.deque(maxlen=MAX_KEPT)
        self._sessions: collections.deque[str] = collections.deque(maxlen=MAX_KEPT)

    def issue_ticket(self) -> str:
        ticket = new_secret()
        with self._lock:
            self._tickets.append((ticket, time.monotonic() + TICKET_SECONDS))
        return ticket

    def redeem(self, ticket: str) -> str | None:
        """A new session, or None for a ticket that is unknown, used or too old."""
        with self._lock:
            for issued, expires in self._tickets:
                if same_secret(issued, ticket) and time.monotonic() < expires:
                    self._tickets.remove((issued, expires))
                    self._sessions.append(new_secret())
                    return self._sessions[-1]
        return None

    def __contains__(self, session: str) -> bool:
        with self._lock:
            return any(same_secret(known, session) for known in self._sessions)
