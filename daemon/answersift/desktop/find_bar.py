"""Find in the page, as a browser has it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWebEngineCore import QWebEngineFindTextResult, QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QLabel, QLineEdit, QToolBar

_FORWARD = QWebEnginePage.FindFlag(0)
_BACKWARD = QWebEnginePage.FindFlag.FindBackward


class FindBar(QToolBar):
    def __init__(self, view: QWebEngineView) -> None:
        super().__init__("Find")
        self._view = view
        self.setMovable(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.open = QAction("Find…", view)
        self.open.setShortcut(QKeySequence.StandardKey.Find)
        self.open.triggered.connect(self._open)
        self._words = QLineEdit(placeholderText="Find in the page", clearButtonEnabled=True)
        self._words.setAccessibleName("Find in the page")
        self._words.textChanged.connect(lambda: self._find(_FORWARD))
        self.addWidget(self._words)
        self._count = QLabel(margin=6)
        self.addWidget(self._count)
        self.addAction("Previous", lambda: self._find(_BACKWARD)).setShortcuts(
            QKeySequence.StandardKey.FindPrevious
        )
        self.addAction("Next", lambda: self._find(_FORWARD)).setShortcuts(QKeySequence.StandardKey.FindNext)
        self.addAction("Close", self._close)
        view.page().findTextFinished.connect(self._show_count)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._find(_BACKWARD if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _FORWARD)
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        if self.isHidden():
            self.show()
            self._find(_FORWARD)
        self._words.setFocus()
        self._words.selectAll()

    def _close(self) -> None:
        self.hide()
        self._view.findText("")
        self._view.setFocus()

    def _find(self, direction: QWebEnginePage.FindFlag) -> None:
        self._view.findText(self._words.text(), direction)

    def _show_count(self, result: QWebEngineFindTextResult) -> None:
        total = result.numberOfMatches()
        nothing = "Not found" if self._words.text() else ""
        self._count.setText(f"{result.activeMatch()} of {total}" if total else nothing)
