"""The user's copy of the extension for Firefox. It is one archive, so that it is replaced in one step."""

import contextlib
from pathlib import Path

from answersift.user.extension_files import archive_for
from answersift.user.home import SaveError, home_folder, write_atomically

_NAME = "answersift-firefox.zip"


def write_firefox_copy() -> Path:
    path, archive = home_folder() / _NAME, archive_for("firefox")
    # A current copy is left alone, since Firefox may have it open.
    with contextlib.suppress(OSError):
        if path.read_bytes() == archive:
            return path
    write_atomically(path, archive)
    return path


def refresh_firefox_copy() -> None:
    """Firefox users load the same file after every restart, so it has to follow upgrades."""
    with contextlib.suppress(OSError, SaveError):
        if (home_folder() / _NAME).exists():
            write_firefox_copy()
