"""Signing in to the local page: a single-use ticket in its address buys a session for this run."""

import collections
import threading
import time

from answersift.server.browser import remove_redirect
from answersift.server.protocol import same_secret
from answersift.user.home import new_secret

TICKET_SECONDS = 300
MAX_KEPT = 100


class Sessions:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._expiry_of_ticket: dict[str, float] = {}
        self._sessions: collections.deque[str] = collections.deque(maxlen=MAX_KEPT)

    def issue_ticket(self) -> str:
        ticket = new_secret()
        with self._lock:
            self._expiry_of_ticket[ticket] = time.monotonic() + TICKET_SECONDS
            if len(self._expiry_of_ticket) > MAX_KEPT:
                self._withdraw(next(iter(self._expiry_of_ticket)))
        return ticket

    def redeem(self, ticket: str) -> str | None:
        """A new session, or None for a ticket that is unknown, used or too old."""
        with self._lock:
            for issued, expires in self._expiry_of_ticket.items():
                if same_secret(issued, ticket) and time.monotonic() < expires:
                    self._withdraw(issued)
                    self._sessions.append(new_secret())
                    return self._sessions[-1]
        return None

    def withdraw_tickets(self) -> None:
        with self._lock:
            for ticket in list(self._expiry_of_ticket):
                self._withdraw(ticket)

    def __contains__(self, session: str) -> bool:
        with self._lock:
            return any(same_secret(known, session) for known in self._sessions)

    def _withdraw(self, ticket: str) -> None:
        del self._expiry_of_ticket[ticket]
        remove_redirect(ticket)
