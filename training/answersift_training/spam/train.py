"""Fits the spam models: two linear ones on meaning, and boosted trees over those and the signals."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from answersift.arrays import Floats
from answersift.spam.features import SPAM_NAMES, SpamInputs, spam_rows
from answersift_training.draft import Draft
from answersift_training.export import export_rows
from answersift_training.spam.dataset import SpamData

_FOLDS = 3
MEANING_C = 3.0
# Share of honest replies that each strictness may hide, on the site where it hides most.
_HIDDEN_SHARES = {"lenient": 0.0001, "default": 0.0006, "strict": 0.003}
_FEWEST_REPLIES_FOR_A_SITE = 2_000
_RISES_WITH = (
    "meaning",
    "pitch_meaning",
    "strange_links",
    "worded_strange_links",
    "phones",
    "emails",
    "messengers",
)
_RISES_WITH += ("disguise", "character_runs", "off_topic", "copies", "rules_fired", "links_to_one_host")
_FALLS_WITH = (
    "question_cosine",
    "agreement",
    "pitch_cosine",
    "code_share",
    "share_from_question",
    "familiar_links",
)


class SpamModels(NamedTuple):
    meaning: Any
    pitch: Any
    trees: Any

    def rows(self, inputs: SpamInputs) -> Floats:
        return spam_rows(
            inputs,
            self.meaning.predict_proba(inputs.vectors)[:, 1],
            self.pitch.predict_proba(inputs.pitches)[:, 1],
        )

    def scores(self, inputs: SpamInputs) -> Floats:
        return np.asarray(self.trees.predict_proba(self.rows(inputs))[:, 1])


def fit_spam(data: SpamData, seed: int) -> tuple[SpamModels, dict[str, float]]:
    """The models, and each strictness's threshold from honest replies that they had not seen."""
    folds = data.group % _FOLDS
    rows = np.empty((len(folds), len(SPAM_NAMES)), np.float32)
    for fold in range(_FOLDS):
        linear = SpamModels(*_fit_linear(data.where(folds != fold)), None)
        rows[folds == fold] = linear.rows(data.where(folds == fold).inputs)
    scores = np.empty(len(folds))
    for fold in range(_FOLDS):
        trees = _fit_trees(data.where(folds != fold), rows[folds != fold], seed)
        scores[folds == fold] = trees.predict_proba(rows[folds == fold])[:, 1]
    honest = np.char.startswith(data.origin, "threads/") & ~data.is_spam
    by_site = [scores[honest & (data.origin == site)] for site in np.unique(data.origin[honest])]
    samples = [own for own in by_site if len(own) >= _FEWEST_REPLIES_FOR_A_SITE] or [scores[honest]]
    thresholds = {
        name: max(0.5, *(float(np.quantile(own, 1 - share)) for own in samples))
        for name, share in _HIDDEN_SHARES.items()
    }
    return SpamModels(*_fit_linear(data), _fit_trees(data, rows, seed)), thresholds


def _fit_linear(data: SpamData) -> tuple[Any, Any]:
    pitched = data.inputs.pitches.any(1)
    meaning, pitch = (
        LogisticRegression(C=MEANING_C, max_iter=500, class_weight={0: 1, 1: 4}) for _ in range(2)
    )
    return (
        meaning.fit(data.inputs.vectors, data.is_spam.astype(int), data.weight),
        pitch.fit(data.inputs.pitches[pitched], data.is_spam[pitched].astype(int), data.weight[pitched]),
    )


def _fit_trees(data: SpamData, rows: Floats, seed: int) -> Any:
    return HistGradientBoostingClassifier(
        max_iter=200,
        learning_rate=0.06,
        max_depth=4,
        max_features=0.3,
        min_samples_leaf=25,
        l2_regularization=3,
        early_stopping=False,
        monotonic_cst=[(name in _RISES_WITH) - (name in _FALLS_WITH) for name in SPAM_NAMES],
        random_state=seed,
    ).fit(rows, data.is_spam.astype(int), data.weight)


def train_spam(data: SpamData, draft: Draft, seed: int) -> None:
    models, thresholds = fit_spam(data, seed)
    rows = models.rows(data.inputs)
    draft.add("spam-meaning.onnx", export_rows(models.meaning, data.inputs.vectors))
    draft.add("spam-pitch.onnx", export_rows(models.pitch, data.inputs.pitches))
    draft.add("spam.onnx", export_rows(models.trees, rows))
    draft.add_array("spam-typical.npy", np.median(rows[~data.is_spam], axis=0))
    draft.manifest.features["spam"] = list(SPAM_NAMES)
    draft.manifest.thresholds |= {f"spam_{name}": value for name, value in thresholds.items()}
