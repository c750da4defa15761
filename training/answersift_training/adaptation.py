"""Fits a bundle to one forum. Its models keep what they know, and each gains a linear correction."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from answersift.spam.features import SpamInputs, load_text_models, spam_inputs, spam_rows
from scipy.optimize import minimize

from answersift.inference.arrays import Floats, logit, sigmoid
from answersift.inference.bundle import MODEL_CARD, Bundle
from answersift.inference.runtime import Model
from answersift_training.corpora.labelled import LabelledThread, TrainingError
from answersift_training.draft import Draft, require_replaceable
from answersift_training.evaluation.table import Cell, Table
from answersift_training.export import export_corrected
from answersift_training.observation import Observed, Observer
from answersift_training.quality.dataset import real_data

# Tried from the most cautious down; the held-out threads choose.
_PENALTIES = (3_000.0, 300.0, 30.0, 3.0)
_FOLDS = 5
# An unmarked reply holds the spam models where they are, so that a few marks cannot move everything.
_UNMARKED_WEIGHT = 0.3


def adapt(base: Bundle, items: Sequence[LabelledThread], destination: Path) -> Table:
    require_replaceable(destination)
    observed = Observer(base).each(items, "your threads")
    if not observed:
        raise TrainingError("No thread has a reply.")
    with TemporaryDirectory() as temporary:
        draft = Draft(shutil.copytree(base.folder, Path(temporary, "bundle")))
        rows = [row for row in (*_adapt_quality(observed, draft), *_adapt_spam(observed, draft)) if row]
        if not rows:
            raise TrainingError('Nothing to learn from: give answers "labels", votes or accepted marks.')
        table = Table(
            "Fitted to one forum",
            f"This bundle is version {base.manifest.version}, corrected on {len(observed):,} threads. "
            "Losses are mean log losses on threads held out in five folds; lower is better. A model that "
            "would not gain is left as it was.",
            ("Model", "Labels", "Loss before", "Loss after"),
            rows,
            3,
        )
        card = f"{table.markdown(1)}\nThe rest describes the bundle that it started from.\n\n"
        draft.add(MODEL_CARD, card.encode() + base.path(MODEL_CARD).read_bytes())
        draft.manifest.version = f"{base.manifest.version}+own"
        draft.manifest.scores = {}
        draft.publish(destination)
    return table


def _adapt_quality(observed: Sequence[Observed], draft: Draft) -> list[list[Cell]]:
    data = real_data(observed)
    targets = {"quality-answers": data.good, "quality-standing": data.wins}
    return [_correct(draft, name, data.rows, target, data.thread, 0) for name, target in targets.items()]


def _adapt_spam(observed: Sequence[Observed], draft: Draft) -> list[list[Cell]]:
    marks = np.array(
        [item.spam.get(post.id, np.nan) for item, _ in observed for post in item.thread.replies], float
    )
    threads = np.repeat(np.arange(len(observed)), [len(item.thread.replies) for item, _ in observed])
    inputs = SpamInputs(
        *map(np.concatenate, zip(*(spam_inputs(evidence) for _, evidence in observed), strict=True))
    )
    meaning = _correct(draft, "spam-meaning", inputs.vectors, marks, threads, _UNMARKED_WEIGHT)
    rows = spam_rows(inputs, load_text_models(draft.save()))
    return [meaning, _correct(draft, "spam", rows, marks, threads, _UNMARKED_WEIGHT)]


def _correct(
    draft: Draft, name: str, rows: Floats, labels: Floats, threads: np.ndarray, unlabelled_weight: float
) -> list[Cell]:
    """Returns the model's line of the report, which is empty where it has no label."""
    if not (known := ~np.isnan(labels)).any():
        return []
    graph = (draft.folder / f"{name}.onnx").read_bytes()
    offsets = logit(Model(graph).predict(rows))
    centre, spread = rows.mean(0), np.maximum(rows.std(0), 0.1)
    inputs = np.column_stack([(rows - centre) / spread, np.ones(len(rows))])
    targets, weights = np.where(known, labels, sigmoid(offsets)), np.where(known, 1.0, unlabelled_weight)

    def fitted(penalty: float, row_weights: Floats) -> Floats:
        def cost(coefficients: Floats) -> tuple[float, Floats]:
            logits = offsets + inputs @ coefficients
            value = row_weights @ _log_losses(logits, targets) + penalty * coefficients @ coefficients / 2
            return float(value), inputs.T @ (
                row_weights * (sigmoid(logits) - targets)
            ) + penalty * coefficients

        return np.asarray(minimize(cost, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B").x)

    losses = {}
    for penalty in _PENALTIES:
        logits = offsets.copy()
        for fold in range(_FOLDS):
            held_out = threads % _FOLDS == fold
            logits[held_out] += inputs[held_out] @ fitted(penalty, weights * ~held_out)
        losses[penalty] = float(_log_losses(logits, targets)[known].mean())
    before, best = float(_log_losses(offsets, targets)[known].mean()), min(losses, key=losses.__getitem__)
    if losses[best] < before:
        coefficients = fitted(best, weights)
        slopes = coefficients[:-1] / spread
        draft.add(
            f"{name}.onnx", export_corrected(graph, slopes, float(coefficients[-1] - slopes @ centre), rows)
        )
    return [name, int(known.sum()), before, min(before, losses[best])]


def _log_losses(logits: Floats, targets: Floats) -> Floats:
    return np.asarray(np.logaddexp(0, logits) - targets * logits)
