"""The model bundle: a folder of ONNX and data files, described by `manifest.json`."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from answersift.formats.errors import BundleError
from answersift.inference.manifest import (
    FORMAT_VERSION,
    EncoderSpec,
    Manifest,
    ModelSpec,
    format_of,
    read_manifest,
)

SHIPPED = Path(__file__).parents[1] / "models"
MANIFEST = "manifest.json"
MODEL_CARD = "MODEL_CARD.md"
_FILE_NAME = re.compile(r"\w[\w. -]*")
Part = TypeVar("Part")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Bundle:
    """What it lacks comes from the shipped bundle.

    Every file is checked before it is used, so that damage is named before a model can give a wrong result.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checked: set[str] = set()
        try:
            document = (folder / MANIFEST).read_bytes()
            if (found := format_of(document)) > FORMAT_VERSION:
                raise BundleError(
                    f"The model bundle in {folder} has format {found}, and needs a newer AnswerSift."
                )
            self.manifest = read_manifest(document)
        except OSError as error:
            raise self.damaged(f"cannot read {MANIFEST} ({error.strerror})") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.damaged(f"{MANIFEST} is not valid ({error})") from None
        # Readers of English alone never open most of the shipped bytes.
        if folder != SHIPPED:
            self.check()

    def check(self) -> None:
        for name in self.manifest.files:
            self.path(name)

    def path(self, name: str) -> Path:
        owner, expected = self._find("file", name, lambda manifest: manifest.files)
        if name not in owner._checked:
            if not _FILE_NAME.fullmatch(name):
                raise owner.damaged(f"{MANIFEST} lists {name[:80]!r}, which is no file's name")
            try:
                if checksum(owner.folder / name) != expected:
                    raise owner.damaged(f"{name} does not match its checksum")
            except OSError as error:
                raise owner.damaged(f"cannot read {name} ({error.strerror})") from None
            owner._checked.add(name)
        return owner.folder / name

    def json(self, name: str) -> Any:
        return msgspec.json.decode(self.path(name).read_bytes())

    def threshold(self, name: str) -> float:
        return self._find("threshold", name, lambda manifest: manifest.thresholds)[1]

    def encoder(self, name: str) -> tuple["Bundle", EncoderSpec]:
        """With the bundle that holds its files."""
        return self._find("encoder", name, lambda manifest: manifest.encoders)

    def model(self, name: str) -> tuple["Bundle", ModelSpec]:
        """With the bundle that holds its file."""
        return self._find("model", name, lambda manifest: manifest.models)

    @cached_property
    def languages(self) -> dict[str, str]:
        return (self.base.languages if self.base else {}) | self.manifest.languages

    @cached_property
    def base(self) -> "Bundle | None":
        return None if self.folder == SHIPPED else Bundle(SHIPPED)

    def damaged(self, cause: str) -> BundleError:
        return BundleError(
            f"The model bundle in {self.folder} is damaged: {cause}. Restore that folder, or reinstall "
            f"AnswerSift."
        )

    def _find(
        self, what: str, name: str, parts: Callable[[Manifest], Mapping[str, Part]]
    ) -> tuple["Bundle", Part]:
        if name in parts(self.manifest):
            return self, parts(self.manifest)[name]
        if self.base and name in parts(self.base.manifest):
            return self.base, parts(self.base.manifest)[name]
        raise self.damaged(f"{MANIFEST} lacks the {what} {name[:80]}")
