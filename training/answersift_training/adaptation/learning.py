"""Fits a correction: a penalised logistic regression on top of the log-odds that the bundle already gives."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, ClassifierMixin

from answersift.inference.arrays import Floats, sigmoid
from answersift_training.adaptation.cases import Cases
from answersift_training.adaptation.correction import Correction
from answersift_training.cotraining import UNLABELLED, CoTrainingClassifier

# From the most cautious down.
_PENALTIES = (3_000.0, 1_000.0, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0)
_SMALLEST_SPREAD = 0.1
_ROUNDS, _SHARE_A_ROUND, _TAUGHT_WEIGHT = 3, 0.1, 0.5
_LEAST_TRUST = 0.3
# Above 1, so that the penalty hardly holds the intercept, or the trust in the bundle's own order.
_FREE_GAIN = 10.0

Mask = NDArray[np.bool_]


class OffsetRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Logistic regression whose first column is added to the log-odds as it is. Targets may be chances."""

    def __init__(self, penalty: float) -> None:
        self.penalty = penalty

    def fit(self, X: Floats, y: NDArray[Any], sample_weight: Floats | None = None) -> Self:
        offsets, inputs = X[:, 0], np.ascontiguousarray(X[:, 1:], np.float64)
        weights = np.ones(len(y)) if sample_weight is None else sample_weight

        def cost(slopes: Floats) -> tuple[float, Floats]:
            logits = offsets + inputs @ slopes
            value = weights @ _log_losses(logits, y) + self.penalty * slopes @ slopes / 2
            return float(value), (weights * (sigmoid(logits) - y)) @ inputs + self.penalty * slopes

        start = np.zeros(inputs.shape[1])
        self.coef_ = minimize(cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
        return self

    def decision_function(self, X: Floats) -> Floats:
        return np.asarray(X[:, 0] + X[:, 1:] @ self.coef_)

    def predict_proba(self, X: Floats) -> Floats:
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))


class Settings(NamedTuple):
    penalty: float
    cotrains: bool = False


class Learner:
    def __init__(self, cases: Cases) -> None:
        self._cases, rows = cases, cases.columns.rows
        self._centre, self._spread = rows.mean(0), np.maximum(rows.std(0), _SMALLEST_SPREAD)
        inputs = np.column_stack([cases.logits, cases.logits, (rows - self._centre) / self._spread])
        self._inputs = inputs[cases.replies].astype(np.float32)
        if cases.rivals is None:
            self._inputs[:, 1] = 1
        else:
            self._inputs -= inputs[cases.rivals]
        self._inputs[:, 1] *= _FREE_GAIN
        self._known = cases.labels != UNLABELLED
        self._targets = np.where(self._known, cases.labels, sigmoid(self._inputs[:, 0]))
        self._weights = np.where(self._known, 1.0, cases.anchor)

    def correction(self, held_out: int | None = None) -> Correction:
        """Neither its slopes nor its settings have seen that fold."""
        cases, chosen = self._cases, self._cases.folds != held_out
        free, *coefficients = self._fitted(chosen, self._settings(chosen)).coef_
        slopes, intercept = np.array(coefficients) / self._spread, _FREE_GAIN * free
        if cases.rivals is not None:
            # Less trust in the bundle's order is the same as more in the correction.
            slopes, intercept = slopes / max(1 + _FREE_GAIN * free, _LEAST_TRUST), 0.0
        rows, intercept = cases.columns.rows, intercept - slopes @ self._centre
        return Correction(cases.columns.names, rows.min(0), rows.max(0), slopes, float(intercept))

    def _settings(self, chosen: Mask) -> Settings:
        """Loosens the penalty while that helps the folds among `chosen`, then tries co-training."""
        best = Settings(_PENALTIES[0])
        least = self._loss(chosen, best)
        for penalty in _PENALTIES[1:]:
            if not (loss := self._loss(chosen, Settings(penalty))) < least:
                break
            best, least = Settings(penalty), loss
        cotrained = best._replace(cotrains=True)
        return cotrained if self._can_cotrain(chosen) and self._loss(chosen, cotrained) < least else best

    def _loss(self, chosen: Mask, settings: Settings) -> float:
        folds, total = self._cases.folds, 0.0
        for fold in np.unique(folds[chosen]):
            own = folds == fold
            logits = self._fitted(chosen & ~own, settings).decision_function(self._inputs[own])
            total += float(self._weights[own] @ _log_losses(logits, self._targets[own]))
        return total

    def _can_cotrain(self, chosen: Mask) -> bool:
        return bool(self._cases.views) and set(self._cases.labels[chosen].tolist()) == {0, 1, UNLABELLED}

    def _fitted(self, chosen: Mask, settings: Settings) -> OffsetRegression:
        inputs, targets, weights = self._inputs[chosen], self._targets[chosen], self._weights[chosen]
        if settings.cotrains and self._can_cotrain(chosen):
            pool, names = ~self._known[chosen], self._cases.columns.names
            teachers = CoTrainingClassifier(
                OffsetRegression(settings.penalty),
                [[0, 1, *(2 + names.index(name) for name in view)] for view in self._cases.views],
                rounds=_ROUNDS,
                per_round=max(round(_SHARE_A_ROUND * pool.sum()), 2),
            ).fit(inputs, self._cases.labels[chosen])
            targets[pool] = teachers.predict_proba(inputs[pool])[:, 1]
            weights[pool] = _TAUGHT_WEIGHT * min((~pool).sum() / pool.sum(), 1)
        used = weights > 0
        return OffsetRegression(settings.penalty).fit(inputs[used], targets[used], weights[used])


def _log_losses(logits: Floats, targets: Floats) -> Floats:
    return np.asarray(np.logaddexp(0, logits) - targets * logits)
