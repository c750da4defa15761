"""A bundle in the making. It lives in a work folder, and reaches its place only when it is whole."""

import io
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from answersift.inference.bundle import MANIFEST, Bundle, checksum
from answersift.inference.manifest import FORMAT_VERSION, Manifest, ModelSpec, read_manifest
from answersift.user.home import write_atomically
from answersift_training.corpora.labelled import TrainingError


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.manifest = Manifest(FORMAT_VERSION, "draft", {})
        if (folder / MANIFEST).exists():
            self.manifest = read_manifest((folder / MANIFEST).read_bytes())

    def add(self, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)
        self.manifest.files[name] = checksum(self.folder / name)

    def add_model(
        self, name: str, graph: bytes, columns: Sequence[str] = (), classes: Sequence[str] = ()
    ) -> None:
        self.add(f"{name}.onnx", graph)
        self.manifest.models[name] = ModelSpec(f"{name}.onnx", list(columns), list(classes))

    def add_json(self, name: str, value: Any) -> None:
        self.add(name, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

    def add_array(self, name: str, array: NDArray[Any]) -> None:
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        self.add(name, buffer.getvalue())

    def save(self) -> Bundle:
        document = msgspec.json.format(msgspec.json.encode(self.manifest, order="deterministic"), indent=1)
        write_atomically(self.folder / MANIFEST, document.decode() + "\n")
        return Bundle(self.folder)

    def publish(self, destination: Path) -> None:
        """Copy beside the destination, then swap by renaming, so that it is never half-written."""
        self.save()
        require_replaceable(destination)
        fresh, old = (destination.with_name(f".{destination.name}.{state}") for state in ("new", "old"))
        for leftover in (fresh, old):
            shutil.rmtree(leftover, ignore_errors=True)
        fresh.mkdir(parents=True)
        for name in (*self.manifest.files, MANIFEST):
            shutil.copyfile(self.folder / name, fresh / name)
        Bundle(fresh)
        if destination.exists():
            destination.rename(old)
        fresh.rename(destination)
        shutil.rmtree(old, ignore_errors=True)


def require_replaceable(destination: Path) -> None:
    """Only an empty folder, or a sound bundle with nothing else in it, may be replaced."""
    present = {path.name for path in destination.iterdir()} if destination.exists() else set()
    if present and (MANIFEST not in present or present - {MANIFEST, *Bundle(destination).manifest.files}):
        raise TrainingError(f"{destination} holds files that are no model bundle's. Choose another folder.")
