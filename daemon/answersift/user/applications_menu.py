"""The tray app's entry among this user's applications: a desktop entry, a shortcut or a small bundle."""

import contextlib
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from answersift.formats.errors import AnswerSiftError
from answersift.user.extension_files import extension_path
from answersift.user.home import create_atomically, home_folder
from answersift.user.installation import is_built_app, launch_arguments
from answersift.user.launchers import FileLauncher, Launcher, XdgEntry, changing

DESKTOP_FILE_NAME = "answersift"


def is_listed() -> bool:
    return _entry().is_active()


def set_listed(wanted: bool, port: int | None = None) -> None:
    with changing("The applications menu"):
        create_atomically(_decided_path(), "")
        if wanted:
            _entry().write(launch_arguments("desktop", port))
        else:
            _entry().remove()


def list_on_first_start() -> None:
    """Only once, so that an entry which the user removes stays away. The app runs without it too."""
    is_own_entry = sys.platform == "darwin" and is_built_app()
    with contextlib.suppress(AnswerSiftError, OSError):
        if not (is_own_entry or _decided_path().exists() or is_listed()):
            set_listed(True)


def _decided_path() -> Path:
    return home_folder() / "menu-entry-decided"


class _Shortcut(FileLauncher):
    # The values travel as variables, so that PowerShell never reads a path as code.
    _SCRIPT = (
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_PATH); "
        "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS; $link.Save()"
    )

    def write(self, command: list[str]) -> None:
        values = {
            "LINK_PATH": str(self._path),
            "LINK_TARGET": command[0],
            "LINK_ARGUMENTS": subprocess.list2cmdline(command[1:]),
        }
        result = subprocess.run(
            ["powershell", "-NoProfile", "-NonInteractive", "-Command", self._SCRIPT],
            env=os.environ | values,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if result.returncode:
            raise OSError(f"PowerShell could not write {self._path}")


class _Bundle(FileLauncher):
    """Finder and Spotlight take any folder of this shape for an application."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "Contents" / "MacOS" / "launch")
        self._folder = folder

    def write(self, command: list[str]) -> None:
        self._save(f"#!/bin/sh\nexec {shlex.join(command)}\n")
        self._path.chmod(0o700)
        about = {
            "CFBundleExecutable": self._path.name,
            "CFBundleIdentifier": "org.answersift.launcher",
            "CFBundlePackageType": "APPL",
        }
        (self._folder / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))

    def remove(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(self._folder)


def _entry() -> Launcher:
    if sys.platform == "win32":
        return _Shortcut(Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/AnswerSift.lnk"))
    if sys.platform == "darwin":
        # Not AnswerSift.app, which may be the built app itself.
        return _Bundle(Path.home() / "Applications" / "Open AnswerSift.app")
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return XdgEntry(
        folder / "applications" / f"{DESKTOP_FILE_NAME}.desktop",
        Comment="Find the answer in a forum thread",
        # Menus leave the entry out once the program is gone.
        TryExec=launch_arguments("desktop")[0],
        Icon=str(extension_path() / "icons" / "icon-128.png"),
        Categories="Network;",
        StartupWMClass="AnswerSift",
    )
