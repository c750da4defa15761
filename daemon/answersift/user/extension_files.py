"""Where the browser extension's files are."""

from pathlib import Path


def extension_path() -> Path:
    """The folder to load unpacked: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "extension"
    return packaged if packaged.is_dir() else package.parents[1] / "extension"
