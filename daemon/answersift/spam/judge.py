"""Scores each reply as spam, and decides whether to hide it. In doubt, a post stays."""

import re
from math import log1p
from typing import get_args

import numpy as np

from answersift.evidence import Evidence
from answersift.formats.analysis import Spam, Strictness
from answersift.formats.thread import Post
from answersift.inference.arrays import Floats, logit
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model
from answersift.occlusion import Occlusion, strongest
from answersift.quality.crowd import votes_of
from answersift.reading import Reading
from answersift.spam.features import SPAM_NAMES, load_text_models, spam_inputs, spam_rows
from answersift.spam.reasons import CAUSES, SMALLEST_MOVE
from answersift.text.language import ENGLISH

_CLEAR_UPVOTES = 2
_TRUSTED_REPUTATION = 1_000
_MOSTLY_CODE = 0.5
_LONGEST_REAL_WORD = 45
_STAFF = re.compile(
    r"\b(?:mods?|moderator|admin\w*|staff|employee|owner|maintainer|collaborator|manager|official|team|mvp)\b",
    re.IGNORECASE,
)


class SpamJudge:
    def __init__(self, bundle: Bundle) -> None:
        bundle.require_features("spam", SPAM_NAMES)
        self._text_models, self._trees = load_text_models(bundle), Model(bundle.path("spam.onnx"))
        self._thresholds = {name: bundle.threshold(f"spam_{name}") for name in get_args(Strictness)}
        self._occlusion = Occlusion(CAUSES, SPAM_NAMES, np.load(bundle.path("spam-typical.npy")))

    def judge(self, evidence: Evidence, strictness: Strictness) -> list[Spam]:
        rows = spam_rows(spam_inputs(evidence), self._text_models)
        scores = self._trees.predict(rows)
        verdicts = [Spam(score=round(score, 4), hidden=False, reasons=[]) for score in scores.tolist()]
        suspects = np.flatnonzero(scores >= self._thresholds[strictness])
        effects = self._occlusion.effects(rows[suspects], logit(scores[suspects]), self._logits)
        votes = votes_of(evidence.thread)
        for index, causes in zip(suspects.tolist(), effects, strict=True):
            post, reading = evidence.thread.replies[index], evidence.reading.replies[index]
            spared = (
                evidence.talk.by_asker[index]
                or is_trusted(post, votes[index])
                or is_beyond_judging(reading, evidence.language)
            )
            reasons = strongest(causes, SMALLEST_MOVE)
            verdicts[index].update({"hidden": bool(reasons) and not spared, "reasons": reasons})
        return verdicts

    def _logits(self, rows: Floats) -> Floats:
        return logit(self._trees.predict(rows))


def is_trusted(post: Post, votes: float) -> bool:
    is_staff = bool(_STAFF.search(post.role or ""))
    return (
        is_staff
        or bool(post.accepted)
        or votes >= _CLEAR_UPVOTES
        or (post.reputation or 0) >= _TRUSTED_REPUTATION
    )


def is_beyond_judging(reading: Reading, thread_language: str | None) -> bool:
    """The models know English prose. To them, laughter, code and other languages look like gibberish."""
    signals = reading.signals
    # The encoder also reads what a reply quotes, which may be the spam that it warns of.
    quotes = reading.surface.measure("quote_length") > 0
    if not signals.pitch and (signals.is_slight or quotes or signals.value("code_share") > _MOSTLY_CODE):
        return True
    if (reading.language or thread_language) in (ENGLISH, None):
        return False
    intrudes = reading.language is not None and reading.language != thread_language
    is_gibberish = (
        signals.value("longest_word") > log1p(_LONGEST_REAL_WORD) or signals.value("character_runs") > 0.3
    )
    return not (
        intrudes and (is_gibberish or signals.value("disguise") or signals.value("links_to_one_host"))
    )
