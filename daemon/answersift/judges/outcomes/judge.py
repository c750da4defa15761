"""Scores each reply's type, the reports on each answer, and the thread's status."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from answersift.features.content import within_thread
from answersift.features.thread import ThreadFeatures
from answersift.features.thread_inputs import Layout
from answersift.formats.analysis import EvidenceKind
from answersift.inference.arrays import SMALLEST_PROBABILITY, Floats, sigmoid, softmax
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns
from answersift.inference.heads import (
    HEADS,
    KINDS,
    REPLY_TYPES,
    REPORT_HEADS,
    STATUSES,
    SUCCESSES,
    SUPERSEDED,
    TYPE_HEADS,
    UNREAD,
)
from answersift.judges.outcomes.comments import comment_claims, comment_reports
from answersift.judges.scores import LOWEST_CHANCE, LOWEST_LOGIT, Report, Scores

ANSWER = REPLY_TYPES.index("answer")
CONTEXT_NAMES = ("context_good", "context_best", "context_good_lead", "context_best_lead")


class OutcomeJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self._model = bundle, Classifier(bundle, "thread").model
        self._words_share = bundle.threshold("type_words_share")

    @cached_property
    def _comment_claims(self) -> Classifier:
        return Classifier(self._bundle, "comment-claim")

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        if not thread.replies:
            asks = float(sigmoid(thread.question.output.heads[HEADS.index("asks")]))
            scores.status = {"solved": 0.0, "answered": 0.0, "open": asks, "none": 1 - asks}
            return
        posts = (thread.question, *thread.replies)
        own_types = np.array([post.output.heads for post in posts])[:, : len(TYPE_HEADS)]
        # The question was read with its title, which its own segments leave out.
        asked = thread.question.output.segments[:, : len(REPORT_HEADS)].max(0, initial=UNREAD)
        own_reports = np.array([asked, *(reply.reports for reply in thread.replies)])
        layout = Layout(
            thread.thread, thread.conversation, thread.addressees, [p.surface.topic for p in posts]
        )
        inputs = layout.inputs(thread.views, np.flatnonzero(own_reports[1:].max(1) > LOWEST_LOGIT).tolist())
        types, says, about, good, best, status, approaches = self._model.run(
            thread.vectors, own_types, own_reports, *inputs, np.zeros(len(posts), np.int64)
        )
        # The thread model learned a few forums' habits, such as where their bots post. The words temper that.
        scores.types = softmax(types + self._words_share * (own_types - types))[1:] + SMALLEST_PROBABILITY
        chances = sigmoid(says)[:, None] * softmax(about.swapaxes(1, 2)).swapaxes(1, 2)[:, :-1]
        scores.reports = list(_reply_reports(thread, chances[1:], inputs.candidates[1:] - 1, own_reports[1:]))
        if any(post.comments for post in thread.thread.replies):
            claims, columns = comment_claims(thread)
            scores.reports += comment_reports(thread, claims, self._comment_claims.chance(columns))
        scores.status = dict(zip(STATUSES, softmax(status[0]).tolist(), strict=True))
        if own_reports[1:, SUCCESSES].max() <= LOWEST_LOGIT:
            scores.status |= {"solved": 0.0, "answered": scores.status["answered"] + scores.status["solved"]}
        if not thread.has_question:
            scores.status["none"] = 0.0
        # Only the gaps between the logits of `best` mean anything.
        logits = np.column_stack([good[1:], best[1:] - best[1:].max()])
        scores.context = Columns(CONTEXT_NAMES, np.hstack([logits, within_thread(logits)[1]]))
        scores.approaches = approaches[1:]


def _reply_reports(
    thread: ThreadFeatures, chances: Floats, candidates: NDArray[np.int64], own_reports: Floats
) -> Iterator[Report]:
    """`chances` has, for each reply, a row for each of its candidates and a column for each of KINDS."""
    conversation = thread.conversation
    time_of = {index: time for time, index in enumerate(conversation.order)}

    def report(speaker: int, about: int, kind: EvidenceKind, head: str, chance: float) -> Report:
        return Report(
            about=about,
            kind=kind,
            post=thread.thread.replies[speaker].id,
            text=thread.replies[speaker].quote(head),
            chance=chance,
            author=conversation.authors[speaker],
            by_asker=conversation.by_asker[speaker],
            is_comment=False,
            time=time_of[speaker],
        )

    for speaker, place, column in np.argwhere(
        (chances > LOWEST_CHANCE) & (candidates >= 0)[..., None]
    ).tolist():
        about, kind = int(candidates[speaker, place]), KINDS[column]
        head = max(("worked", "fixed"), key=thread.replies[speaker].report) if kind == "worked" else kind
        # Evidence needs a sentence to quote.
        if (kind == "worked" or about != speaker) and thread.replies[speaker].report(head) > LOWEST_LOGIT:
            yield report(speaker, about, kind, head, float(chances[speaker, place, column]))
    # An edit note is about its own post, so the encoder's word stands.
    notes = sigmoid(own_reports[:, SUPERSEDED])
    for speaker in np.flatnonzero(notes > LOWEST_CHANCE).tolist():
        yield report(speaker, speaker, "outdated", "superseded", float(notes[speaker]))


def evidence_columns(count: int, reports: Sequence[Report]) -> Columns:
    """For each reply, the likeliest report of each kind."""
    names = ("worked_for_asker", "worked_for_other", "failed_for_asker", "failed_for_other", "contested")
    rows = np.zeros((count, len(names)), np.float32)
    for report in reports:
        who = "asker" if report.by_asker else "other"
        name = f"{report.kind}_for_{who}" if report.kind in ("worked", "failed") else "contested"
        rows[report.about, names.index(name)] = max(rows[report.about, names.index(name)], report.chance)
    return Columns(names, rows)
