"""Lets the page and the desktop window wait for news without polling."""

import threading
import time
from collections.abc import Callable

WAIT_SECONDS = 120
# A window counts as present for this long between one wait and its next.
RETURN_SECONDS = 5
# Each waiter holds one of the server's threads.
MAX_WAITERS = 8


class Changes:
    def __init__(self) -> None:
        self.revision = 0
        self.raised = 0
        self._condition = threading.Condition()
        self._waiters: list[Callable[[], bool]] = []
        self._window_left: Callable[[], bool] = lambda: True
        self._closed = False

    def announce(self) -> None:
        with self._condition:
            self.revision += 1
            self._condition.notify_all()

    def raise_window(self) -> bool:
        """Tell the window to show itself. False where there is none."""
        with self._condition:
            if self._window_left():
                return False
            self.raised += 1
            self.announce()
            return True

    def wait(self, after: int, has_left: Callable[[], bool], *, window: bool) -> bool:
        """Block until the revision is no longer `after`. False, at once, when too many are waiting."""
        with self._condition:
            if window:
                self._window_left = has_left
            elif sum(not left() for left in self._waiters) >= MAX_WAITERS:
                return False
            self._waiters.append(has_left)
            # Frees the threads of pages that have been closed or reloaded.
            self._condition.notify_all()
            self._condition.wait_for(
                lambda: self.revision != after or self._closed or has_left(), WAIT_SECONDS
            )
            self._waiters.remove(has_left)
            if self._window_left is has_left and not has_left():
                expected_back = time.monotonic() + RETURN_SECONDS
                self._window_left = lambda: time.monotonic() > expected_back
            return True

    def close(self) -> None:
        with self._condition:
            self._closed = True
            self._condition.notify_all()
