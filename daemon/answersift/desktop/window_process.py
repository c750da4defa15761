"""The tray's hold on the window.

A browser engine never gives its memory back, so the window has a process that ends when it is closed.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, QTimer, Signal
from PySide6.QtWidgets import QApplication

from answersift.desktop import WITHOUT_WINDOW, messages
from answersift.user.installation import launch_arguments

# Lets the page hand its last keystrokes to the daemon, and makes a change of mind instant.
LINGER_MS = 3_000
EXIT_MS = 5_000


class WindowProcess(QObject):
    closed = Signal()
    quit_requested = Signal()
    failed = Signal(str)

    def __init__(self, page_url: Callable[[], str]) -> None:
        super().__init__()
        self._page_url = page_url
        self._state = messages.WindowState()
        self._process: QProcess | None = None
        self._lingering = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._lingering.timeout.connect(self._let_go)

    def show(self) -> None:
        """Raises AnswerSiftError where the daemon gives no address."""
        self._lingering.stop()
        if self._process:
            self._send(messages.Show())
        else:
            self._start(self._page_url())

    def analyse(self, text: str, html: str) -> None:
        self.show()
        self._send(messages.Analyse(text, html))

    def sign_in_again(self) -> None:
        if self._process:
            self._send(messages.SignIn(self._page_url()))

    def end(self) -> None:
        self._let_go()
        for process in self.findChildren(QProcess):
            if not process.waitForFinished(EXIT_MS):
                process.kill()

    def _start(self, url: str) -> None:
        process = self._process = QProcess(self)
        process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        process.readyReadStandardOutput.connect(self._read_reports)
        process.errorOccurred.connect(self._on_lost)
        process.finished.connect(self._on_lost)
        process.finished.connect(process.deleteLater)
        program, *arguments = launch_arguments("window")
        process.start(program, arguments)
        self._send(messages.Open(url, self._state))

    def _send(self, order: messages.Order) -> None:
        if self._process:
            self._process.write(messages.encode(order))

    def _let_go(self) -> None:
        process, self._process = self._process, None
        if process:
            process.closeWriteChannel()

    def _read_reports(self) -> None:
        while self._process and self._process.canReadLine():
            match messages.decode_report(bytes(self._process.readLine().data())):
                case messages.Closed(state, copied):
                    self._state = state
                    if copied:
                        QApplication.clipboard().setText(copied)
                    self._lingering.start()
                    self.closed.emit()
                case messages.QuitRequested():
                    self._let_go()
                    self.quit_requested.emit()
                case messages.Failed(message):
                    self._let_go()
                    self.failed.emit(message)

    def _on_lost(self) -> None:
        if self.sender() is self._process:
            self._process = None
            self.failed.emit(f"The window ended unexpectedly. Open it again, {WITHOUT_WINDOW}")
