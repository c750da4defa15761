"""Fits the quality models, their calibration, the choice of the best reply, and the weight of votes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from answersift.features.content import CONTENT_NAMES
from answersift.features.crowd import crowd_view, votes_of
from answersift.features.reaction import REACTION_NAMES, WORDS_NAMES
from answersift.features.semantic import SEMANTIC_NAMES
from answersift.features.social import SOCIAL_NAMES
from answersift.inference.arrays import Floats, logit, sigmoid
from answersift.inference.columns import Columns
from answersift.judges.outcomes.judge import ANSWER, CONTEXT_NAMES
from answersift.judges.quality.judge import combined_logits, preference_columns
from answersift_training.corpora.catalogue import FORUMS
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.cotraining import UNLABELLED, CoTrainingClassifier, fit_weighted, soft_labelled
from answersift_training.draft import Draft
from answersift_training.estimators import (
    Part,
    blended,
    boosted,
    by_part,
    fit_model,
    language_neutral,
    linear,
    stacked,
)
from answersift_training.export import export_rows
from answersift_training.observation import Observed
from answersift_training.quality.dataset import answer_part, vote_wins
from answersift_training.quality.targets import best_of

VIEWS = {
    "words": [*language_neutral(CONTENT_NAMES), *SEMANTIC_NAMES, *WORDS_NAMES],
    "reaction": [*SOCIAL_NAMES, *REACTION_NAMES],
}
# The thread model reads both views, so it is a view to neither.
COLUMNS = [*(name for view in VIEWS.values() for name in view), *CONTEXT_NAMES]
# What follows a reply on Stack Exchange is other answers, so the reaction says nothing of its votes.
_POPULARITY_COLUMNS = [*VIEWS["words"], *SOCIAL_NAMES, *CONTEXT_NAMES]
# The share of dev's good answers that must reach the score for the badge. A higher one costs precision.
_GOOD_RECALL = 0.66
_ROUNDS, _PER_ROUND = 5, 600
_LIKELY_ANSWER = 0.2
# The shares of good answers that may lose their badge as off topic, and that may be called so.
_TAKEN_FOR_OFF_TOPIC = {"off_topic": 0.04, "off_topic_reason": 0.008}


def columns_of(views: Sequence[str]) -> list[str]:
    return COLUMNS if len(views) > 1 else VIEWS[views[0]]


def fit_answers(
    parts: Sequence[Part], seed: int, views: Sequence[str] = tuple(VIEWS), rounds: int = _ROUNDS
) -> Any:
    """The chance that a reply is a good answer.

    Either view alone is a weak judge, so the views only teach.
    """
    names = columns_of(views)
    rows, labels, weights, _ = stacked(parts, names)
    places = [list(map(names.index, VIEWS[view])) for view in views]
    students = [linear(0.005), boosted(seed)]
    model = CoTrainingClassifier(
        linear(), places, rounds=rounds, per_round=_PER_ROUND, students=students, unlabelled_weight=0.2
    )
    return model.fit(rows, labels.astype(int), weights)


def fit_popularity(
    observed: Sequence[Observed],
    seed: int,
    names: Sequence[str] = _POPULARITY_COLUMNS,
    view: Callable[[Observed], Columns] = lambda each: each.columns,
) -> Any:
    """The share of its rivals that a reply will outvote."""
    parts = [Part("", view(each), wins) for each in observed if (wins := vote_wins(each)) is not None]
    return fit_weighted(blended(seed, 0.002, 150), *soft_labelled(*stacked(parts, names)[:2]))


def train_quality(
    observed: Sequence[Observed], strays: Sequence[Part], dev: Sequence[Observed], draft: Draft, seed: int
) -> None:
    parts, share = list(map(answer_part, observed)), draft.manifest.thresholds["quality_popularity_share"]
    answers, popularity = fit_answers([*parts, *strays], seed), fit_popularity(observed, seed)
    rows, labels, _, folds = stacked(parts, COLUMNS)
    popularity_rows = stacked(parts, _POPULARITY_COLUMNS)[0]
    draft.add_model("quality-answers", export_rows(answers, rows[::50]), COLUMNS)
    draft.add_model("quality-popularity", export_rows(popularity, popularity_rows[::50]), _POPULARITY_COLUMNS)
    # The next model must not see popularities that were fitted to its own labels.
    popularities = np.empty(len(rows))
    for fold in np.unique(folds):
        others = [each for each, own in zip(observed, by_part(parts, folds), strict=True) if own[0] != fold]
        popularities[folds == fold] = fit_popularity(others, seed).predict_proba(
            popularity_rows[folds == fold]
        )[:, 1]
    logits = combined_logits(answers.predict_proba(rows)[:, 1], popularities, share)
    dev_parts = list(map(answer_part, dev))
    dev_rows, dev_labels, *_ = stacked(dev_parts, COLUMNS)
    dev_popularity = popularity.predict_proba(stacked(dev_parts, _POPULARITY_COLUMNS)[0])[:, 1]
    dev_logits = combined_logits(answers.predict_proba(dev_rows)[:, 1], dev_popularity, share)
    logits, dev_logits = logits + _type_terms(observed, draft), dev_logits + _type_terms(dev, draft)
    dev_sites = {each.item.site for each in dev}
    in_forum = np.repeat(
        [e.item.site in dev_sites for e in observed], [len(p.columns.rows) for p in parts]
    ) & (labels != UNLABELLED)
    platt = LogisticRegression(C=1e4).fit(
        np.append(logits[in_forum], dev_logits)[:, None], np.append(labels[in_forum], dev_labels)
    )
    slope, intercept = float(platt.coef_[0, 0]), float(platt.intercept_[0])
    good_from = float(np.quantile(sigmoid(slope * dev_logits + intercept)[dev_labels == 1], 1 - _GOOD_RECALL))
    draft.manifest.thresholds |= {"quality_slope": slope, "quality_intercept": intercept, "good": good_from}
    for each, own in zip(observed, by_part(parts, slope * logits + intercept), strict=True):
        each.scores.quality = own
    _train_preference(observed, by_part(parts, popularities), draft, seed)
    off_topic = sigmoid(rows[labels == 1, COLUMNS.index("off_topic")])
    draft.manifest.thresholds |= _crowd_weights(observed) | {
        name: float(np.quantile(off_topic, 1 - share)) for name, share in _TAKEN_FOR_OFF_TOPIC.items()
    }


def _type_terms(observed: Sequence[Observed], draft: Draft) -> Floats:
    chances = np.concatenate([each.scores.types[:, ANSWER] for each in observed])
    return np.asarray(draft.manifest.thresholds["quality_type_weight"] * np.log(chances))


def _train_preference(
    observed: Sequence[Observed], popularities: Sequence[Floats], draft: Draft, seed: int
) -> None:
    parts = []
    for each, popularity in zip(observed, popularities, strict=True):
        is_best = np.isin([post.id for post in each.item.thread.replies], best_of(each.item))
        rivals = each.scores.types[:, ANSWER] >= _LIKELY_ANSWER
        labels = np.where(rivals & (rivals.sum() > 1) & is_best[rivals].any(), is_best, np.nan)
        weight = {"semeval": 0.1, FAMOUS: 0.3}.get(each.item.site, 1.0) * (0.5 if each.is_variant else 1)
        parts.append(
            Part(each.item.key, preference_columns(each.features, each.scores, popularity), labels, weight)
        )
    names = language_neutral(parts[0].columns.names)
    for each, chances in zip(
        observed, fit_model(draft, "preference", blended(seed, 0.005, 200), parts, names), strict=True
    ):
        each.scores.preference = logit(chances)


def _crowd_weights(observed: Sequence[Observed]) -> dict[str, float]:
    """No signal predicts itself.

    Forums' best replies were labelled with marks hidden; votes predict the mark.
    """
    choices = []
    for each in observed:
        item, answers = each.item, each.scores.types[:, ANSWER]
        crowd = crowd_view(item.thread, votes_of(item.thread), float(answers.mean()))
        if item.outcome:
            chosen = np.isin([post.id for post in item.thread.replies], item.outcome.best)
        else:
            chosen = (crowd.column("accepted") > 0) & (item.site not in (*FORUMS, FAMOUS))
            crowd.rows[:, crowd.names.index("accepted")] = 0
        rivals = answers >= _LIKELY_ANSWER
        if not each.is_variant and rivals.sum() > 1 and chosen[rivals].any() and crowd.rows[rivals].any():
            choices.append((np.column_stack([each.scores.preference, crowd.rows])[rivals], chosen[rivals]))

    def loss(weights: Floats) -> float:
        return float(
            sum(logsumexp(rows @ weights) - logsumexp(rows[chosen] @ weights) for rows, chosen in choices)
        )

    own, *weights = minimize(
        loss, np.ones(4), method="L-BFGS-B", bounds=[(0.5, 2), *[(0, 10)] * 3], options={"ftol": 1e-4}
    ).x
    return {f"crowd_{name}": float(weight / own) for name, weight in zip(crowd.names, weights, strict=True)}
