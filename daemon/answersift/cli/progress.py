"""A progress bar on standard error, for input that takes a while."""

import sys
import time
from functools import cached_property
from typing import TYPE_CHECKING

from answersift.cli.terminal import counted

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    """Drawn only on a terminal, and only from the second thread on."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._drawn_at: float | None = None

    @cached_property
    def _bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        # Rich's redirection would send the results to standard error.
        bar = Progress(
            console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
        )
        bar.add_task("", total=None)
        return bar

    def show(self, share_read: float | None, threads: int) -> None:
        """Show how much of the input has been read. A pipe has no length, so there only the count moves."""
        now = time.monotonic()
        drawn_lately = self._drawn_at is not None and now - self._drawn_at < _SECONDS_BETWEEN_DRAWS
        if threads < 2 or drawn_lately or not self._on_terminal:
            return
        task = self._bar.task_ids[0]
        if share_read is not None:
            self._bar.update(task, completed=share_read, total=1)
        self._bar.update(task, description=counted(threads, "thread"), refresh=True)
        self._bar.start()
        self._drawn_at = now

    def clear(self) -> None:
        """Make room for other output, until the next `show`."""
        if self._drawn_at is not None:
            self._bar.stop()
            self._drawn_at = None
