"""Joins the tray, the window and the daemon."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer

from answersift.desktop.application import Application, show_failure
from answersift.desktop.connection import Connection
from answersift.desktop.tray import Tray, load_icon
from answersift.desktop.window import Window
from answersift.formats.errors import AnswerSiftError
from answersift.user import autostart

# At login we may start before the panel that holds the tray.
TRAY_WAIT_MS = 8_000
# Leaves the port to a daemon that is only restarting.
TAKE_OVER_MS = 2_000


class DesktopApp(QObject):
    def __init__(self, port: int | None) -> None:
        self._application = Application()
        super().__init__()
        self._port = port
        self._quitting = False
        self._in_tray = QEventLoop()
        self._connection = Connection(port)
        self._window = Window(self._on_window_created, self._may_close)
        self._tray = Tray()
        self._application.setWindowIcon(load_icon())
        self._application.quit_requested.connect(self._quit, Qt.ConnectionType.QueuedConnection)
        self._connection.paused_changed.connect(self._tray.show_paused)
        self._connection.raise_requested.connect(self._open)
        self._connection.lost.connect(self._on_daemon_lost)
        self._tray.open.triggered.connect(self._open)
        self._tray.analyse_clipboard.triggered.connect(self._analyse_clipboard)
        self._tray.pause.triggered.connect(self._pause)
        self._tray.at_login.triggered.connect(self._start_at_login)
        self._tray.quit.triggered.connect(self._quit)
        self._tray.menu.aboutToShow.connect(self._read_login_entry)

    def run(self, *, hidden: bool) -> None:
        try:
            self._connection.watch()
            self._read_login_entry()
            self._tray.show()
            if hidden:
                # The browser engine is most of the app's memory, so it starts with the first Open.
                QTimer.singleShot(TRAY_WAIT_MS, self._open_unless_in_tray)
                self._in_tray.exec()
            if not self._quitting:
                self._window.run(self._connection.client.page_url())
        finally:
            self._tray.hide()
            self._connection.close()

    def _open(self) -> None:
        self._in_tray.quit()
        self._window.show()

    def _open_unless_in_tray(self) -> None:
        if not Tray.isSystemTrayAvailable():
            self._open()

    def _on_window_created(self) -> None:
        # pywebview has just taken Ctrl+C for itself.
        self._application.quit_on_signals()

    def _may_close(self) -> bool:
        return self._quitting or self._application.isSavingSession() or not Tray.isSystemTrayAvailable()

    def _quit(self) -> None:
        self._quitting = True
        self._in_tray.quit()
        self._window.close()

    def _analyse_clipboard(self) -> None:
        copied = self._application.clipboard().mimeData()
        self._window.analyse(copied.text() if copied else "", copied.html() if copied else "")
        self._open()

    def _pause(self, paused: bool) -> None:
        with _failure_shown():
            self._connection.client.set_paused(paused)

    def _start_at_login(self, wanted: bool) -> None:
        with _failure_shown():
            if wanted:
                autostart.enable("desktop", self._port)
            else:
                autostart.disable()
        self._read_login_entry()

    def _read_login_entry(self) -> None:
        self._tray.at_login.setChecked(autostart.is_enabled("desktop"))

    def _on_daemon_lost(self) -> None:
        QTimer.singleShot(TAKE_OVER_MS, self._take_over)

    def _take_over(self) -> None:
        with _failure_shown():
            self._connection.take_over()
            self._window.sign_in(self._connection.client.page_url())


@contextlib.contextmanager
def _failure_shown() -> Iterator[None]:
    try:
        yield
    except AnswerSiftError as error:
        show_failure(error)
