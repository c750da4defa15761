"""Fits the spam models: three on the text, and boosted trees over those and the signals."""

import warnings
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from answersift.inference.arrays import Floats
from answersift.spam.features import SPAM_NAMES, TEXT_MODELS, SpamInputs, model_file, spam_rows
from answersift_training.cotraining import fit_weighted
from answersift_training.draft import Draft
from answersift_training.export import export_rows, export_token_bag, token_bag
from answersift_training.spam.dataset import THREADS, SpamData

_FOLDS = 4
_SPAM_WEIGHT = 4
# Planting puts an honest post off topic. At full weight, the trees would learn that the topic means nothing.
_PLANTED_HONEST_WEIGHT = 0.3
# Share of honest replies that each strictness may hide, on the site where it hides most.
_HIDDEN_SHARES = {"lenient": 0.0002, "default": 0.0007, "strict": 0.003}
_FEWEST_REPLIES_FOR_A_SITE = 4_000
_RISES_WITH = frozenset(
    {*TEXT_MODELS, "strange_links", "worded_strange_links", "phones", "emails", "messengers", "disguise"}
    | {"character_runs", "off_topic", "copies", "rules_fired", "links_to_one_host", "thread_good"}
)
_FALLS_WITH = frozenset(
    {"question_cosine", "question_cosine_lead", "agreement", "pitch_cosine", "code_share"}
    | {"share_from_question", "familiar_links"}
)


def train_spam(data: SpamData, draft: Draft, seed: int) -> None:
    data = data.where(data.weight > 0)
    rows, scores = cross_validated(data, seed)
    models = _fit_text_models(data, seed)
    exporters = (export_rows, export_rows, export_token_bag)
    for name, model, export, part in zip(TEXT_MODELS, models, exporters, data.inputs[1:], strict=True):
        draft.add(model_file(name), export(model, part[::5]))
    draft.add("spam.onnx", export_rows(_fit_trees(data, rows, seed), rows[::5]))
    draft.add_array("spam-typical.npy", np.median(rows[~data.is_spam], axis=0))
    draft.manifest.features["spam"] = list(SPAM_NAMES)
    by_site = [scores[data.origin == site] for site in np.unique(data.origin) if site.startswith(THREADS)]
    samples = [own for own in by_site if len(own) >= _FEWEST_REPLIES_FOR_A_SITE]
    samples.append(np.concatenate([own for own in by_site if len(own) < _FEWEST_REPLIES_FOR_A_SITE]))
    for name, share in _HIDDEN_SHARES.items():
        draft.manifest.thresholds[f"spam_{name}"] = max(float(np.quantile(own, 1 - share)) for own in samples)


def cross_validated(data: SpamData, seed: int) -> tuple[Floats, Floats]:
    """The trees' inputs and scores, each from models that had not seen the post."""
    held_out = [data.group % _FOLDS == fold for fold in range(_FOLDS)]
    rows, scores = np.empty((len(data.group), len(SPAM_NAMES)), np.float32), np.empty(len(data.group))
    for part in held_out:
        rows[part] = _rows(data.where(part).inputs, _fit_text_models(data.where(~part), seed))
    for part in held_out:
        scores[part] = _probability(_fit_trees(data.where(~part), rows[~part], seed), rows[part])
    return rows, scores


def _probability(model: Any, rows: Floats) -> Floats:
    return np.asarray(model.predict_proba(rows)[:, 1])


def _rows(inputs: SpamInputs, models: list[Any]) -> Floats:
    return spam_rows(inputs, [partial(_probability, model) for model in models])


def _fit_text_models(data: SpamData, seed: int) -> list[Any]:
    labels, weights = data.is_spam.astype(int), data.weight * np.where(data.is_spam, _SPAM_WEIGHT, 1)
    meaning = MLPClassifier(
        (64,), alpha=1e-3, batch_size=256, learning_rate_init=3e-3, max_iter=12, random_state=seed
    )
    wording = make_pipeline(
        FunctionTransformer(token_bag), LogisticRegression(C=20, solver="liblinear", random_state=seed)
    )
    pitched = data.inputs.pitches.any(1)
    # Stopping early is what keeps the network from learning its few examples by heart.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return [
            meaning.fit(data.inputs.vectors, labels, weights),
            LogisticRegression(C=3, max_iter=500).fit(
                data.inputs.pitches[pitched], labels[pitched], weights[pitched]
            ),
            fit_weighted(wording, data.inputs.tokens, labels, weights),
        ]


def _fit_trees(data: SpamData, rows: Floats, seed: int) -> Any:
    in_place = data.is_spam | np.char.startswith(data.origin, THREADS)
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
    ).fit(rows, data.is_spam.astype(int), data.weight * np.where(in_place, 1, _PLANTED_HONEST_WEIGHT))
