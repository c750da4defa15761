"""The pywebview window around the local page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import webview
from PySide6.QtCore import QObject, Qt
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest, QWebEnginePage, QWebEngineSettings
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow

from answersift.desktop.application import NAME

_EDITING = QWebEnginePage.WebAction
_CONTEXT_MENU = (_EDITING.Undo, _EDITING.Cut, _EDITING.Copy, _EDITING.Paste, _EDITING.SelectAll)


class Window(QObject):
    """Its profile is private: nothing of the page is written to disk. Use it from the main thread only."""

    def __init__(self, on_created: Callable[[], object], may_close: Callable[[], bool]) -> None:
        super().__init__()
        self._on_created = on_created
        self._may_close = may_close
        self._frame: QMainWindow | None = None
        self._view: QWebEngineView | None = None
        self._loaded = False
        self._unsent_script: str | None = None

    def run(self, url: str) -> None:
        """Open the window, and return once it has closed for good."""
        dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        screen = QApplication.primaryScreen().availableSize()
        window = webview.create_window(
            NAME,
            f"{url}&view=analyse",
            width=min(1180, screen.width()),
            height=min(780, screen.height() - 40),
            min_size=(480, 420),
            background_color="#14181b" if dark else "#f4f6f7",
            text_select=True,
        )
        assert window
        window.events.before_show += lambda: self._adopt(window.native)
        window.events.closing += self._on_closing
        webview.start(gui="qt", private_mode=True)

    def show(self) -> None:
        if self._frame:
            self._frame.setWindowState(self._frame.windowState() & ~Qt.WindowState.WindowMinimized)
            self._frame.show()
            self._frame.raise_()
            self._frame.activateWindow()

    def close(self) -> None:
        if self._frame:
            self._frame.close()

    def sign_in(self, url: str) -> None:
        """Only the address's fragment changes, so the page keeps the user's text."""
        if self._view:
            self._view.page().runJavaScript(f"location.href = {json.dumps(url)}")

    def analyse(self, text: str, html: str) -> None:
        detail = json.dumps({"detail": {"text": text, "html": html}})
        self._unsent_script = f"dispatchEvent(new CustomEvent('answersift-clipboard', {detail}))"
        self._send()

    def _send(self) -> None:
        if self._view and self._loaded and self._unsent_script:
            self._view.page().runJavaScript(self._unsent_script)
            self._unsent_script = None

    def _adopt(self, native: Any) -> None:
        view: QWebEngineView = native.webview
        self._frame, self._view = native, view
        page = native.webview.page()
        # pywebview would now inject its bridge to Python, which the page neither needs nor allows.
        page.loadFinished.disconnect(native.on_load_finished)
        page.loadFinished.connect(self._on_loaded)
        # It would also grant the camera and the microphone. The page needs no permission.
        page.featurePermissionRequested.disconnect(page.onFeaturePermissionRequested)
        page.permissionRequested.connect(lambda permission: permission.deny())
        page.setBackgroundColor(native.background_color)
        # Lets the page write to the clipboard; reading takes a second attribute, which stays off.
        page.settings().setAttribute(QWebEngineSettings.WebAttribute.JavascriptCanAccessClipboard, True)
        page.settings().setAttribute(QWebEngineSettings.WebAttribute.NavigateOnDropEnabled, False)
        page.profile().downloadRequested.connect(self._save)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.addActions([page.action(action) for action in _CONTEXT_MENU])
        view.setFocus()
        self._on_created()

    def _on_loaded(self) -> None:
        self._loaded = True
        self._send()

    def _on_closing(self) -> bool:
        if self._may_close():
            self._frame = self._view = None
            return True
        if self._frame:
            self._frame.hide()
        return False

    def _save(self, download: QWebEngineDownloadRequest) -> None:
        suggestion = Path(download.downloadDirectory(), download.downloadFileName())
        chosen, _ = QFileDialog.getSaveFileName(self._frame, "Save as JSON", str(suggestion), "JSON (*.json)")
        if chosen:
            download.setDownloadDirectory(str(Path(chosen).parent))
            download.setDownloadFileName(Path(chosen).name)
            download.accept()
