"""AnswerSift judges the answers, spam and questions of a thread, on this machine alone."""

import os
from typing import TYPE_CHECKING

from answersift.formats.errors import AnswerSiftError, BundleError, ThreadError

if TYPE_CHECKING:
    from answersift.analyzer.analyzer import Analyzer

# onnxruntime reads this as it is imported, and every entry point passes through here first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["Analyzer", "AnswerSiftError", "BundleError", "ThreadError"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that commands such as --help load no model library.
    if name == "Analyzer":
        from answersift.analyzer.analyzer import Analyzer

        return Analyzer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
