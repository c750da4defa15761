"""The files in a corpus's archive."""

import json
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def members(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, from a zip or a tar archive."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as zipped:
            yield from ((each.filename, zipped.read(each)) for each in zipped.infolist() if not each.is_dir())
    else:
        with tarfile.open(path, "r|*") as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    yield member.name, file.read()


def json_members(path: Path) -> Iterator[tuple[str, Any]]:
    return ((name, json.loads(content)) for name, content in members(path) if name.endswith(".json"))
