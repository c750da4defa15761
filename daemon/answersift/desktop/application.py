"""Qt's application object, set up so that it stays offline and quits when the system asks."""

import os
import signal
import socket
import sys

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSocketNotifier,
    Qt,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication, QMessageBox

from answersift.desktop import WITHOUT_WINDOW

NAME = "AnswerSift"
_OFFLINE_FLAGS = (
    "--disable-background-networking --no-proxy-server "
    '"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
)


class Application(QApplication):
    # Logging out, the Dock's Quit, Ctrl+C or SIGTERM: none of them may be taken for closing to the tray.
    quit_requested = Signal()

    def __init__(self) -> None:
        os.environ["QT_API"] = "pyside6"
        flags = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
        os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = f"{flags} {_OFFLINE_FLAGS}".strip()
        if sys.platform == "linux" and os.geteuid() == 0:
            # Chromium cannot start its sandbox for root. The window shows only our own page.
            os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
        qInstallMessageHandler(_explain_failure_to_start)
        super().__init__([NAME])
        qInstallMessageHandler(None)
        self.setQuitOnLastWindowClosed(False)
        # Python runs signal handlers only between its own instructions, so a signal must wake it up.
        self._wake_up, self._woken = socket.socketpair()
        self._wake_up.setblocking(False)
        signal.set_wakeup_fd(self._wake_up.fileno())
        notifier = QSocketNotifier(self._woken.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: self._woken.recv(64))
        self.quit_on_signals()

    def quit_on_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.quit_requested.emit())

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Quit:
            return super().event(event)
        self.quit_requested.emit()
        return True


def show_failure(error: Exception) -> None:
    """Say it in a message box, and wait until that is closed."""
    if not QApplication.instance():
        QApplication([NAME])
    box = QMessageBox(QMessageBox.Icon.Warning, NAME, str(error))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def _explain_failure_to_start(kind: QtMsgType, _context: QMessageLogContext, _message: str) -> None:
    """Qt would abort as soon as this returns, with no exception to catch."""
    if kind == QtMsgType.QtFatalMsg:
        print(
            "Error: Qt cannot open the display. Check DISPLAY and that libxcb-cursor0 is installed, "
            + WITHOUT_WINDOW,
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)
