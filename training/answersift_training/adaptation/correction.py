"""A linear correction, and the folder in which it builds on the shipped bundle."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import onnx
from onnx import numpy_helper

from answersift.inference.arrays import Floats
from answersift.inference.bundle import MODEL_CARD, SHIPPED, Bundle
from answersift_training.draft import Draft

_SUFFIX = "+own"
_GRAPH = """<ir_version: 9, opset_import: ["": 18]>
    correction (float[N, {width}] rows) => (float[N, 1] probability) <int64[1] last = {{-1}}> {{
        raised = Max(rows, lowest)
        bounded = Min(raised, highest)
        terms = Mul(bounded, slopes)
        total = ReduceSum(terms, last)
        logit = Add(total, intercept)
        probability = Sigmoid(logit)
    }}"""


class Correction(NamedTuple):
    """Log-odds to add. Each column is held to the range that the forum showed."""

    names: tuple[str, ...]
    lowest: Floats
    highest: Floats
    slopes: Floats
    intercept: float

    @classmethod
    def of(cls, bundle: Bundle, name: str) -> "Correction":
        spec = bundle.manifest.models[name]
        stored = {
            c.name: numpy_helper.to_array(c) for c in onnx.load(bundle.path(spec.file)).graph.initializer
        }
        return cls(
            tuple(spec.columns),
            stored["lowest"],
            stored["highest"],
            stored["slopes"],
            float(stored["intercept"]),
        )

    def plus(self, other: "Correction") -> "Correction":
        return Correction(
            self.names + other.names,
            np.append(self.lowest, other.lowest),
            np.append(self.highest, other.highest),
            np.append(self.slopes, other.slopes),
            self.intercept + other.intercept,
        )

    def graph(self) -> bytes:
        model = onnx.parser.parse_model(_GRAPH.format(width=len(self.names)))
        model.graph.initializer.extend(
            numpy_helper.from_array(np.asarray(getattr(self, name), np.float32), name)
            for name in ("lowest", "highest", "slopes", "intercept")
        )
        return bytes(model.SerializeToString())


def is_shipped(folder: Path) -> bool:
    return folder.resolve() == SHIPPED.resolve()


def corrected(base: Bundle, corrections: Mapping[str, Correction], folder: Path, results: str = "") -> Draft:
    """Only the shipped bundle can be built on, so any other's own files come along."""
    draft = Draft(folder)
    if not is_shipped(base.folder):
        draft.manifest = msgspec.convert(msgspec.to_builtins(base.manifest), type(base.manifest))
        for name in base.manifest.files:
            draft.add(name, base.path(name).read_bytes())
    for name, correction in corrections.items():
        if name in draft.manifest.models:
            correction = Correction.of(base, name).plus(correction)
        draft.add_model(name, correction.graph(), correction.names)
    version = base.manifest.version
    draft.manifest.version, draft.manifest.scores = version.removesuffix(_SUFFIX) + _SUFFIX, {}
    card = (
        f"# AnswerSift models, fitted to one forum\n\n{results}\n"
        f"The rest describes version {version}, which these corrections build on.\n\n"
    )
    draft.add(MODEL_CARD, card.encode() + base.path(MODEL_CARD).read_bytes())
    return draft
