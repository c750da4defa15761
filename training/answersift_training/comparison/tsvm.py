"""A linear transductive SVM, by the label switching of Joachims (1999)."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import LinearSVC

from answersift.inference.arrays import Floats
from answersift_training.cotraining import UNLABELLED

# The unlabelled rows' total weight rises through these multiples of the labelled rows'.
_ANNEALING = (0.03, 0.1, 0.3, 1.0)
_SWITCHES = 3


class TransductiveSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Guesses the missing labels (y = -1) at the labelled class ratio, then swaps the worst guesses."""

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        unknown = y == UNLABELLED
        self.machine_ = LinearSVC(C=self.C, dual=False).fit(X[~unknown], y[~unknown])
        self.classes_ = self.machine_.classes_
        labels = y.copy()
        for share in np.repeat(_ANNEALING, _SWITCHES) if unknown.any() else ():
            margins = self.machine_.decision_function(X[unknown])
            # Ranking by margin makes every worthwhile swap at once.
            labels[unknown] = margins > np.quantile(margins, 1 - y[~unknown].mean())
            self.machine_.fit(X, labels, np.where(unknown, share * (~unknown).sum() / unknown.sum(), 1))
        return self

    def decision_function(self, X: Floats) -> Floats:
        return np.asarray(self.machine_.decision_function(X))

    def predict(self, X: Floats) -> NDArray[Any]:
        return np.asarray(self.machine_.predict(X))
