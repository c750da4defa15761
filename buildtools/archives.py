"""The extension as each browser's store wants it."""

import json
import zipfile
from pathlib import Path
from typing import Any

from buildtools.shell import ROOT

EXTENSION = ROOT / "extension"
BROWSERS = ("chromium", "firefox")


def store_manifest(browser: str) -> dict[str, Any]:
    """The folder's manifest is for Chromium, which warns about the background key that Firefox needs."""
    manifest: dict[str, Any] = json.loads((EXTENSION / "manifest.json").read_bytes())
    if browser == "chromium":
        del manifest["browser_specific_settings"]
    else:
        del manifest["minimum_chrome_version"]
        manifest["background"]["scripts"] = [manifest["background"].pop("service_worker")]
    return manifest


def write_archive(browser: str, folder: Path) -> Path:
    """The same sources always give the same bytes, so that a reviewer can rebuild and compare."""
    manifest = store_manifest(browser)
    contents = {
        path.relative_to(EXTENSION).as_posix(): path.read_bytes()
        for path in EXTENSION.rglob("*")
        if path.suffix in {".css", ".html", ".js", ".json", ".png", ".svg"} and not path.name.startswith(".")
    }
    contents["manifest.json"] = (json.dumps(manifest, indent=2) + "\n").encode()
    contents["LICENSE"] = (ROOT / "LICENSE").read_bytes()

    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"answersift-{manifest['version']}-{browser}.zip"
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target
