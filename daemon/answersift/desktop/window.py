"""The pywebview window around the local page, in a process of its own."""

import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

import webview
from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtWebEngineCore import (
    QWebEngineDownloadRequest,
    QWebEnginePage,
    QWebEngineScript,
    QWebEngineSettings,
)
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QFileDialog, QMainWindow

from answersift.desktop import messages
from answersift.desktop.application import NAME, Application
from answersift.desktop.find_bar import FindBar
from answersift.desktop.zoom import zoom_actions

_OFFLINE_FLAGS = (
    "--disable-background-networking --no-proxy-server "
    '"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
)
_EDITING = QWebEnginePage.WebAction
_CONTEXT_MENU = (_EDITING.Undo, _EDITING.Cut, _EDITING.Copy, _EDITING.Paste, _EDITING.SelectAll)


class Window(QObject):
    """Its profile is private: nothing of the page is written to disk."""

    # From the thread that waits on the tray. None means that the tray has let the window go.
    _ordered = Signal(object)
    _frame: QMainWindow
    _view: QWebEngineView

    def __init__(self) -> None:
        _configure_engine()
        self._application = Application()
        super().__init__()
        self._ending = False
        self._loaded = False
        self._unsent_script: str | None = None
        self._orders = messages.orders()
        self._ordered.connect(self._obey, Qt.ConnectionType.QueuedConnection)
        self._application.quit_requested.connect(lambda: messages.report(messages.QuitRequested()))

    def run(self) -> None:
        """Open the window, and return once the tray has let it go."""
        opening = next(self._orders, None)
        if not isinstance(opening, messages.Open):
            return
        dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        screen = self._application.primaryScreen().availableSize()
        window = webview.create_window(
            NAME,
            "about:blank",
            width=min(1180, screen.width()),
            height=min(780, screen.height() - 40),
            min_size=(480, 420),
            background_color="#14181b" if dark else "#f4f6f7",
            text_select=True,
        )
        assert window
        window.events.before_show += lambda: self._adopt(window.native, opening)
        window.events.closing += self._on_closing
        webview.start(gui="qt", private_mode=True)

    def _adopt(self, native: Any, opening: messages.Open) -> None:
        self._frame, self._view = native, native.webview
        self._confine(native)
        self._view.page().setBackgroundColor(native.background_color)
        self._view.page().profile().downloadRequested.connect(self._save)
        self._view.loadFinished.connect(self._on_loaded)
        self._view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._view.addActions([self._view.pageAction(action) for action in _CONTEXT_MENU])
        find_bar = FindBar(self._view)
        self._frame.addToolBar(Qt.ToolBarArea.BottomToolBarArea, find_bar)
        find_bar.hide()
        self._view.addActions([find_bar.open, *zoom_actions(self._view)])
        self._restore(opening.state)
        self._view.setUrl(QUrl(f"{opening.url}&view=analyse"))
        self._view.setFocus()
        # pywebview has just taken Ctrl+C for itself.
        self._application.quit_on_signals()
        threading.Thread(target=self._listen, name="orders", daemon=True).start()

    @staticmethod
    def _confine(native: Any) -> None:
        page = native.webview.page()
        # pywebview would inject its bridge to Python, which the page neither needs nor allows.
        page.loadFinished.disconnect(native.on_load_finished)
        # It would also grant the camera and the microphone. The page needs no permission.
        page.featurePermissionRequested.disconnect(page.onFeaturePermissionRequested)
        page.permissionRequested.connect(lambda permission: permission.deny())
        # Lets the page write to the clipboard; reading takes a second attribute, which stays off.
        page.settings().setAttribute(QWebEngineSettings.WebAttribute.JavascriptCanAccessClipboard, True)
        page.settings().setAttribute(QWebEngineSettings.WebAttribute.NavigateOnDropEnabled, False)

    def _restore(self, state: messages.WindowState) -> None:
        self._frame.restoreGeometry(state.geometry)
        self._view.setZoomFactor(state.zoom)
        self._storage = state.storage
        script = QWebEngineScript()
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
        script.setSourceCode(
            'if (location.protocol === "http:" && !localStorage.length) '
            f"Object.assign(localStorage, JSON.parse({json.dumps(state.storage)}))"
        )
        self._view.page().scripts().insert(script)

    def _listen(self) -> None:
        for order in self._orders:
            self._ordered.emit(order)
        self._ordered.emit(None)

    def _obey(self, order: messages.Order | None) -> None:
        match order:
            case messages.Show():
                self._frame.setWindowState(self._frame.windowState() & ~Qt.WindowState.WindowMinimized)
                self._frame.show()
                self._frame.raise_()
                self._frame.activateWindow()
            case messages.SignIn(url):
                # Only the address's fragment changes, so the page keeps the user's text.
                self._view.page().runJavaScript(f"location.href = {json.dumps(url)}")
            case messages.Analyse(text, html):
                detail = json.dumps({"detail": {"text": text, "html": html}})
                self._unsent_script = f"dispatchEvent(new CustomEvent('answersift-clipboard', {detail}))"
                self._send_script()
            case None:
                self._ending = True
                self._frame.close()

    def _on_loaded(self) -> None:
        self._loaded = self._view.url().scheme() == "http"
        self._send_script()

    def _send_script(self) -> None:
        if self._loaded and self._unsent_script:
            self._view.page().runJavaScript(self._unsent_script)
            self._unsent_script = None

    def _on_closing(self) -> bool:
        if self._application.isSavingSession():
            self._application.quit_requested.emit()
        if self._ending or self._application.isSavingSession():
            return True
        geometry = bytes(self._frame.saveGeometry().data())
        self._frame.hide()
        self._view.page().runJavaScript(
            "JSON.stringify({...localStorage})", 0, lambda storage: self._report_closed(geometry, storage)
        )
        return False

    def _report_closed(self, geometry: bytes, storage: str | None) -> None:
        # It may have been opened again while the page answered.
        if self._ending or self._frame.isVisible():
            return
        state = messages.WindowState(geometry, self._view.zoomFactor(), storage or self._storage)
        clipboard = self._application.clipboard()
        is_ours = self._application.platformName() == "xcb" and clipboard.ownsClipboard()
        messages.report(messages.Closed(state, clipboard.text() if is_ours else None))

    def _save(self, download: QWebEngineDownloadRequest) -> None:
        suggestion = Path(download.downloadDirectory(), download.downloadFileName())
        chosen, _ = QFileDialog.getSaveFileName(self._frame, "Save as JSON", str(suggestion), "JSON (*.json)")
        if chosen:
            download.setDownloadDirectory(str(Path(chosen).parent))
            download.setDownloadFileName(Path(chosen).name)
            download.accept()


def _configure_engine() -> None:
    os.environ["QT_API"] = "pyside6"
    flags = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = f"{flags} {_OFFLINE_FLAGS}".strip()
    if sys.platform == "linux" and os.geteuid() == 0:
        # Chromium cannot start its sandbox for root. The window shows only our own page.
        os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
