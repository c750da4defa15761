"""The tray icon and its menu."""

import sys

from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from answersift.desktop.application import NAME, load_icon


class Tray(QSystemTrayIcon):
    """Where the desktop has no tray yet, as early in a login, Qt adds the icon once one appears."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = QMenu()
        self.open = self.menu.addAction("&Open")
        self.analyse_clipboard = self.menu.addAction("&Analyse clipboard")
        self.menu.addSeparator()
        self.pause = self.menu.addAction("&Pause")
        self.at_login = self.menu.addAction("&Start at login")
        self.in_menu = self.menu.addAction("&In the applications menu")
        self.menu.addSeparator()
        self.quit = self.menu.addAction("&Quit")
        self.pause.setCheckable(True)
        self.at_login.setCheckable(True)
        self.in_menu.setCheckable(True)
        self.setContextMenu(self.menu)
        self.activated.connect(self._on_click)
        self.show_paused(False)

    def show_paused(self, paused: bool) -> None:
        self.pause.setChecked(paused)
        self.setIcon(load_icon(paused=paused))
        self.setToolTip(f"{NAME} (paused)" if paused else NAME)

    def _on_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS any click opens the menu.
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self.open.trigger()
