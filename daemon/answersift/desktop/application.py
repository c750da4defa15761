"""Qt's application object, set up so that it quits when the system asks."""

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
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from answersift.desktop import WITHOUT_WINDOW
from answersift.user.applications_menu import DESKTOP_FILE_NAME
from answersift.user.extension_files import extension_path

NAME = "AnswerSift"


class Application(QApplication):
    # Logging out, the Dock's Quit, Ctrl+C or SIGTERM: none of them may be taken for closing to the tray.
    quit_requested = Signal()
    # A click on the Dock icon.
    reopen_requested = Signal()

    def __init__(self) -> None:
        qInstallMessageHandler(_explain_failure_to_start)
        super().__init__([NAME])
        qInstallMessageHandler(None)
        self.setQuitOnLastWindowClosed(False)
        self.setDesktopFileName(DESKTOP_FILE_NAME)
        self.setWindowIcon(load_icon())
        self._state = self.applicationState()
        self.applicationStateChanged.connect(self._on_state_changed)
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

    def _on_state_changed(self, state: Qt.ApplicationState) -> None:
        # Qt passes macOS's request to reopen on as the activation of an application that is already active.
        if state == self._state == Qt.ApplicationState.ApplicationActive:
            self.reopen_requested.emit()
        self._state = state


def load_icon(*, paused: bool = False) -> QIcon:
    icon = QIcon()
    for path in (extension_path() / "icons").glob("icon-off-*.png" if paused else "icon-[0-9]*.png"):
        icon.addFile(str(path))
    return icon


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
