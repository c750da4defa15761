"""The files in a corpus's archive, and the rows of its files."""

import gzip
import json
import lzma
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


def optional_rows(path: Path) -> Iterator[Any]:
    """Of a compressed JSON Lines file. None is published in that form, so a folder may lack it."""
    if path.exists():
        with (gzip.open if path.suffix == ".gz" else lzma.open)(path) as file:
            yield from map(json.loads, file)
