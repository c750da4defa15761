"""Scores each reply's type, the reports on each answer, and the thread's status."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p

import numpy as np

from answersift.features.social import author_of
from answersift.features.thread import ThreadFeatures
from answersift.formats.analysis import EvidenceKind
from answersift.inference.arrays import SMALLEST_PROBABILITY, Floats, sigmoid
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns, side_by_side
from answersift.inference.heads import HEADS, REPLY_TYPES, REPORT_HEADS, TYPE_HEADS
from answersift.judges.outcomes.claims import (
    Claim,
    comment_claims,
    link_candidates,
    reply_claims,
)
from answersift.judges.scores import Report, Scores
from answersift.text.addresses import contacts_in, links_in

KIND_OF: dict[str, EvidenceKind] = {
    "worked": "worked",
    "fixed": "worked",
    "failed": "failed",
    "outdated": "outdated",
    "superseded": "outdated",
    "disputed": "disputed",
}
ANSWER = REPLY_TYPES.index("answer")
_LOWEST_CHANCE = 0.03
_OF_LAST_POST = (
    "asker_last_type_answer",
    "asker_last_type_feedback",
    "asker_last_type_follow-up",
    "asker_last_says_worked",
    "asker_last_says_fixed",
    "asker_last_says_failed",
)


class OutcomeJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._types, self._claims, self._links, self._status = (
            Classifier(bundle, name) for name in ("reply-type", "reply-claim", "claim-link", "status")
        )

        self._words_share = bundle.threshold("type_words_share")

    @cached_property
    def _comment_claims(self) -> Classifier:
        return Classifier(self._bundle, "comment-claim")

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        if not thread.replies:
            asks = 1 / (1 + float(np.exp(-asks_logit(thread))))
            scores.status = {"solved": 0.0, "answered": 0.0, "open": asks, "none": 1 - asks}
            return
        scores.types = with_own_words(self._types.chances(thread.views), thread, self._words_share)
        claims, columns = reply_claims(thread)
        chances = self._claims.chance(columns)
        pairs, columns = link_candidates(thread, speakers_of(claims, chances))
        scores.reports = list(reply_reports(thread, claims, chances, pairs, self._links.chance(columns)))
        if any(post.comments for post in thread.thread.replies):
            claims, columns = comment_claims(thread)
            scores.reports += comment_reports(thread, claims, self._comment_claims.chance(columns))
        status = self._status.chances(status_columns(thread, scores))[0]
        scores.status = dict(zip(self._status.spec.classes, status.tolist(), strict=True))


def with_own_words(types: Floats, thread: ThreadFeatures, share: float) -> Floats:
    """The model of types learned a few forums' habits, such as where their bots post.

    The words temper that.
    """
    mixed = types ** (1 - share) * thread.views.pick(TYPE_HEADS) ** share + SMALLEST_PROBABILITY
    return np.asarray(mixed / mixed.sum(1, keepdims=True))


def asks_logit(thread: ThreadFeatures) -> float:
    return float(thread.question.output.heads[HEADS.index("asks")]) if thread.has_question else 4.0


def speakers_of(claims: Sequence[Claim], chances: Floats) -> list[int]:
    pairs = zip(claims, chances, strict=True)
    return sorted(
        {claim.reply for claim, chance in pairs if chance > _LOWEST_CHANCE and claim.head != "superseded"}
    )


def reply_reports(
    thread: ThreadFeatures,
    claims: Sequence[Claim],
    chances: Floats,
    pairs: Sequence[tuple[int, int]],
    links: Floats,
) -> Iterator[Report]:
    targets: dict[int, dict[int, float]] = defaultdict(dict)
    for (speaker, target), chance in zip(pairs, links.tolist(), strict=True):
        targets[speaker][target] = chance
    conversation = thread.conversation
    time_of = {index: time for time, index in enumerate(conversation.order)}
    for claim, chance in zip(claims, chances.tolist(), strict=True):
        own = targets[claim.reply]
        if KIND_OF[claim.head] != "worked":
            own = {target: link for target, link in own.items() if target != claim.reply}
        if claim.head == "superseded":
            own = {claim.reply: 1.0}
            # Too few real threads hold an edit note to teach the later model, so the encoder's word stands.
            chance = float(sigmoid(claim.read.reports[REPORT_HEADS.index(claim.head)]))
        total = max(sum(own.values()), 1)
        for target, link in own.items():
            if (joint := chance * link / total) > _LOWEST_CHANCE:
                yield Report(
                    target,
                    KIND_OF[claim.head],
                    thread.thread.replies[claim.reply].id,
                    claim.read.quote(claim.head),
                    joint,
                    conversation.authors[claim.reply],
                    conversation.by_asker[claim.reply],
                    False,
                    time_of[claim.reply],
                )


def comment_reports(thread: ThreadFeatures, claims: Sequence[Claim], chances: Floats) -> Iterator[Report]:
    asker = author_of(thread.thread.question)
    for claim, chance in zip(claims, chances.tolist(), strict=True):
        comment = thread.comments[claim.reply][place := claim.comment or 0].comment
        author = author_of(comment)
        if chance > _LOWEST_CHANCE and not (
            claim.head == "worked" and _points_elsewhere(claim.read.quote(claim.head))
        ):
            by_asker = asker is not None and author == asker
            yield Report(
                claim.reply,
                KIND_OF[claim.head],
                comment.id,
                claim.read.quote(claim.head),
                chance,
                author,
                by_asker,
                True,
                place,
            )


def _points_elsewhere(sentence: str) -> bool:
    """Comments are not judged as spam, so praise that carries a link or a contact is not repeated."""
    return bool(links_in(sentence) or any(contacts_in(sentence)))


def evidence_columns(count: int, reports: Sequence[Report]) -> Columns:
    """For each reply, the likeliest report of each kind."""
    names = ("worked_for_asker", "worked_for_other", "failed_for_asker", "failed_for_other", "contested")
    rows = np.zeros((count, len(names)), np.float32)
    for report in reports:
        who = "asker" if report.by_asker else "other"
        name = f"{report.kind}_for_{who}" if report.kind in ("worked", "failed") else "contested"
        rows[report.about, names.index(name)] = max(rows[report.about, names.index(name)], report.chance)
    return Columns(names, rows)


def status_columns(thread: ThreadFeatures, scores: Scores) -> Columns:
    views, answers = thread.views, scores.types[:, ANSWER]
    evidence = evidence_columns(len(answers), scores.reports)
    by_asker, position = np.array(thread.conversation.by_asker), views.column("relative_position")
    worked, fixed, failed = (views.column(f"says_{head}") for head in ("worked", "fixed", "failed"))
    unfailed = answers * (1 - evidence.pick(("failed_for_asker", "failed_for_other")).max(1))
    own = {
        "asks": asks_logit(thread),
        "replies": log1p(min(len(answers), 14)),
        "top_answer": answers.max(),
        "top_unfailed": unfailed.max(),
        "unfailed": min(unfailed.sum(), 4),
        "top_good": views.column("good").max(),
        "asker_posts": min(by_asker.sum(), 4),
        "asker_worked": (worked * by_asker).max(),
        "asker_fixed": (fixed * by_asker).max(),
        "asker_failed": (failed * by_asker).max(),
        "asker_answers": (answers * by_asker).max(),
        "other_worked": (worked * ~by_asker).max(),
        "other_fixed": (fixed * ~by_asker).max(),
        "worked_last": float((np.maximum(worked, fixed) - failed) @ position),
        "same_problem": min(scores.types[:, REPLY_TYPES.index("same-problem")].sum(), 3),
    }
    own |= {f"top_{name}": value for name, value in zip(evidence.names, evidence.rows.max(0), strict=True)}
    return side_by_side(
        Columns.of({name: [value] for name, value in own.items()}), views.subset(_OF_LAST_POST).at([0])
    )
