"""The model bundle: a folder of ONNX and data files, described by `manifest.json`."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from answersift.formats.errors import BundleError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "models"
MANIFEST = "manifest.json"
MODEL_CARD = "MODEL_CARD.md"
_FILE_NAME = re.compile(r"\w[\w. -]*")


class Manifest(Struct):
    """`files` maps each file's name to its SHA-256; `features` names each model's input columns."""

    format: int
    version: str
    files: dict[str, str]
    features: dict[str, list[str]]
    thresholds: dict[str, float]
    sources: list[str]
    scores: dict[str, float]


class _Versioned(Struct):
    format: int


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Bundle:
    """Checks every file once, so that damage is named before a model can give a wrong result."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            document = (folder / MANIFEST).read_bytes()
            if (found := msgspec.json.decode(document, type=_Versioned).format) > FORMAT_VERSION:
                raise BundleError(
                    f"The model bundle in {folder} has format {found}, and needs a newer AnswerSift."
                )
            self.manifest = msgspec.json.decode(document, type=Manifest)
            for name, expected in self.manifest.files.items():
                if not _FILE_NAME.fullmatch(name):
                    raise self._damaged(f"{MANIFEST} lists {name[:80]!r}, which is no file's name")
                if checksum(folder / name) != expected:
                    raise self._damaged(f"{name} does not match its checksum")
        except OSError as error:
            raise self._damaged(
                f"cannot read {Path(error.filename or MANIFEST).name} ({error.strerror})"
            ) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._damaged(f"{MANIFEST} is not valid ({error})") from None

    def path(self, name: str) -> Path:
        if name not in self.manifest.files:
            raise self._damaged(f"{MANIFEST} does not list {name}")
        return self.folder / name

    def json(self, name: str) -> Any:
        return msgspec.json.decode(self.path(name).read_bytes())

    def threshold(self, name: str) -> float:
        if name not in self.manifest.thresholds:
            raise self._damaged(f"{MANIFEST} lacks the threshold {name}")
        return self.manifest.thresholds[name]

    def require_features(self, model: str, names: Sequence[str]) -> None:
        if self.manifest.features.get(model) != list(names):
            raise self._damaged(f"its {model} model expects other features than this release computes")

    def _damaged(self, cause: str) -> BundleError:
        return BundleError(
            f"The model bundle in {self.folder} is damaged: {cause}. "
            "Restore that folder, or reinstall AnswerSift."
        )
