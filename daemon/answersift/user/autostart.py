"""Start at login, for this user: an XDG autostart entry, a launch agent or a Run key."""

import importlib
import os
import plistlib
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

from answersift.user.installation import launch_arguments
from answersift.user.launchers import FileLauncher, Launcher, XdgEntry, changing

Mode = Literal["serve", "desktop"]
MODES: tuple[Mode, ...] = get_args(Mode)


def is_enabled(mode: Mode) -> bool:
    return _entry(mode).is_active()


def enable(mode: Mode, port: int | None = None) -> None:
    """Start `answersift MODE` at login. The other mode, which would want the same port, stops doing so."""
    with changing("Start at login"):
        _entry(mode).write([*launch_arguments(mode, port), *(["--hidden"] if mode == "desktop" else [])])
        for other in MODES:
            if other != mode:
                _entry(other).remove()


def disable() -> None:
    with changing("Start at login"):
        for mode in MODES:
            _entry(mode).remove()


class _LaunchAgent(FileLauncher):
    def write(self, command: list[str]) -> None:
        # Without Interactive, launchd throttles the analysis as background work.
        agent = {"Label": self._path.stem, "RunAtLoad": True, "ProcessType": "Interactive"}
        self._save(plistlib.dumps({**agent, "ProgramArguments": command}).decode())


class _RunKeyEntry(Launcher):
    _RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
    # Task Manager leaves the entry alone, and switches it off here, by an odd first byte.
    _APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"

    def __init__(self, name: str) -> None:
        self._name = name
        self._registry = importlib.import_module("winreg")

    def is_active(self) -> bool:
        switch = self._read(self._APPROVED)
        return bool(self._read(self._RUN)) and not (switch and switch[0] % 2)

    def write(self, command: list[str]) -> None:
        with self._open(self._RUN) as key:
            self._registry.SetValueEx(
                key, self._name, 0, self._registry.REG_SZ, subprocess.list2cmdline(command)
            )
        self._delete(self._APPROVED)

    def remove(self) -> None:
        self._delete(self._RUN)
        self._delete(self._APPROVED)

    def _open(self, path: str) -> Any:
        return self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, path)

    def _read(self, path: str) -> Any:
        with suppress(OSError), self._open(path) as key:
            return self._registry.QueryValueEx(key, self._name)[0]
        return None

    def _delete(self, path: str) -> None:
        with suppress(FileNotFoundError), self._open(path) as key:
            self._registry.DeleteValue(key, self._name)


def _entry(mode: Mode) -> Launcher:
    if sys.platform == "win32":
        return _RunKeyEntry(f"AnswerSift {mode}")
    if sys.platform == "darwin":
        return _LaunchAgent(Path.home() / "Library" / "LaunchAgents" / f"org.answersift.{mode}.plist")
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return XdgEntry(folder / "autostart" / f"answersift-{mode}.desktop")
