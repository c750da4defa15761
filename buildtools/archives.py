"""The extension as each browser's store wants it."""

import sys
from pathlib import Path

from buildtools.shell import ROOT

# Nothing is installed yet when build.py runs.
sys.path.append(str(ROOT / "daemon"))

from answersift.user.extension_files import archive_for, manifest_for

EXTENSION = ROOT / "extension"
BROWSERS = ("chromium", "firefox")


def write_archive(browser: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"answersift-{manifest_for(browser)['version']}-{browser}.zip"
    target.write_bytes(archive_for(browser, ROOT / "LICENSE"))
    return target
