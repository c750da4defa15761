"""Fits the quality models, their calibration, and the small step that brings in votes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from answersift.evidence import FEATURE_NAMES
from answersift.inference.arrays import Floats, sigmoid
from answersift.quality.crowd import CROWD_NAMES
from answersift.quality.judge import combined_logits
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.cotraining import UNLABELLED, fit_weighted, soft_labelled
from answersift_training.draft import Draft
from answersift_training.export import export_rows
from answersift_training.material import Material
from answersift_training.metrics import by_thread
from answersift_training.quality.dataset import QualityData
from answersift_training.quality.models import boosted, cotrained, linear, view_columns

# The share of dev's good answers that must get the badge. A higher one costs precision.
_GOOD_RECALL = 0.62
_UPVOTES, _DOWNVOTES, _ACCEPTED, _REPUTATION = range(len(CROWD_NAMES))
# Votes also follow the accepted mark and the page's order, so their fitted weights overstate them.
_CROWD_SHRINKAGE = 0.5


def fit_answers(
    data: QualityData, views: Sequence[Sequence[int]], seed: int, *, use_unlabelled: bool = True
) -> Any:
    """The chance that a reply is a good answer. `views` are columns of `data.rows`."""
    # In famous threads, everything is upvoted.
    data = data.where(data.site != FAMOUS)
    labels = np.where(np.isnan(data.good), UNLABELLED, data.good > 0.5)
    return cotrained(views, [linear(), boosted(seed)], **({} if use_unlabelled else {"rounds": 0})).fit(
        data.rows, labels
    )


def fit_standing(data: QualityData, seed: int) -> Any:
    """The share of its rivals that a reply will outvote."""
    data = data.where(~np.isnan(data.wins))
    return fit_weighted(boosted(seed), *soft_labelled(data.rows, data.wins))


def blind_logits(answers: Any, standing: Any, rows: Floats) -> Floats:
    return combined_logits(answers.predict_proba(rows)[:, 1], standing.predict_proba(rows)[:, 1])


def train_quality(material: Material, draft: Draft, seed: int) -> None:
    data, dev = material.quality, material.dev
    answers, standing = fit_answers(data, view_columns(), seed), fit_standing(data, seed)
    marked = data.where(~np.isnan(data.aside))
    aside = fit_weighted(boosted(seed, trees=100), *soft_labelled(marked.rows, marked.aside))
    for name, model in (("answers", answers), ("standing", standing), ("aside", aside)):
        draft.add(f"quality-{name}.onnx", export_rows(model, np.vstack([dev.rows, data.rows[::10]])))
    real = data.where(~data.made)
    draft.add_array("quality-typical.npy", _typical(real.where(real.site != FAMOUS)))
    draft.manifest.features["quality"] = list(FEATURE_NAMES)

    logits = blind_logits(answers, standing, dev.rows)
    slope, intercept = _calibration(
        [dev, real.where((real.site == "semeval") & ~np.isnan(real.good))], answers, standing
    )
    good_from = np.quantile(sigmoid(slope * logits + intercept)[dev.good == 1], 1 - _GOOD_RECALL)
    weights = _crowd_weights(real, material.crowd, slope * blind_logits(answers, standing, real.rows))
    draft.manifest.thresholds |= {
        "quality_slope": slope,
        "quality_intercept": intercept,
        "quality_good": float(good_from),
    }
    draft.manifest.thresholds |= {
        f"crowd_{name}": float(weight) for name, weight in zip(CROWD_NAMES, weights, strict=True)
    }


def _calibration(parts: Sequence[QualityData], answers: Any, standing: Any) -> tuple[float, float]:
    """Each part counts alike. Dev alone is small, and has fewer good answers than the forum at large."""
    logits = np.concatenate([blind_logits(answers, standing, part.rows) for part in parts])
    good = np.concatenate([part.good == 1 for part in parts])
    weights = np.concatenate([np.full(len(part.good), len(good) / len(part.good)) for part in parts])
    platt = LogisticRegression(C=1e4).fit(logits[:, None], good, weights)
    return float(platt.coef_[0, 0]), float(platt.intercept_[0])


def _typical(data: QualityData) -> Floats:
    """What reasons are measured against: a reply halfway between the good and the bad."""
    middle = (
        np.median(data.rows[data.good > 0.5], axis=0) + np.median(data.rows[data.good < 0.5], axis=0)
    ) / 2
    return np.asarray(middle)


def _crowd_weights(data: QualityData, crowd: Floats, logits: Floats) -> Floats:
    """No signal predicts itself: votes and reputation are fitted on the accepted mark, and it on votes."""
    voted = crowd[:, [_UPVOTES, _DOWNVOTES]].any(1)
    chosen = np.isin(data.thread, data.thread[voted]) & (data.site != FAMOUS)
    threads, crowd, logits = data.thread[chosen], crowd[chosen], logits[chosen, None]
    accepted = crowd[:, _ACCEPTED]
    # Downvotes are too rare to fit alone, so they mirror upvotes.
    balance = crowd[:, _UPVOTES] - crowd[:, _DOWNVOTES]
    votes, reputation, _ = _pairwise_weights(
        threads, np.column_stack([balance, crowd[:, _REPUTATION], logits]), accepted
    )
    mark, _ = _pairwise_weights(threads, np.column_stack([accepted, logits]), balance)
    return np.asarray(_CROWD_SHRINKAGE * np.array([votes, -votes, mark, max(reputation, 0)]))


def _pairwise_weights(threads: NDArray[np.intp], rows: Floats, order: Floats) -> Floats:
    gaps = np.vstack(
        [
            (own[:, None] - own[None])[rank[:, None] > rank[None]]
            for own, rank in by_thread(threads, rows, order)
        ]
    )
    model = LogisticRegression(fit_intercept=False).fit(
        np.vstack([gaps, -gaps]), np.repeat([1, 0], len(gaps))
    )
    return np.asarray(model.coef_[0])
