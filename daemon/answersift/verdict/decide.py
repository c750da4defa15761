"""The one step from scores to what a reader is told."""

from collections.abc import Sequence
from typing import NamedTuple

from answersift.formats.analysis import (
    Evidence,
    Label,
    PostAnalysis,
    Quality,
    Question,
    Spam,
    Status,
    Strictness,
)
from answersift.judges.outcomes.judge import ANSWER
from answersift.judges.scores import Scores
from answersift.verdict.evidence import evidence_reasons, reports_that_stand
from answersift.verdict.facts import ThreadFacts, Thresholds
from answersift.verdict.ranking import Judged, labels_of, ranked_answers, score_of, status_of, type_of
from answersift.verdict.spam import has_doubtful_link, spam_verdict

_MOST_REASONS = 3
_OFF_TOPIC = "Has little to do with the question"
_ASIDES = {
    "bot": "An automatic notice",
    "feedback": "Responds to an earlier suggestion",
    "same-problem": "Has the same problem",
    "request": "Asks for details",
}


class Verdict(NamedTuple):
    status: Status | None
    best: str | None
    posts: list[PostAnalysis]


def unjudged(
    post_id: str, quality: Quality | None = None, questions: Sequence[Question] = ()
) -> PostAnalysis:
    spam = Spam(score=0.0, hidden=False, caution=None, reasons=[])
    return PostAnalysis(
        id=post_id,
        type=None,
        evidence=[],
        gist=None,
        repeats=None,
        quality=quality,
        spam=spam,
        questions=list(questions),
    )


def decide(
    thread: ThreadFacts, scores: Scores, threshold: Thresholds, strictness: Strictness = "default"
) -> Verdict:
    replies = _judged(thread, scores, threshold, strictness)
    ranking = ranked_answers(replies, threshold)
    status = status_of(thread, replies, scores.status, threshold)
    has_best = (
        ranking and replies[ranking[0]].may_be_best and status != "open" and (status or thread.is_partial)
    )
    can_earn = status != "open" and bool(status or thread.is_partial or thread.note)
    labels = labels_of(replies, ranking if can_earn else [], threshold)
    rank_of = {index: rank for rank, index in enumerate(ranking, 1)}
    questions = _with_responses(scores, replies, status, threshold)
    if has_best and status == "solved" and len(questions[0]) == 1:
        questions[0][0]["answered_by"] = replies[ranking[0]].facts.id
    repeated = _repeated(scores, replies, threshold)
    votes = sorted(reply.facts.votes for reply in replies)
    most_votes = votes[-1] if len(votes) > 1 and votes[-1] > max(votes[-2], 0) else None
    posts = [unjudged(thread.question_id, questions=questions[0])]
    for index, (reply, label) in enumerate(zip(replies, labels, strict=True)):
        is_sure = scores.types[index].max() >= threshold("type_reason")
        reasons = _reasons(
            reply,
            label,
            most_votes,
            is_sure,
            thread.has_question and reply.off_topic >= threshold("off_topic_reason"),
        )
        quality = Quality(
            score=round(score_of(reply, threshold), 5), label=label, rank=rank_of.get(index), reasons=reasons
        )
        if reply.facts.note:
            quality["note"] = reply.facts.note
        gist = scores.gists[index] if index in rank_of else None
        post = PostAnalysis(
            id=reply.facts.id,
            type=reply.type,
            evidence=[
                Evidence(kind=report.kind, post=report.post, text=report.text) for report in reply.reports
            ],
            gist=gist.text if gist else None,
            repeats=repeated.get(index),
            quality=quality,
            spam=reply.spam,
            questions=questions[index + 1],
        )
        if gist and gist.is_code:
            post["gist_is_code"] = True
        posts.append(post)
    return Verdict(status, replies[ranking[0]].facts.id if has_best else None, posts)


def _judged(
    thread: ThreadFacts, scores: Scores, threshold: Thresholds, strictness: Strictness
) -> list[Judged]:
    replies = []
    for index, facts in enumerate(thread.replies):
        kind, answers = (
            type_of(scores.types[index], facts, threshold),
            float(scores.types[index, ANSWER]),
        )
        spam = spam_verdict(scores.suspicions[index], facts, threshold, strictness)
        # Likes for a joke, or the accepted mark on a thank-you, do not make an answer of it.
        crowd = float(scores.crowd[index]) * (kind == "answer")
        quality = float(scores.quality[index]) + threshold("crowd_in_score") * crowd
        preference = float(scores.preference[index]) + crowd
        replies.append(
            Judged(
                facts=facts,
                type=kind,
                answers=answers,
                quality=quality,
                preference=preference,
                lateness=float(scores.lateness[index]),
                off_topic=float(scores.off_topic[index]),
                has_doubtful_link=has_doubtful_link(scores.suspicions[index], threshold),
                spam=spam,
                reports=[],
            )
        )
    # A scam's "it worked for me" is part of the scam.
    unheard = {reply.facts.id for reply in replies if reply.is_suspect or reply.facts.note}
    for report in reports_that_stand(
        [each for each in scores.reports if each.post not in unheard], threshold
    ):
        reply = replies[report.about]
        if not reply.facts.note and not (reply.is_suspect and report.kind == "worked"):
            # What is reported on must have offered something.
            if reply.type not in ("answer", "bot") and reply.answers >= threshold("marked_answer"):
                reply.type = "answer"
            if reply.type == "answer":
                reply.reports.append(report)
    return replies


def _reasons(
    reply: Judged, label: Label | None, most_votes: float | None, is_sure: bool, is_off_topic: bool
) -> list[str]:
    if label == "aside" and reply.type == "chatter":
        return [_OFF_TOPIC] * is_off_topic
    if label == "aside":
        return [_ASIDES[reply.type]] if is_sure and reply.type in _ASIDES else []
    if label is None:
        return []
    shown = {
        "Downvoted by readers": reply.facts.votes < 0,
        "Accepted as the answer": reply.facts.accepted and not reply.is_suspect,
        "Has the most votes": reply.facts.votes == most_votes and not reply.is_suspect,
        _OFF_TOPIC: is_off_topic and label != "good" and not reply.has("worked"),
    }
    return [
        *evidence_reasons(reply.reports, reply.facts.id),
        *(text for text, holds in shown.items() if holds),
    ][:_MOST_REASONS]


def _repeated(scores: Scores, replies: Sequence[Judged], threshold: Thresholds) -> dict[int, str]:
    return {
        index: replies[found[0]].facts.id
        for index, found in enumerate(scores.repeats)
        if found
        and found[1] >= threshold("repeats")
        and all(replies[n].is_answer and not replies[n].is_suspect for n in (index, found[0]))
    }


def _with_responses(
    scores: Scores, replies: Sequence[Judged], status: Status | None, threshold: Thresholds
) -> list[list[Question]]:
    def response(chances: dict[int, float], is_opening: bool) -> str | None:
        usable = [
            (chance, -index)
            for index, chance in chances.items()
            if chance >= threshold("answered_by")
            and not (replies[index].is_suspect or replies[index].facts.note)
            and not (
                is_opening and (status == "open" or replies[index].has_failed or not replies[index].is_answer)
            )
        ]
        return replies[-max(usable)[1]].facts.id if usable else None

    return [
        [
            {**question, "answered_by": response(chances, not post)}
            for question, chances in zip(own, responses, strict=True)
        ]
        for post, (own, responses) in enumerate(zip(scores.questions, scores.responses, strict=True))
    ]
