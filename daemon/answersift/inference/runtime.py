"""Runs ONNX files. The one place that imports onnxruntime."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from answersift.formats.errors import AnswerSiftError
from answersift.inference.arrays import Floats

try:
    import onnxruntime
except ImportError as error:
    raise AnswerSiftError(
        f"onnxruntime cannot be loaded ({error}). On Windows, install the latest Microsoft Visual C++ "
        "Redistributable; elsewhere, reinstall AnswerSift."
    ) from None

# Older Windows builds ignore the variable that the package sets.
onnxruntime.disable_telemetry_events()
# On sequences as short as ours, plain attention is the faster.
os.environ.setdefault("ORT_DISABLE_FLASH_ATTENTION", "1")


class Model:
    """Runs on the caller's thread alone: no pool spins while idle, and results never vary with load."""

    def __init__(self, source: Path | bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # An arena would hold on to the memory of the largest thread ever seen.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        self._inputs = [declared.name for declared in self._session.get_inputs()]

    def run(self, *inputs: Any) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs

    def predict(self, rows: Floats) -> Floats:
        """A classifier's probability of its last class, for each row."""
        return self.run(np.asarray(rows, np.float32))[-1][:, -1].astype(np.float64)

    def classify(self, texts: list[str]) -> Floats:
        """A text classifier's probability of each class. Chunks bound its dense rows of word counts."""
        chunks = (texts[start : start + 32] for start in range(0, len(texts), 32))
        return np.concatenate([self.run(np.array(chunk, object)[:, None])[-1] for chunk in chunks])
