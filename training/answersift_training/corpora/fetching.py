"""Downloads the corpora that have a public file, and stores each as the readers expect it."""

import io
import lzma
import shutil
import tarfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple
from urllib.request import urlopen

from answersift_training.corpora.archives import members
from answersift_training.corpora.labelled import TrainingError
from answersift_training.corpora.sources import DAMAGE, File, Source, checksum_of, is_archive, text_checksum
from answersift_training.progress import say

_TIMEOUT_SECONDS = 60
_DIFFERS = "what its address gives does not match the checksum"


class Lack(NamedTuple):
    """`cause` is None where the file has no address."""

    source: Source
    file: File
    cause: str | None


def fetch(sources: Sequence[Source], folder: Path) -> Iterator[Lack]:
    """Yields what is still missing. A file that is there is never replaced, and none is left half-written."""
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources:
        with TemporaryDirectory(dir=folder, prefix=".fetching-") as work:
            download = cache(lambda url, work=work: _download(url, Path(mkdtemp(dir=work))))
            for file in source.missing(folder):
                cause = file.url and _install(file, download, Path(work), folder)
                if cause or not file.url:
                    yield Lack(source, file, cause)


def _download(url: str, folder: Path) -> Path:
    say(f"Downloading {url}")
    path = folder / PurePosixPath(url).name
    with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
        shutil.copyfileobj(response, file)
    return path


def _install(file: File, download: Callable[[str], Path], work: Path, folder: Path) -> str | None:
    """Returns the cause of a failure."""
    prepared, target = work / PurePosixPath(file.path).name, folder / file.path
    try:
        _prepare(file, download(str(file.url)), prepared)
        if checksum_of(prepared) != file.sha256:
            return _DIFFERS
    except (TrainingError, *DAMAGE):
        return _DIFFERS
    except (OSError, HTTPException) as error:
        return f"the download failed ({getattr(error, 'reason', error)})"
    target.parent.mkdir(parents=True, exist_ok=True)
    prepared.replace(target)
    return None


def _prepare(file: File, downloaded: Path, prepared: Path) -> None:
    """An archive's members are only ever read, so their names cannot reach the disk."""
    if file.folders:
        _repack(downloaded, file.folders, prepared)
    elif is_archive(downloaded.name) and not is_archive(prepared.name):
        found = (content for _, content in members(downloaded) if text_checksum(content) == file.sha256)
        _store(next(found, b""), prepared)
    else:
        _store(downloaded.read_bytes(), prepared)


def _store(content: bytes, path: Path) -> None:
    path.write_bytes(lzma.compress(content) if path.suffix == ".xz" else content)


def _repack(downloaded: Path, folders: Sequence[str], path: Path) -> None:
    with tarfile.open(path, "w:xz") as archive:
        for name, content in members(downloaded):
            if any(f"/{folder}/" in f"/{name}" for folder in folders):
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
