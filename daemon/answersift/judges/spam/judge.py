"""Scores each reply as spam, and as dangerous advice."""

import numpy as np

from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import Floats, logit, sigmoid, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns, side_by_side
from answersift.inference.heads import DANGER_HEADS, DANGERS
from answersift.judges.scores import Scores, Suspicion
from answersift.judges.spam.columns import NO_LURE, head_columns, spam_columns
from answersift.judges.spam.crisis import offering_crisis_help

# A forum's own correction, which `answersift-train adapt` adds to a bundle.
CORRECTION = "spam-correction"
# Each is named where its column is above zero.
_LURES = ("phones", "messengers", "emails", "archive_links", "concealed_links", "strange_links")
_SIGNS = (*_LURES, "disguise", "copies")
_OFF_TOPIC_LOGIT = 1.0
_TOKEN_COLUMNS = 130


def danger_chances(columns: Columns, risky_words_logit: float) -> Floats:
    """A column for each of DANGERS. The sentence and its post must agree, since the post may be a warning."""
    posts, lures = columns.pick(DANGER_HEADS), columns.pick([f"lure_{name}" for name in DANGER_HEADS])
    logits = np.where(lures > NO_LURE, (posts + lures) / 2, posts)
    return sigmoid(logits + risky_words_logit * (columns.column("risky_words")[:, None] - 1))


def vector_columns(thread: ThreadFeatures) -> Columns:
    return Columns(tuple(f"vector_{n}" for n in range(thread.vectors.shape[1])), thread.unit_vectors)


class SpamJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._model, self._risky_words_logit = (
            Classifier(bundle, "spam"),
            bundle.threshold("danger_risky_words"),
        )
        self._own = _OwnModels(bundle) if "own-spam" in bundle.manifest.models else None
        self._correction = Classifier(bundle, CORRECTION) if CORRECTION in bundle.manifest.models else None

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        if not thread.replies:
            return
        columns = side_by_side(spam_columns(thread), head_columns(thread))
        spam, dangers = self._model.chance(columns), danger_chances(columns, self._risky_words_logit)
        if self._correction:
            spam = sigmoid(
                logit(spam) + logit(self._correction.chance(side_by_side(columns, vector_columns(thread))))
            )
        own = self._own.chance(thread).tolist() if self._own and thread.is_english else [None] * len(spam)
        shown = np.column_stack(
            [columns.pick(_SIGNS) > 0, columns.column("off_topic") > _OFF_TOPIC_LOGIT]
        ).tolist()
        has_lure = (columns.pick(_LURES).sum(1) > 0).tolist()
        scores.suspicions = [
            Suspicion(
                float(spam[index]),
                DANGERS[kind],
                float(dangers[index, kind]),
                [sign for sign, holds in zip((*_SIGNS, "off_topic"), shown[index], strict=True) if holds],
                has_lure[index],
                helps,
                own[index],
            )
            for index, (kind, helps) in enumerate(
                zip(dangers.argmax(1).tolist(), offering_crisis_help(thread), strict=True)
            )
        ]


class _OwnModels:
    """The spam models of a format 1 bundle: trees over the signals and over three models of the text."""

    def __init__(self, bundle: Bundle) -> None:
        self._trees = Classifier(bundle, "own-spam")
        self._texts = [
            Classifier(bundle, f"own-spam-{name}").model for name in ("meaning", "pitch-meaning", "wording")
        ]

    def chance(self, shipped: ThreadFeatures) -> Floats:
        thread = shipped.for_encoder(self._trees.spec.encoder)
        lures = unit_rows(np.stack([(reply.lure or reply.output).vector for reply in thread.replies]))
        tokens = np.zeros((len(lures), _TOKEN_COLUMNS))
        for row, reply in zip(tokens, thread.replies, strict=True):
            distinct = np.unique(reply.tokens)
            row[: len(distinct)] = distinct
        inputs = (thread.unit_vectors, lures, tokens)
        meaning, lure, wording = (
            logit(model.predict(rows)) for model, rows in zip(self._texts, inputs, strict=True)
        )
        lure = np.where([bool(reply.lure) for reply in thread.replies], lure, NO_LURE)
        texts = Columns.of({"meaning": meaning, "pitch_meaning": lure, "wording": wording})
        return self._trees.chance(side_by_side(spam_columns(thread), texts))
