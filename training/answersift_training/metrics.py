"""The measures that the papers and the model card report."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

_CALIBRATION_BINS = 10


def average_precision(good: ArrayLike, scores: ArrayLike) -> float:
    """As SemEval's scorer has it: ties keep the page's order, and a thread with no good answer gives 0."""
    ranked = np.asarray(good, bool)[np.argsort(-np.asarray(scores, float), kind="stable")]
    places = np.flatnonzero(ranked) + 1
    return float(np.mean(np.arange(1, len(places) + 1) / places)) if len(places) else 0.0


def by_thread(threads: NDArray[np.intp], *columns: ArrayLike) -> Iterable[Sequence[NDArray[np.float64]]]:
    """Cuts each column where the thread's number changes."""
    cuts = np.flatnonzero(np.diff(threads)) + 1
    return zip(*(np.split(np.asarray(column, float), cuts) for column in columns), strict=True)


def mean_average_precision(threads: NDArray[np.intp], good: ArrayLike, scores: ArrayLike) -> float:
    return 100 * float(np.mean([average_precision(*thread) for thread in by_thread(threads, good, scores)]))


def calibration_error(good: ArrayLike, scores: ArrayLike) -> float:
    """The expected calibration error, over ten bins of equal width."""
    scores = np.asarray(scores, float)
    bins = np.minimum(scores * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, scores - np.asarray(good, float))).sum() / len(scores))


def percent(outcomes: ArrayLike) -> float:
    return 100 * float(np.mean(np.asarray(outcomes, float)))


def precision_and_recall(truth: ArrayLike, given: ArrayLike) -> tuple[float, float]:
    """In percent."""
    truth, given = np.asarray(truth, bool), np.asarray(given, bool)
    right = 100 * int((truth & given).sum())
    return right / max(int(given.sum()), 1), right / max(int(truth.sum()), 1)
