"""Joins the tray, the window and the daemon."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import QObject, Qt, QTimer

from answersift.desktop.application import Application, show_failure
from answersift.desktop.connection import Connection
from answersift.desktop.tray import Tray
from answersift.desktop.window_process import WindowProcess
from answersift.formats.errors import AnswerSiftError
from answersift.user import applications_menu, autostart

# At login we may start before the panel that holds the tray.
TRAY_WAIT_MS = 8_000
# Leaves the port to a daemon that is only restarting.
TAKE_OVER_MS = 2_000


class DesktopApp(QObject):
    def __init__(self, port: int | None) -> None:
        self._application = Application()
        super().__init__()
        self._port = port
        self._failure: AnswerSiftError | None = None
        self._connection = Connection(port)
        self._window = WindowProcess(lambda: self._connection.client.page_url())
        self._tray = Tray()
        self._application.quit_requested.connect(self._quit, Qt.ConnectionType.QueuedConnection)
        self._application.reopen_requested.connect(self._open)
        self._connection.paused_changed.connect(self._tray.show_paused)
        self._connection.raise_requested.connect(self._open)
        self._connection.lost.connect(self._on_daemon_lost)
        self._window.closed.connect(self._quit_unless_in_tray)
        self._window.quit_requested.connect(self._quit)
        self._window.failed.connect(self._on_window_failed)
        self._tray.open.triggered.connect(self._open)
        self._tray.analyse_clipboard.triggered.connect(self._analyse_clipboard)
        self._tray.pause.triggered.connect(self._pause)
        self._tray.at_login.triggered.connect(self._start_at_login)
        self._tray.in_menu.triggered.connect(self._list_in_menu)
        self._tray.quit.triggered.connect(self._quit)
        self._tray.menu.aboutToShow.connect(self._read_entries)

    def run(self, *, hidden: bool) -> None:
        try:
            self._connection.watch()
            self._tray.show()
            if hidden:
                QTimer.singleShot(TRAY_WAIT_MS, self._open_unless_in_tray)
            else:
                self._window.show()
            applications_menu.list_on_first_start()
            self._read_entries()
            self._application.exec()
        finally:
            self._tray.hide()
            self._window.end()
            self._connection.close()
        if self._failure:
            raise self._failure

    def _open(self) -> None:
        with _failure_shown():
            self._window.show()

    def _open_unless_in_tray(self) -> None:
        if not Tray.isSystemTrayAvailable():
            self._open()

    def _quit(self) -> None:
        self._application.exit()

    def _quit_unless_in_tray(self) -> None:
        if not Tray.isSystemTrayAvailable():
            self._quit()

    def _on_window_failed(self, message: str) -> None:
        if Tray.isSystemTrayAvailable():
            show_failure(AnswerSiftError(message))
        else:
            self._failure = AnswerSiftError(message)
            self._quit()

    def _analyse_clipboard(self) -> None:
        copied = self._application.clipboard().mimeData()
        with _failure_shown():
            self._window.analyse(copied.text() if copied else "", copied.html() if copied else "")

    def _pause(self, paused: bool) -> None:
        with _failure_shown():
            self._connection.client.set_paused(paused)

    def _start_at_login(self, wanted: bool) -> None:
        with _failure_shown():
            if wanted:
                autostart.enable("desktop", self._port)
            else:
                autostart.disable()
        self._read_entries()

    def _list_in_menu(self, wanted: bool) -> None:
        with _failure_shown():
            applications_menu.set_listed(wanted, self._port)
        self._read_entries()

    def _read_entries(self) -> None:
        self._tray.at_login.setChecked(autostart.is_enabled("desktop"))
        self._tray.in_menu.setChecked(applications_menu.is_listed())

    def _on_daemon_lost(self) -> None:
        QTimer.singleShot(TAKE_OVER_MS, self._take_over)

    def _take_over(self) -> None:
        with _failure_shown():
            self._connection.take_over()
            self._window.sign_in_again()


@contextlib.contextmanager
def _failure_shown() -> Iterator[None]:
    try:
        yield
    except AnswerSiftError as error:
        show_failure(error)
