"""Fits the models of reply types, claims, links and status, each on held-out chances of the last."""

from collections.abc import Sequence

import numpy as np

from answersift.features.reaction import REACTION_NAMES, WORDS_NAMES
from answersift.features.social import SOCIAL_NAMES
from answersift.inference.heads import REPLY_TYPES
from answersift.judges.outcomes.claims import link_candidates, reply_claims
from answersift.judges.outcomes.judge import (
    ANSWER,
    KIND_OF,
    reply_reports,
    speakers_of,
    status_columns,
    with_own_words,
)
from answersift_training.corpora.catalogue import FORUMS
from answersift_training.corpora.labelled import WRITTEN
from answersift_training.draft import Draft
from answersift_training.estimators import Part, balanced_threshold, blended, boosted, fit_model, linear
from answersift_training.folds import teaches_teacher
from answersift_training.observation import Observed

STATUSES = ("solved", "answered", "open", "none")
# Precision and recall.
_AIMS = {"worked": (0.77, 0.42), "failed": (0.62, 0.3), "solved": (0.87, 0.64)}
_TYPE_COLUMNS = (
    *WORDS_NAMES,
    *REACTION_NAMES,
    *SOCIAL_NAMES[:3],
    *SOCIAL_NAMES[7:],
    "good",
    "aside",
    "off_topic",
    "standing",
    "question_cosine",
    "words",
    "question_marks",
    "ends_asking",
    "links",
    "code_length",
    "share_from_question",
    "new_words",
)
_VOTED_SITE_WEIGHT = 0.3
# The few model-written threads stand for every other kind of site.
_WRITTEN_WEIGHT = 3.0


def train_outcomes(observed: Sequence[Observed], draft: Draft, seed: int) -> None:
    parts = [Part(each.item.key, each.features.views, *_type_labels(each)) for each in observed]
    model = boosted(seed, 70, learning_rate=0.09, max_features=0.2)
    for each, chances in zip(
        observed, fit_model(draft, "reply-type", model, parts, _TYPE_COLUMNS, REPLY_TYPES), strict=True
    ):
        each.scores.types = with_own_words(
            chances, each.features, draft.manifest.thresholds["type_words_share"]
        )
    _train_reports(observed, draft, seed)
    parts = [
        Part(each.item.key, status_columns(each.features, each.scores), *_status_label(each))
        for each in observed
    ]
    for each, chances in zip(
        observed, fit_model(draft, "status", linear(0.1), parts, classes=STATUSES), strict=True
    ):
        each.scores.status = dict(zip(STATUSES, chances[0].tolist(), strict=True))
    unseen = unseen_by_any_encoder(observed)
    solved = [bool(each.item.outcome and each.item.outcome.status == "solved") for each in unseen]
    draft.manifest.thresholds["status_solved"] = balanced_threshold(
        solved, [e.scores.status["solved"] for e in unseen], *_AIMS["solved"]
    )
    for kind in ("worked", "failed"):
        draft.manifest.thresholds[f"reply_{kind}"] = evidence_threshold(unseen, kind, *_AIMS[kind])


def unseen_by_any_encoder(observed: Sequence[Observed]) -> list[Observed]:
    return [
        e
        for e in observed
        if e.item.outcome and e.item.site != WRITTEN and not (e.is_variant or teaches_teacher(e.item))
    ]


def evidence_threshold(observed: Sequence[Observed], kind: str, precision: float, recall: float) -> float:
    """Judged by answer: whether the page says that of it."""
    truth = {
        (e.item.key, r.about)
        for e in observed
        for r in e.item.reports
        if r.kind == kind and r.about and r.stands
    }
    found: dict[tuple[str, str | None], float] = {}
    for each in observed:
        for report in sorted(each.scores.reports, key=lambda report: report.chance):
            if report.kind == kind:
                found[each.item.key, each.item.thread.replies[report.about].id] = report.chance
    return balanced_threshold(
        [key in truth for key in found], list(found.values()), precision, recall, len(truth - found.keys())
    )


def _is_voted_site(each: Observed) -> bool:
    return each.item.site not in (*FORUMS, WRITTEN, "semeval")


def _type_labels(each: Observed) -> tuple[list[float], float]:
    item = each.item
    if item.outcome:
        weight = _WRITTEN_WEIGHT if item.site == WRITTEN else 1.0
        return [REPLY_TYPES.index(item.outcome.types[post.id]) for post in item.thread.replies], weight
    if item.site == "semeval":
        # Its other replies are of unknown type, so they take what the encoder finds likeliest beside an
        # answer.
        others = each.features.views.pick(WORDS_NAMES[: len(REPLY_TYPES)]) * (
            np.arange(len(REPLY_TYPES)) != ANSWER
        )
        known = [
            {1.0: ANSWER, 0.0: other}.get(item.good.get(p.id, -1), np.nan)
            for p, other in zip(item.thread.replies, others.argmax(1), strict=True)
        ]
        return known, 0.15
    answers = _is_voted_site(each) or (item.site == WRITTEN and item.good.get("a") == 1)
    return [ANSWER if answers else np.nan] * len(item.thread.replies), _VOTED_SITE_WEIGHT


def _status_label(each: Observed) -> tuple[list[float], float]:
    """Where votes or labels show a good answer and the asker stays away, the thread is answered."""
    item = each.item
    if item.outcome:
        return [STATUSES.index(item.outcome.status or "none")], 1.0
    has_answer = _is_voted_site(each) or 1 in item.good.values()
    return [
        STATUSES.index("answered") if has_answer and not any(each.features.conversation.by_asker) else np.nan
    ], _VOTED_SITE_WEIGHT


def _train_reports(observed: Sequence[Observed], draft: Draft, seed: int) -> None:
    claims, parts = [], []
    for each in observed:
        own, columns = reply_claims(each.features)
        ids, said = (
            [post.id for post in each.item.thread.replies],
            {(r.by, r.kind) for r in each.item.reports},
        )
        is_labelled = [bool(each.item.outcome) and claim.head != "superseded" for claim in own]
        labels = [
            (ids[claim.reply], KIND_OF[claim.head]) in said if known else np.nan
            for claim, known in zip(own, is_labelled, strict=True)
        ]
        claims.append(own)
        parts.append(Part(each.item.key, columns, labels))
    chances = fit_model(draft, "reply-claim", blended(seed), parts)
    pairs, parts = [], []
    for each, own, own_chances in zip(observed, claims, chances, strict=True):
        ids = [post.id for post in each.item.thread.replies]
        links = {
            (r.by, r.about)
            for r in each.item.reports
            if each.item.outcome and (r.kind == "worked" or r.by != r.about)
        }
        reporters = {by for by, _ in links}
        speakers = sorted(
            {*speakers_of(own, own_chances), *(n for n, post_id in enumerate(ids) if post_id in reporters)}
        )
        own_pairs, columns = link_candidates(each.features, speakers)
        pairs.append(own_pairs)
        parts.append(
            Part(
                each.item.key,
                columns,
                [(ids[a], ids[b]) in links if ids[a] in reporters else np.nan for a, b in own_pairs],
            )
        )
    linked = fit_model(draft, "claim-link", blended(seed, 0.2), parts)
    for n, each in enumerate(observed):
        each.scores.reports = list(reply_reports(each.features, claims[n], chances[n], pairs[n], linked[n]))
