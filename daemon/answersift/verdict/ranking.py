"""Decides each reply's type, the order of the answers, the thread's status and the badges."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from answersift.formats.analysis import Label, ReplyType, Spam, Status
from answersift.inference.arrays import Floats
from answersift.inference.heads import REPLY_TYPES
from answersift.judges.outcomes.judge import ANSWER
from answersift.judges.scores import Report
from answersift.verdict.evidence import WARNINGS
from answersift.verdict.facts import ReplyFacts, ThreadFacts, Thresholds

_MOST_GOOD = 4
# With fewer, a reply may be picking one of the question's options.
_FEWEST_WORDS_TO_RESTATE = 7


@dataclass
class Judged:
    """One reply. `quality` and `preference` are log-odds that already count votes and marks."""

    facts: ReplyFacts
    type: ReplyType
    answers: float
    quality: float
    preference: float
    lateness: float
    off_topic: float
    has_doubtful_link: bool
    spam: Spam
    reports: list[Report]

    @property
    def is_answer(self) -> bool:
        return self.type == "answer" and not self.facts.note

    @property
    def is_suspect(self) -> bool:
        return self.spam["hidden"] or bool(self.spam["caution"])

    def has(self, *kinds: str) -> bool:
        return any(report.kind in kinds for report in self.reports)

    @property
    def is_disowned(self) -> bool:
        return any(report.kind == "outdated" and report.post == self.facts.id for report in self.reports)

    @property
    def may_be_best(self) -> bool:
        return not (self.is_suspect or self.has_failed or self.is_disowned or self.facts.votes < 0)

    @property
    def has_failed(self) -> bool:
        return self.has("failed") and not (self.has("worked") or self.facts.accepted or self.facts.votes > 1)


def type_of(chances: Floats, reply: ReplyFacts, threshold: Thresholds) -> ReplyType:
    """A mark tips a doubtful reply. Votes do not, since "me too" gets them as well."""
    only_restates = reply.is_filler or (reply.old_words >= _FEWEST_WORDS_TO_RESTATE and not reply.new_words)
    if reply.is_bot:
        return "bot"
    if reply.accepted and chances[ANSWER] >= threshold("marked_answer"):
        return "answer"
    likeliest = REPLY_TYPES[int(chances.argmax())]
    return "chatter" if likeliest == "answer" and only_restates else likeliest


def score_of(reply: Judged, threshold: Thresholds) -> float:
    """The chance of a good answer, given all that the page shows."""
    log_odds = (
        reply.quality + _evidence_shift(reply, threshold) + threshold("shift_suspect") * reply.is_suspect
    )
    return 1 / (1 + exp(-max(log_odds, -30)))


def _evidence_shift(reply: Judged, threshold: Thresholds) -> float:
    return sum(threshold(f"shift_{kind}") for kind in sorted({report.kind for report in reply.reports}))


def ranked_answers(replies: Sequence[Judged], threshold: Thresholds) -> list[int]:
    """Hidden posts have no rank. Cautioned ones come last, after the others that cannot be best."""

    def place(index: int) -> tuple[bool, bool, bool, float]:
        reply = replies[index]
        # The model has weighed what replies say. Few of them call an answer outdated, so that is added here.
        preference = reply.preference - reply.lateness + threshold("rank_outdated") * reply.has("outdated")
        return reply.is_suspect, not reply.may_be_best, _lures(reply, threshold), -preference

    return sorted(
        (n for n, reply in enumerate(replies) if reply.is_answer and not reply.spam["hidden"]), key=place
    )


def status_of(
    thread: ThreadFacts, replies: Sequence[Judged], chances: dict[str, float], threshold: Thresholds
) -> Status | None:
    answers = [reply for reply in replies if reply.is_answer and not reply.is_suspect]
    is_endorsed = any(reply.has("worked") for reply in answers)
    if thread.is_link:
        return None
    if thread.marked_solved and not any(reply.facts.accepted and reply.is_suspect for reply in replies):
        return "solved"
    if thread.note or chances["none"] >= threshold("status_none"):
        return None
    # The model has also heard what scams say of themselves.
    if chances["solved"] >= threshold("status_solved") and (
        is_endorsed or not any(r.is_suspect for r in replies)
    ):
        return "solved"
    is_endorsed |= any(reply.facts.votes > 1 for reply in answers)
    if any(not reply.has_failed for reply in answers) and (
        is_endorsed or chances["open"] < threshold("status_open")
    ):
        return "answered"
    # The answer may be on another page, or in a reply that could not be judged.
    return None if thread.is_partial or any(r.facts.note and r.type == "answer" for r in replies) else "open"


def labels_of(replies: Sequence[Judged], ranking: Sequence[int], threshold: Thresholds) -> list[Label | None]:
    """Those in `ranking` may earn `good`. Where nearly every reply answers, only the first few do."""
    asides = len(replies) - len(ranking)
    room = min(max(len(replies) // 2, min(len(replies) - 1, 2), 1), _MOST_GOOD + asides)
    top_votes = max((replies[index].facts.votes for index in ranking), default=0)
    earning = [index for index in ranking if _earns_good(replies[index], top_votes, threshold)]

    def claim(index: int) -> tuple[bool, bool, float]:
        """Not simply the rank, which follows a reply's place."""
        return 0 < top_votes == replies[index].facts.votes, index == ranking[0], replies[index].preference

    good = set(sorted(earning, key=claim, reverse=True)[:room])
    return [
        "good" if index in good else _lesser_label(reply, threshold) for index, reply in enumerate(replies)
    ]


def _earns_good(reply: Judged, top_votes: float, threshold: Thresholds) -> bool:
    if reply.is_suspect or reply.facts.votes < 0 or reply.has(*WARNINGS) or _lures(reply, threshold):
        return False
    if reply.facts.accepted or reply.has("worked") or 0 < top_votes == reply.facts.votes:
        return reply.answers >= threshold("endorsed_answer") or reply.facts.accepted
    is_on_topic = reply.off_topic < threshold("off_topic") or reply.facts.votes > 0
    return (
        is_on_topic
        and reply.answers >= threshold("good_answer")
        and score_of(reply, threshold) >= threshold("good")
    )


def _lures(reply: Judged, threshold: Thresholds) -> bool:
    """Too little for a caution, but enough not to recommend it. One vote is easily faked."""
    facts = reply.facts
    is_vouched_for = facts.accepted or facts.is_staff or facts.votes >= threshold("trusted_votes")
    return reply.has_doubtful_link and not (is_vouched_for or reply.has("worked"))


def _lesser_label(reply: Judged, threshold: Thresholds) -> Label | None:
    if reply.facts.note:
        return None
    if reply.is_suspect:
        return "poor"
    if not reply.is_answer:
        return "aside"
    is_weak = reply.facts.votes < 0 or score_of(reply, threshold) < threshold("poor")
    return "poor" if is_weak and not (reply.facts.accepted or reply.has("worked")) else "fair"
