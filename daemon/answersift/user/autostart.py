"""Start at login, for this user: an XDG autostart entry, a launch agent or a Run key."""

import importlib
import os
import plistlib
import re
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, get_args

from answersift.formats.errors import AnswerSiftError
from answersift.user.home import home_folder, write_atomically

Mode = Literal["serve", "desktop"]
MODES: tuple[Mode, ...] = get_args(Mode)


def is_enabled(mode: Mode) -> bool:
    return _entry(mode).is_active()


def enable(mode: Mode, port: int | None = None) -> None:
    """Start `answersift MODE` at login. The other mode, which would want the same port, stops doing so."""
    with _explained():
        _entry(mode).write(_command(mode, port))
        for other in MODES:
            if other != mode:
                _entry(other).remove()


def disable() -> None:
    with _explained():
        for mode in MODES:
            _entry(mode).remove()


def _command(mode: Mode, port: int | None) -> list[str]:
    if getattr(sys, "frozen", False):
        command = [sys.executable]
    else:
        # pythonw opens no console. -P keeps the login folder's files from shadowing our modules.
        python = Path(sys.executable).with_name("pythonw.exe") if sys.platform == "win32" else sys.executable
        command = [str(python), "-P", "-m", "answersift"]
    if os.environ.get("ANSWERSIFT_HOME"):
        # A login does not see the variables of the shell that asked for it.
        command += ["--home", str(home_folder().resolve())]
    command.append(mode)
    if port is not None:
        command += ["--port", str(port)]
    return [*command, "--hidden"] if mode == "desktop" else command


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AnswerSiftError(f"Start at login could not be changed: {error}") from None


class _Entry(ABC):
    @abstractmethod
    def is_active(self) -> bool: ...

    @abstractmethod
    def write(self, command: list[str]) -> None: ...

    @abstractmethod
    def remove(self) -> None: ...


class _FileEntry(_Entry):
    def __init__(self, path: Path) -> None:
        self._path = path

    @abstractmethod
    def _text(self, command: list[str]) -> str: ...

    def is_active(self) -> bool:
        return os.access(self._path, os.R_OK)

    def write(self, command: list[str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, self._text(command))

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)


class _XdgEntry(_FileEntry):
    # A desktop's own settings switch an entry off by adding one of these lines.
    _SWITCHED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)

    def is_active(self) -> bool:
        return super().is_active() and not self._SWITCHED_OFF.search(self._path.read_bytes())

    def _text(self, command: list[str]) -> str:
        # The format escapes twice: each argument, and then the whole line as a string value.
        arguments = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"' for argument in command)
        line = " ".join(arguments).replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
        return f"[Desktop Entry]\nType=Application\nName=AnswerSift\nExec={line}\nTerminal=false\n"


class _LaunchAgent(_FileEntry):
    def _text(self, command: list[str]) -> str:
        # Without Interactive, launchd throttles the analysis as background work.
        agent = {"Label": self._path.stem, "RunAtLoad": True, "ProcessType": "Interactive"}
        return plistlib.dumps({**agent, "ProgramArguments": command}).decode()


class _RunKeyEntry(_Entry):
    _KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

    def __init__(self, name: str) -> None:
        self._name = name
        self._registry = importlib.import_module("winreg")

    def _open(self) -> Any:
        return self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, self._KEY)

    def is_active(self) -> bool:
        with suppress(OSError), self._open() as key:
            return bool(self._registry.QueryValueEx(key, self._name))
        return False

    def write(self, command: list[str]) -> None:
        with self._open() as key:
            self._registry.SetValueEx(
                key, self._name, 0, self._registry.REG_SZ, subprocess.list2cmdline(command)
            )

    def remove(self) -> None:
        with suppress(FileNotFoundError), self._open() as key:
            self._registry.DeleteValue(key, self._name)


def _entry(mode: Mode) -> _Entry:
    if sys.platform == "win32":
        return _RunKeyEntry(f"AnswerSift {mode}")
    if sys.platform == "darwin":
        return _LaunchAgent(Path.home() / "Library" / "LaunchAgents" / f"org.answersift.{mode}.plist")
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return _XdgEntry(folder / "autostart" / f"answersift-{mode}.desktop")
