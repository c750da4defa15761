"""Scores each reply and gives the reasons for its badge."""

import re

import numpy as np

from answersift.evidence import FEATURE_NAMES, Evidence
from answersift.formats.analysis import Quality
from answersift.inference.arrays import Floats, logit, sigmoid
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model
from answersift.occlusion import Cause, Occlusion, strongest
from answersift.quality.badge import Reply, badge_for
from answersift.quality.crowd import CROWD_NAMES, CROWD_REASONS, crowd_view, votes_of
from answersift.quality.reasons import ABOUT_RIVALS, ABOUT_THE_QUESTION, CAUSES, SMALLEST_MOVE, as_stray
from answersift.reading import Reading
from answersift.text.language import ENGLISH

# The most that a reply's standing among its rivals takes from its chance of being a good answer.
STANDING_SHARE = 0.3
_FEWEST_RIVALS = 2
_NEWS_SITES = re.compile(r"//(?:news\.ycombinator\.com|lobste\.rs)/")
_ASKS = re.compile(r"^ask\b|\?", re.IGNORECASE)
_FEWEST_WORDS_BESIDE_A_LINK = 4


def combined_logits(answers: Floats, standing: Floats) -> Floats:
    """Among replies that all answer, as on Stack Exchange, their standing decides the order."""
    return logit(answers * (1 - STANDING_SHARE * (1 - standing)))


class QualityJudge:
    def __init__(self, bundle: Bundle) -> None:
        bundle.require_features("quality", FEATURE_NAMES)
        self._answers, self._standing, self._aside = (
            Model(bundle.path(f"quality-{name}.onnx")) for name in ("answers", "standing", "aside")
        )
        self._slope, self._intercept = (
            bundle.threshold("quality_slope"),
            bundle.threshold("quality_intercept"),
        )
        self._good_from = bundle.threshold("quality_good")
        self._crowd_weights = np.array([bundle.threshold(f"crowd_{name}") for name in CROWD_NAMES])
        self._occlusion = Occlusion(CAUSES, FEATURE_NAMES, np.load(bundle.path("quality-typical.npy")))

    def logits(self, rows: Floats) -> Floats:
        """Calibrated, and blind to votes."""
        return (
            self._slope * combined_logits(self._answers.predict(rows), self._standing.predict(rows))
            + self._intercept
        )

    def judge(self, evidence: Evidence) -> list[Quality]:
        rows, thread = evidence.features, evidence.thread
        logits, asides = self.logits(rows), self._aside.predict(rows)
        # Likes for a joke, or the accepted mark on a thank-you, do not make an answer of it.
        shifts = crowd_view(thread) * self._crowd_weights * (1 - asides[:, None]) ** 2
        scores = sigmoid(logits + shifts.sum(1)).tolist()
        off_topic = sigmoid(evidence.column("off_topic")).tolist()
        thread_note = _thread_note(evidence)
        effects = (
            [] if thread_note else self._occlusion.effects(rows, logits, self.logits, _moot_causes(evidence))
        )
        votes, verdicts = votes_of(thread), []
        for index, (post, reading) in enumerate(zip(thread.replies, evidence.reading.replies, strict=True)):
            score = round(scores[index], 5)
            if note := thread_note or _reply_note(reading):
                verdicts.append(Quality(score=score, label=None, reasons=[], note=note))
                continue
            by_asker = evidence.talk.by_asker[index]
            reply = Reply(
                reading, score, asides[index], off_topic[index], votes[index], bool(post.accepted), by_asker
            )
            label, causes = badge_for(reply, self._good_from), effects[index]
            if reply.strays and label != "aside" and evidence.reading.has_question:
                causes = as_stray(causes)
            causes += [
                effect for effect in zip(shifts[index].tolist(), CROWD_REASONS, strict=True) if effect[0]
            ]
            reasons = strongest(causes, SMALLEST_MOVE, {"good": 1, "fair": 0}.get(label, -1))
            verdicts.append(Quality(score=score, label=label, reasons=reasons))
        return verdicts


def _moot_causes(evidence: Evidence) -> list[Cause]:
    about_rivals = ABOUT_RIVALS if len(evidence.thread.replies) <= _FEWEST_RIVALS else ()
    return [*about_rivals, *([] if evidence.reading.has_question else [ABOUT_THE_QUESTION])]


def _thread_note(evidence: Evidence) -> str | None:
    thread, question = evidence.thread, evidence.reading.question
    only_a_link = question.word_count < _FEWEST_WORDS_BESIDE_A_LINK and question.surface.measure("links") > 0
    looks_like_news = (only_a_link or _NEWS_SITES.search(thread.url or "")) and not thread.partial
    asks = _ASKS.search(thread.title or "") or evidence.reading.title.questions or question.questions
    if (thread.kind or "").lower() in ("link", "news") or (looks_like_news and not asks and not thread.kind):
        return "This is a link or news thread, so its replies are not answers."
    return _language_note(evidence.language, "thread")


def _reply_note(reading: Reading) -> str | None:
    return (
        "This reply has no text to judge." if reading.is_empty else _language_note(reading.language, "reply")
    )


def _language_note(language: str | None, part: str) -> str | None:
    return (
        None
        if language in (ENGLISH, None)
        else f"Badges are for English only, and this {part} is in another language."
    )
