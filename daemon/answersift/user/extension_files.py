"""The browser extension's files, and their archive for each browser.

build.py loads this file with nothing installed, so it imports only the standard library.
"""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

_SUFFIXES = {".css", ".html", ".js", ".json", ".png", ".svg"}


def extension_path() -> Path:
    """The folder to load unpacked: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "extension"
    return packaged if packaged.is_dir() else package.parents[1] / "extension"


def manifest_for(browser: str) -> dict[str, Any]:
    """The folder's manifest is for Chromium, which warns about the background key that Firefox needs."""
    manifest: dict[str, Any] = json.loads((extension_path() / "manifest.json").read_bytes())
    if browser == "chromium":
        del manifest["browser_specific_settings"]
    else:
        del manifest["minimum_chrome_version"]
        manifest["background"]["scripts"] = [manifest["background"].pop("service_worker")]
    return manifest


def archive_for(browser: str, *extra_files: Path) -> bytes:
    """The same sources always give the same bytes, so that a reviewer can rebuild and compare."""
    folder = extension_path()
    contents = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.suffix in _SUFFIXES and not path.name.startswith(".")
    }
    contents["manifest.json"] = (json.dumps(manifest_for(browser), indent=2) + "\n").encode()
    contents |= {path.name: path.read_bytes() for path in extra_files}

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
