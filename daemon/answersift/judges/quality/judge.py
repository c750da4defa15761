"""Scores how well each reply answers, and how likely it is to be the one to read first."""

import numpy as np

from answersift.features.content import within_thread
from answersift.features.crowd import crowd_view
from answersift.features.place import lateness
from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import Floats, logit, sigmoid
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns, side_by_side
from answersift.judges.outcomes.judge import ANSWER, evidence_columns
from answersift.judges.scores import Scores

# A forum's own corrections, which `answersift-train adapt` adds to a bundle.
CORRECTION, QUALITY_CORRECTION = "preference-correction", "quality-correction"


def combined_logits(answers: Floats, popularity: Floats, popularity_share: float) -> Floats:
    """Among replies that all answer, as on Stack Exchange, their popularity decides the order."""
    return logit(answers * (1 - popularity_share * (1 - popularity)))


def preference_columns(thread: ThreadFeatures, scores: Scores, popularity: Floats) -> Columns:
    evidence = evidence_columns(len(popularity), scores.reports)
    worked = evidence.pick(("worked_for_asker", "worked_for_other")).max(1)
    compared = np.column_stack([scores.quality, logit(popularity), worked])
    leads = within_thread(compared)[1]
    names = (
        "quality",
        "vote_share",
        "worked",
        "quality_lead",
        "vote_share_lead",
        "worked_lead",
        "answers",
    )
    return side_by_side(
        thread.views,
        scores.context,
        evidence,
        Columns(names, np.column_stack([compared, leads, scores.types[:, ANSWER]])),
    )


class QualityJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._preference = Classifier(bundle, "preference")
        self._own = _QualityModels(bundle)
        # A bundle with an encoder of its own knows only English.
        self._other = _QualityModels(bundle.base) if bundle.base and self._own.encoder else self._own
        self._correction, self._quality_correction = (
            Classifier(bundle, name) if name in bundle.manifest.models else None
            for name in (CORRECTION, QUALITY_CORRECTION)
        )

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        if not thread.replies:
            return
        scores.quality, popularity = self._other.score(thread, scores)
        scores.off_topic = sigmoid(thread.views.column("off_topic"))
        columns = preference_columns(thread, scores, popularity)
        scores.preference = logit(self._preference.chance(columns))
        if self._own is not self._other and thread.is_english:
            # Whatever such a bundle has learned beyond the shipped one also moves the order.
            own = self._own.score(thread, scores)[0]
            scores.preference += own - scores.quality
            scores.quality = own
        if self._correction:
            scores.preference += logit(self._correction.chance(columns))
        if self._quality_correction:
            scores.quality = scores.quality + logit(self._quality_correction.chance(columns))
        answer_share = float(scores.types[:, ANSWER].mean())
        late = lateness(thread.thread, thread.conversation, answer_share)
        scores.lateness = (
            self._bundle.threshold("rank_lateness") * late * (1 - columns.column("worked_for_asker"))
        )
        crowd = crowd_view(thread.thread, thread.votes, answer_share)
        scores.crowd = crowd.rows @ [self._bundle.threshold(f"crowd_{name}") for name in crowd.names]


class _QualityModels:
    def __init__(self, bundle: Bundle) -> None:
        self._answers, self._popularity = (
            Classifier(bundle, "quality-answers"),
            Classifier(bundle, "quality-popularity"),
        )
        self.encoder = self._answers.spec.encoder
        self._slope, self._intercept, self._popularity_share, self._type_weight = (
            bundle.threshold(f"quality_{name}")
            for name in ("slope", "intercept", "popularity_share", "type_weight")
        )

    def score(self, thread: ThreadFeatures, scores: Scores) -> tuple[Floats, Floats]:
        """The calibrated log-odds of a good answer, and the share of its rivals that it would outvote."""
        views = side_by_side(thread.for_encoder(self.encoder).views, scores.context)
        popularity = self._popularity.chance(views)
        combined = combined_logits(self._answers.chance(views), popularity, self._popularity_share)
        combined += self._type_weight * np.log(scores.types[:, ANSWER])
        return self._slope * combined + self._intercept, popularity
