"""Co-training over any number of views (Blum and Mitchell 1998; Liu et al. 2015)."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from answersift.inference.arrays import Floats, logit, sigmoid

UNLABELLED = -1
Indexes = NDArray[np.intp]


class Round(NamedTuple):
    """What one team labelled in one round: rows of X, and the class that each was given."""

    team: int
    number: int
    rows: Indexes
    labels: NDArray[Any]


class CoTrainingClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A binary classifier whose views label unlabelled rows (y = -1) for each other.

    In each round, every view adds its surest rows to the labels that all views share.

    Parameters
    ----------
    estimator : classifier
        Cloned for each view. It needs `predict_proba`.
    views : list of lists of int
        The columns of each view.
    rounds : int
        With 0, or nothing unlabelled, the views learn from the labels alone.
    per_round : int
        Rows that each view adds a round, split between the classes as the labels are.
    random_splits : int
        Above 0, this many teams each co-train on a random halving of the columns (RSS-CoT).
    students : list of classifiers
        If given, these predict in the views' place. They see all columns, and learn from the labels and from
        the views' joint probability for each unlabelled row. They need `sample_weight` in `fit`.
    unlabelled_weight : float
        For the students: the weight of all unlabelled rows together, as a multiple of the labelled ones'.
        A row never outweighs a labelled one.

    Attributes
    ----------
    estimators_, views_ : the fitted classifiers whose log-odds are averaged, and the columns of each.
    history_ : list of Round
    """

    def __init__(
        self,
        estimator: Any,
        views: Sequence[Sequence[int]],
        *,
        rounds: int = 20,
        per_round: int = 20,
        random_splits: int = 0,
        students: Sequence[Any] = (),
        unlabelled_weight: float = 1.0,
        random_state: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.views = views
        self.rounds = rounds
        self.per_round = per_round
        self.random_splits = random_splits
        self.students = students
        self.unlabelled_weight = unlabelled_weight
        self.random_state = random_state

    def fit(self, X: Floats, y: NDArray[Any], label_weight: Floats | None = None) -> Self:
        """`label_weight` weighs the labelled rows for the students."""
        X, y = validate_data(self, X, y)
        if set(y.tolist()) - {UNLABELLED} != {0, 1}:
            raise ValueError("y needs both 0 and 1, and -1 for unlabelled rows.")
        if self.rounds < 0 or self.per_round < 2:
            raise ValueError("rounds must be 0 or more, and per_round 2 or more.")
        self.classes_ = np.array([0, 1])
        self.views_: list[Indexes] = []
        self.estimators_: list[Any] = []
        self.history_: list[Round] = []
        for team, views in enumerate(self._teams()):
            self.views_ += views
            self.estimators_ += self._cotrain(team, views, X, y)
        if self.students:
            self.estimators_ = self._teach_students(
                X, y, np.ones(len(y)) if label_weight is None else label_weight
            )
            self.views_ = [np.arange(X.shape[1])] * len(self.students)
        return self

    def predict_proba(self, X: Floats) -> Floats:
        check_is_fitted(self)
        positive = _joint_probability(self, validate_data(self, X, reset=False))
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Floats) -> NDArray[Any]:
        return np.asarray(self.predict_proba(X).argmax(1))

    def _teams(self) -> list[list[Indexes]]:
        views = [np.asarray(view, np.intp) for view in self.views]
        if not self.random_splits:
            return [views]
        generator, columns = check_random_state(self.random_state), np.unique(np.concatenate(views))
        return [np.array_split(generator.permutation(columns), 2) for _ in range(self.random_splits)]

    def _cotrain(self, team: int, views: list[Indexes], X: Floats, y: NDArray[Any]) -> list[Any]:
        labels, parts = y.copy(), [X[:, view] for view in views]
        positives = min(max(round(self.per_round * y[y != UNLABELLED].mean()), 1), self.per_round - 1)
        for number in range(self.rounds + 1):
            known, pool = labels != UNLABELLED, np.flatnonzero(labels == UNLABELLED)
            models = [clone(self.estimator).fit(part[known], labels[known]) for part in parts]
            if number == self.rounds or len(pool) < self.per_round:
                break
            votes = np.zeros(len(y))
            for part, model in zip(parts, models, strict=True):
                ranked = pool[np.argsort(model.predict_proba(part[pool])[:, 1], kind="stable")]
                votes[ranked[-positives:]] += 1
                votes[ranked[: self.per_round - positives]] -= 1
            # A row that two views claim for opposite classes stays unlabelled.
            rows = np.flatnonzero(votes)
            labels[rows] = votes[rows] > 0
            self.history_.append(Round(team, number + 1, rows, labels[rows]))
        return models

    def _teach_students(self, X: Floats, y: NDArray[Any], label_weight: Floats) -> list[Any]:
        known = y != UNLABELLED
        rows, labels, weights = X[known], y[known], label_weight[known]
        if self.history_:
            pool = X[~known]
            twice, classes, shares = soft_labelled(pool, _joint_probability(self, pool))
            weight = min(self.unlabelled_weight * weights.sum() / len(pool), 1)
            rows, labels, weights = (
                np.vstack([rows, twice]),
                np.append(labels, classes),
                np.append(weights, weight * shares),
            )
        return [fit_weighted(student, rows, labels, weights) for student in self.students]


class AveragedClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Averages the log-odds of binary classifiers, as the co-trained students do."""

    def __init__(self, members: Sequence[Any]) -> None:
        self.members = members

    def fit(self, X: Floats, y: NDArray[Any], sample_weight: Floats) -> Self:
        self.classes_, self.views_ = np.array([0, 1]), [np.arange(X.shape[1])] * len(self.members)
        self.estimators_ = [fit_weighted(member, X, y, sample_weight) for member in self.members]
        return self

    def predict_proba(self, X: Floats) -> Floats:
        positive = _joint_probability(self, X)
        return np.column_stack([1 - positive, positive])


def _joint_probability(ensemble: CoTrainingClassifier | AveragedClassifier, X: Floats) -> Floats:
    pairs = zip(ensemble.views_, ensemble.estimators_, strict=True)
    return sigmoid(np.mean([logit(model.predict_proba(X[:, view])[:, 1]) for view, model in pairs], axis=0))


def soft_labelled(rows: Floats, probabilities: Floats) -> tuple[Floats, NDArray[Any], Floats]:
    """Each row twice, once for each class, with that class's probability as its weight."""
    return np.vstack([rows, rows]), np.repeat([1, 0], len(rows)), np.append(probabilities, 1 - probabilities)


def fit_weighted(template: Any, rows: Floats, labels: NDArray[Any], weights: Floats) -> Any:
    step = f"{template.steps[-1][0]}__" if isinstance(template, Pipeline) else ""
    return clone(template).fit(rows, labels, **{f"{step}sample_weight": weights})
