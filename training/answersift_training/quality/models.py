"""The estimators behind the badges."""

from collections.abc import Sequence
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from answersift.evidence import FEATURE_NAMES, VIEWS
from answersift_training.cotraining import CoTrainingClassifier


def view_columns(names: Sequence[str] = tuple(VIEWS)) -> list[list[int]]:
    return [[FEATURE_NAMES.index(feature) for feature in VIEWS[name]] for name in names]


def linear(strength: float = 0.02) -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(C=strength, max_iter=500))


def boosted(seed: int, trees: int = 150, depth: int = 4) -> Any:
    return HistGradientBoostingClassifier(
        max_iter=trees,
        learning_rate=0.05,
        max_depth=depth,
        max_features=0.25,
        min_samples_leaf=40,
        l2_regularization=5,
        early_stopping=False,
        random_state=seed,
    )


def cotrained(
    views: Sequence[Sequence[int]], students: Sequence[Any], rounds: int = 10
) -> CoTrainingClassifier:
    """The shipped method. Any one view is a weak judge, so the views only teach."""
    return CoTrainingClassifier(linear(), views, rounds=rounds, per_round=150, students=students)
