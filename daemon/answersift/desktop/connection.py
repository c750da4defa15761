"""The app's daemon: the one already running, or else one of its own."""

import threading

from PySide6.QtCore import QObject, Signal

from answersift.server import Client, Daemon, find_daemon


class Connection(QObject):
    """Its signals come from the thread that waits on the daemon; Qt delivers them on the main one."""

    paused_changed = Signal(bool)
    raise_requested = Signal()
    lost = Signal()

    def __init__(self, port: int | None) -> None:
        super().__init__()
        self._hosted: Daemon | None = None
        self.client = self._find_or_host(port)

    def watch(self) -> None:
        threading.Thread(target=self._watch, name="watch", daemon=True).start()

    def take_over(self) -> None:
        """The daemon that we used has stopped, so find its successor or become it."""
        self.client = self._find_or_host(self.client.port)
        self.watch()

    def close(self) -> None:
        """Stops the daemon only if it is ours."""
        self.blockSignals(True)
        if self._hosted:
            self._hosted.stop()

    def _find_or_host(self, port: int | None) -> Client:
        if client := find_daemon(port):
            return client
        self._hosted = Daemon(port)
        self._hosted.start()
        return self._hosted.client

    def _watch(self) -> None:
        self.client.watch(
            lambda status: self.paused_changed.emit(status["paused"]), self.raise_requested.emit
        )
        self.lost.emit()
