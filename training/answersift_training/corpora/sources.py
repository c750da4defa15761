"""Reads `sources.toml`, the catalogue of the corpora, and checks a folder against it."""

import gzip
import hashlib
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from answersift_training.corpora.archives import members
from answersift_training.corpora.labelled import TrainingError

DAMAGE = (EOFError, gzip.BadGzipFile, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
_ARCHIVES = (".zip", ".tar.xz", ".tar.gz")
_DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {".xz": lzma.decompress, ".gz": gzip.decompress}


class File(Struct, frozen=True, forbid_unknown_fields=True):
    """`sources.toml` explains the keys."""

    path: str
    sha256: str
    url: str | None = None
    folders: tuple[str, ...] = ()


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    terms: str
    address: str | None = None
    trains: str | None = None
    optional: bool = False
    research_only: bool = False
    is_teacher: bool = False
    note: str = ""
    files: tuple[File, ...] = ()

    def missing(self, folder: Path) -> list[File]:
        return [file for file in self.files if not (folder / file.path).is_file()]


def catalogue() -> list[Source]:
    document = Path(__file__).with_suffix(".toml").read_bytes()
    return msgspec.toml.decode(document, type=dict[str, list[Source]])["source"]


def training_sources(folder: Path) -> list[Source]:
    """Those that this folder has for a build."""
    return [
        source
        for source in catalogue()
        if source.trains and (not source.files or len(source.missing(folder)) < len(source.files))
    ]


def require_corpora(folder: Path, sources: Sequence[Source]) -> list[str]:
    """Raises TrainingError, naming each required file that is missing. Returns remarks on the others."""
    if lacking := [file.path for each in sources if not each.optional for file in each.missing(folder)]:
        raise TrainingError(
            f"{folder} lacks {', '.join(lacking)}. "
            "`answersift-train fetch` downloads what it can, and says where the rest is from."
        )
    remarks = []
    for source in sources:
        for file in source.files:
            if not (folder / file.path).is_file():
                remarks.append(f"Going on without the optional {file.path}.")
            elif checksum_of(folder / file.path) != file.sha256:
                remarks.append(f"{file.path} is not the catalogue's copy, so results will differ.")
    return remarks


def is_archive(name: str) -> bool:
    return name.endswith(_ARCHIVES)


def text_checksum(content: bytes) -> str:
    """Copies of one corpus differ in their line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n").rstrip() + b"\n").hexdigest()


def checksum_of(path: Path) -> str:
    """Of what the file holds, since no two compressors give the same bytes."""
    try:
        if not is_archive(path.name):
            return text_checksum(_DECOMPRESSORS.get(path.suffix, bytes)(path.read_bytes()))
        lines = sorted(f"{text_checksum(data)} {PurePosixPath(name).name}" for name, data in members(path))
        return text_checksum("\n".join(lines).encode())
    except DAMAGE:
        raise TrainingError(f"{path} is damaged or cut short. Delete it, and fetch it again.") from None
