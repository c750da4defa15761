"""Turns a forum's marks, votes and labels into the rows that each correction learns from."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.analyzer.engine import Engine
from answersift.inference.arrays import Floats, logit
from answersift.inference.columns import Columns, side_by_side
from answersift.judges.outcomes.judge import evidence_columns
from answersift.judges.spam.columns import head_columns, spam_columns
from answersift.judges.spam.judge import word_columns
from answersift_training.corpora.labelled import WRITTEN, LabelledThread
from answersift_training.cotraining import UNLABELLED
from answersift_training.evaluation.judged import Judged
from answersift_training.evaluation.own import labelled_good, marked, most_voted, without_marked_thanks
from answersift_training.observation import observe
from answersift_training.quality.train import COLUMNS, VIEWS

FEWEST_LABELS = 5
# A preferred answer is compared with the rivals likeliest to beat it.
_MOST_RIVALS = 4
_UNLABELLED_RIVALS = 3


class Reading(NamedTuple):
    """A thread as the bundle judges it today: the verdict, and each reply's columns and log-odds."""

    judged: Judged
    fold: int
    views: Columns
    spam_columns: Columns | None
    quality: Floats
    preference: Floats
    spam: Floats


class Cases(NamedTuple):
    """A case is a reply or, with `rivals`, a reply set against another. Both index `columns` and `logits`.

    An unlabelled case holds the log-odds where they are, with the weight `anchor`.
    `views` name the columns that may instead label it for each other.
    """

    columns: Columns
    logits: Floats
    replies: NDArray[np.intp]
    rivals: NDArray[np.intp] | None
    labels: NDArray[np.intp]
    folds: NDArray[np.intp]
    anchor: float
    views: Sequence[Sequence[str]] = ()


def read(engine: Engine, item: LabelledThread, fold: int, *, for_spam: bool) -> Reading:
    thread = item.blind(comments=True)
    judged = without_marked_thanks(Judged(item, engine.analyze(thread, "default", lambda: None)))
    features = observe(engine.reader, thread)
    scores, spam = engine.score(features), None
    if for_spam:
        spam = side_by_side(spam_columns(features), head_columns(features), word_columns(features))
    spam_logits = logit(np.array([suspicion.spam for suspicion in scores.suspicions]))
    views = side_by_side(
        side_by_side(features.views, scores.context).subset(COLUMNS),
        evidence_columns(len(spam_logits), scores.reports),
    )
    return Reading(judged, fold, views, spam, scores.quality, scores.preference, spam_logits)


def preference_cases(readings: Sequence[Reading]) -> Cases | None:
    """A mark says which reply of a thread is preferred, and nothing of how good the others are."""
    cases, start = [], 0
    for reading in readings:
        cases += [(start + a, start + b, label, reading.fold) for a, b, label in _pairs(reading.judged)]
        start += len(reading.preference)
    replies, rivals, labels, folds = np.array(cases, np.intp).reshape(-1, 4).T
    if np.count_nonzero(labels != UNLABELLED) < FEWEST_LABELS:
        return None
    # Every other pair is turned round, which gives both classes.
    for kind in (labels == 1, labels == UNLABELLED):
        turned = np.flatnonzero(kind)[::2]
        replies[turned], rivals[turned] = rivals[turned], replies[turned]
        labels[turned] = np.minimum(labels[turned], 0)
    columns = _stacked([reading.views for reading in readings])
    logits = np.concatenate([reading.preference for reading in readings])
    return Cases(columns, logits, replies, rivals, labels, folds, 0.0, list(VIEWS.values()))


def _pairs(each: Judged) -> list[tuple[int, int, int]]:
    """Only ranked answers can be `best`."""
    item = each.item
    ranks = {index: rank for index, quality in enumerate(each.qualities) if (rank := quality["rank"])}
    answers = sorted(ranks, key=ranks.__getitem__)
    if not (preferred := marked(item) or labelled_good(item) or most_voted(item)):
        return [(a, b, UNLABELLED) for a, b in combinations(answers[:_UNLABELLED_RIVALS], 2)]
    winners = [index for index in answers if each.replies[index]["id"] in preferred]
    losers = [index for index in answers if index not in winners]
    return [(a, b, 1) for a, b in product(winners[:_MOST_RIVALS], losers[:_MOST_RIVALS])]


def quality_cases(readings: Sequence[Reading]) -> Cases | None:
    """Needs both labels: good ones alone would teach that everything is good."""
    readings = [reading for reading in readings if reading.judged.item.site != WRITTEN]
    labels = _labels(readings, [{i: good == 1 for i, good in r.judged.item.good.items()} for r in readings])
    if min(np.count_nonzero(labels == label) for label in (0, 1)) < FEWEST_LABELS:
        return None
    columns, logits = [r.views for r in readings], [r.quality for r in readings]
    return _by_reply(readings, columns, logits, labels)._replace(views=list(VIEWS.values()))


def spam_cases(readings: Sequence[Reading]) -> Cases | None:
    """The model-written replies among them keep marks of one kind from moving everything."""
    items = [reading.judged.item for reading in readings]
    if sum(len(item.spam) for item in items) < FEWEST_LABELS:
        return None
    labels = _labels(readings, [item.spam for item in items])
    columns = [reading.spam_columns for reading in readings if reading.spam_columns]
    return _by_reply(readings, columns, [reading.spam for reading in readings], labels)


def _labels(readings: Sequence[Reading], given: Sequence[dict[str, bool]]) -> NDArray[np.intp]:
    pairs = zip(readings, given, strict=True)
    return np.array(
        [own.get(r["id"], UNLABELLED) for each, own in pairs for r in each.judged.replies], np.intp
    )


def _by_reply(
    readings: Sequence[Reading],
    columns: Sequence[Columns],
    logits: Sequence[Floats],
    labels: NDArray[np.intp],
) -> Cases:
    folds = np.repeat([reading.fold for reading in readings], list(map(len, logits)))
    return Cases(_stacked(columns), np.concatenate(logits), np.arange(len(labels)), None, labels, folds, 0.5)


def _stacked(parts: Sequence[Columns]) -> Columns:
    return Columns(parts[0].names, np.vstack([part.rows for part in parts]))
