"""Files by which a desktop starts a program, for the login entries and the applications menu."""

import contextlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from answersift.formats.errors import AnswerSiftError
from answersift.user.home import write_atomically


class Launcher(ABC):
    @abstractmethod
    def is_active(self) -> bool: ...

    @abstractmethod
    def write(self, command: list[str]) -> None: ...

    @abstractmethod
    def remove(self) -> None: ...


class FileLauncher(Launcher):
    def __init__(self, path: Path) -> None:
        self._path = path

    def is_active(self) -> bool:
        return os.access(self._path, os.R_OK)

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)

    def _save(self, text: str) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, text)


class XdgEntry(FileLauncher):
    """A freedesktop.org desktop entry, with `keys` beyond those that every one of ours has."""

    # A desktop's own settings switch an entry off by adding one of these lines.
    _SWITCHED_OFF = re.compile(
        rb"^((Hidden|NoDisplay) *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE
    )

    def __init__(self, path: Path, **keys: str) -> None:
        super().__init__(path)
        self._keys = keys

    def is_active(self) -> bool:
        return super().is_active() and not self._SWITCHED_OFF.search(self._path.read_bytes())

    def write(self, command: list[str]) -> None:
        # The format escapes twice: each argument, and then the whole line as a string value.
        arguments = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"' for argument in command)
        line = " ".join(arguments).replace("%", "%%")
        keys = {"Type": "Application", "Name": "AnswerSift", "Exec": line, "Terminal": "false", **self._keys}
        lines = (f"{key}={value}".replace("\\", "\\\\").replace("\n", "\\n") for key, value in keys.items())
        self._save("\n".join(["[Desktop Entry]", *lines, ""]))


@contextlib.contextmanager
def changing(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AnswerSiftError(f"{what} could not be changed: {error}") from None
