"""The later models' estimators, and one way to fit, cross-validate and export them."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from answersift.features.content import ENGLISH_ONLY
from answersift.inference.arrays import Floats
from answersift.inference.columns import Columns
from answersift_training.cotraining import AveragedClassifier, fit_weighted
from answersift_training.draft import Draft
from answersift_training.export import export_rows

_FOLDS = 3
_CHECKED_ROWS = 2_000


class Part(NamedTuple):
    """The rows of one thread, or of one planted post. Parts with the same `key` stay in one fold."""

    key: str
    columns: Columns
    labels: ArrayLike
    weight: ArrayLike = 1.0


def linear(strength: float = 0.02) -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(C=strength, max_iter=400))


def boosted(seed: int, trees: int = 150, depth: int = 4, **settings: Any) -> Any:
    defaults = {"learning_rate": 0.05, "max_features": 0.25, "min_samples_leaf": 30, "l2_regularization": 5}
    return HistGradientBoostingClassifier(
        max_iter=trees, max_depth=depth, early_stopping=False, random_state=seed, **defaults | settings
    )


def blended(seed: int, strength: float = 0.05, trees: int = 120) -> AveragedClassifier:
    return AveragedClassifier([linear(strength), boosted(seed, trees)])


def language_neutral(names: Sequence[str]) -> list[str]:
    return [name for name in names if name not in ENGLISH_ONLY]


def directions(names: Sequence[str], rising: Collection[str], falling: Collection[str] = ()) -> list[int]:
    return [(name in rising) - (name in falling) for name in names]


def stacked(
    parts: Sequence[Part], names: Sequence[str]
) -> tuple[Floats, NDArray[Any], Floats, NDArray[np.intp]]:
    """Rows, labels, weights and folds."""
    counts = [len(part.columns.rows) for part in parts]
    return (
        np.vstack([part.columns.pick(names) for part in parts]),
        np.concatenate([np.asarray(part.labels, float) for part in parts]),
        np.concatenate(
            [np.broadcast_to(part.weight, count) for part, count in zip(parts, counts, strict=True)]
        ),
        np.repeat([zlib.crc32(part.key.encode()[::-1]) % _FOLDS for part in parts], counts),
    )


def by_part(parts: Sequence[Part], values: NDArray[Any]) -> list[NDArray[Any]]:
    return np.split(values, np.cumsum([len(part.columns.rows) for part in parts])[:-1])


def fit_model(
    draft: Draft,
    name: str,
    estimator: Any,
    parts: Sequence[Part],
    names: Sequence[str] = (),
    classes: Sequence[str] = (),
) -> list[Floats]:
    """Adds the model to the draft. NaN labels only get chances.

    Returns each part's held-out chances: of each class with `classes`, else of the last.
    """
    names = names or parts[0].columns.names
    rows, labels, weights, folds = stacked(parts, names)
    known = ~np.isnan(labels)

    def fitted(chosen: NDArray[np.bool_]) -> Any:
        return fit_weighted(estimator, rows[chosen], labels[chosen].astype(int), weights[chosen])

    chances = np.zeros((len(rows), len(classes) or 2))
    for fold in np.unique(folds):
        model = fitted(known & (folds != fold))
        chances[np.ix_(folds == fold, model.classes_)] = model.predict_proba(rows[folds == fold])
    draft.add_model(name, export_rows(fitted(known), rows[:: len(rows) // _CHECKED_ROWS + 1]), names, classes)
    return by_part(parts, chances if classes else chances[:, -1])


def balanced_threshold(
    truth: ArrayLike, chances: ArrayLike, precision: float, recall: float, missed: int = 0
) -> float:
    """The cut-off that comes nearest to both aims. `missed` counts true cases that have no chance at all."""
    precisions, recalls, cutoffs = precision_recall_curve(truth, chances)
    found = np.sum(truth)
    margins = np.minimum(
        (precisions - precision) / (1 - precision) / 2, (recalls * found / (found + missed) - recall) / recall
    )
    return float(cutoffs[margins[:-1].argmax()])


def precise_threshold(cases: Collection[tuple[float, float]], precision: float) -> float:
    """The lowest cut-off that reaches the precision, or the highest where none does.

    Each case is a label and a chance.
    """
    precisions, _, cutoffs = precision_recall_curve(*zip(*cases, strict=True))
    return float(cutoffs[precisions[:-1] >= precision].min(initial=cutoffs[-1]))
