"""Scores each reply as spam, and as dangerous advice."""

import re
import zlib
from collections.abc import Sequence
from itertools import compress

import numpy as np

from answersift.features.lure import only_warns
from answersift.features.post import PostFeatures
from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import Floats, logit, sigmoid, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns, side_by_side
from answersift.inference.heads import DANGER_HEADS, DANGERS
from answersift.inference.runtime import Model
from answersift.judges.scores import Scores, Suspicion
from answersift.judges.spam.columns import NO_LURE, head_columns, spam_columns
from answersift.judges.spam.crisis import offering_crisis_help
from answersift.text.language import ENGLISH
from answersift.text.segments import Segment
from answersift.text.words import words_of

# A forum's own correction, which `answersift-train adapt` adds to a bundle.
CORRECTION = "spam-correction"
# Each is named where its column is above zero.
_LURES = ("phones", "messengers", "emails", "archive_links", "concealed_links", "strange_links")
_SIGNS = (*_LURES, "disguise", "copies")
_LURE_DANGERS = tuple(f"lure_{name}" for name in DANGER_HEADS)
_LOWEST_DANGER_LOGIT = -8.0
_WORDS_SAMPLE = 1_200
# The pattern is slow, and needs one of these.
_WARNING_WORDS = ("scam", "fraud", "phishing", "beware", "never")
_WARNS = re.compile(
    r"\b(?:(?:is|are|it's) (?:an? |all )?(?:scam|fraud|phishing)|beware|never (?:share|give|enter))"
)
_PLAIN_WORDS = 100
_TOKEN_COLUMNS = 130
_WORD_NAMES = tuple(f"word_{number}" for number in range(1_024))


def spam_words(segments: Sequence[Segment]) -> str:
    own = " ".join(segment.text[:_WORDS_SAMPLE] for segment in segments[:40] if segment.kind != "quote")
    return " ".join(["^", *words_of(own[:_WORDS_SAMPLE]), "$"])


def all_columns(thread: ThreadFeatures, wording: Model) -> Columns:
    """`wording` is the model of word pairs, which sees what the small encoder blurs."""
    if new := [reply for reply in thread.replies if "wording" not in reply.memo]:
        logits = logit(wording.classify([spam_words(reply.segments) for reply in new])[:, 1])
        for reply, own in zip(new, logits.tolist(), strict=True):
            reply.memo["wording"] = own
    signals, heads = spam_columns(thread), head_columns(thread)
    added = {
        "word_pairs": [reply.memo["wording"] for reply in thread.replies],
        "lure_targets": signals.pick(_LURES).sum(1),
        "danger": heads.pick(DANGER_HEADS).max(1),
        "lure_danger": np.maximum(heads.pick(_LURE_DANGERS).max(1), _LOWEST_DANGER_LOGIT),
    }
    return side_by_side(signals, heads, Columns.of(added))


def word_columns(thread: ThreadFeatures) -> Columns:
    """For a forum's own correction. Unlike vectors, hashed words mean the same in every release."""
    rows = np.zeros((len(thread.replies), len(_WORD_NAMES)), np.float32)
    for row, reply in zip(rows, thread.replies, strict=True):
        words = reply.surface.topic | {link.host for link in reply.signals.links}
        row[[zlib.crc32(word.encode()) % len(row) for word in words]] = 1
    return Columns(_WORD_NAMES, unit_rows(rows))


class SpamJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._model, self._danger, self._wording = (
            Classifier(bundle, name) for name in ("spam", "danger", "spam-words")
        )
        self._own = _OwnModels(bundle) if "own-spam" in bundle.manifest.models else None
        self._correction = Classifier(bundle, CORRECTION) if CORRECTION in bundle.manifest.models else None

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        if not thread.replies:
            return
        columns = all_columns(thread, self._wording.model)
        spam, dangers = self._model.chance(columns), self._danger.chance(columns)
        kinds = (columns.pick(DANGER_HEADS) + columns.pick(_LURE_DANGERS)).argmax(1).tolist()
        if self._correction:
            spam = sigmoid(
                logit(spam) + logit(self._correction.chance(side_by_side(columns, word_columns(thread))))
            )
        own = self._own.chance(thread).tolist() if self._own and thread.is_english else [None] * len(spam)
        signs, off_topic = (columns.pick(_SIGNS) > 0).tolist(), sigmoid(columns.column("off_topic")).tolist()
        has_lure = (columns.column("lure_targets") > 0).tolist()
        scores.suspicions = [
            Suspicion(
                spam=float(spam[index]),
                danger=DANGERS[kinds[index]],
                danger_chance=0.0 if _forbids_danger(reply) else float(dangers[index]),
                signs=list(compress(_SIGNS, signs[index])),
                has_lure=has_lure[index],
                offers_crisis_help=helps,
                own_spam=own[index],
                speaks_of_scams=_speaks_of_scams(reply),
                off_topic=off_topic[index],
                is_english=thread.language_of(reply) == ENGLISH,
                words=reply.word_count,
            )
            for index, (reply, helps) in enumerate(
                zip(thread.replies, offering_crisis_help(thread), strict=True)
            )
        ]


def _forbids_danger(reply: PostFeatures) -> bool:
    """The small encoder can miss a "never". A link, a contact or code beside it could be the real advice."""
    if not reply.signals.value("risky_words") or reply.signals.links or reply.signals.contacts:
        return False
    is_plain = reply.word_count < _PLAIN_WORDS and all(
        each.kind in ("prose", "quote") for each in reply.segments
    )
    return is_plain and only_warns(reply.text.replace("’", "'"))


def _speaks_of_scams(reply: PostFeatures) -> bool:
    if "warns" not in reply.memo:
        reply.memo["warns"] = any(word in reply.text for word in _WARNING_WORDS) and _WARNS.search(reply.text)
    return bool(reply.memo["warns"])


class _OwnModels:
    """The spam models of a format 1 bundle: trees over the signals and over three models of the text."""

    def __init__(self, bundle: Bundle) -> None:
        self._trees = Classifier(bundle, "own-spam")
        self._texts = [
            Classifier(bundle, f"own-spam-{name}").model for name in ("meaning", "lure-meaning", "wording")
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
        texts = Columns.of({"meaning": meaning, "lure_meaning": lure, "wording": wording})
        return self._trees.chance(side_by_side(spam_columns(thread), texts))
