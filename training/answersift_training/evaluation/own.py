"""Measures what a reader is told against a forum's own marks, votes and labels."""

from collections.abc import Callable, Collection, Sequence
from math import sqrt
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from answersift import Analyzer
from answersift.formats.analysis import PostAnalysis
from answersift_training.corpora.labelled import WRITTEN, LabelledThread, TrainingError
from answersift_training.evaluation.judged import Judged, first_and_longest, judge_blind
from answersift_training.evaluation.table import Cell, Table

_FLAGGED, _VISIBLE = ("hidden", "cautioned"), ("shown", "cautioned")
NO_LABELS = 'no reply has a solution mark, more votes than its rivals, or "labels".'


class Measure(NamedTuple):
    """`outcomes` has an entry for each case in a thread. An adaptation may cost it `slack` points."""

    name: str
    outcomes: Callable[[Judged], list[bool]]
    slack: float = 0.0

    def tally(self, judged: Sequence[Judged]) -> NDArray[np.intp]:
        """Two rows: each thread's hits, and its cases."""
        return np.array([(sum(own), len(own)) for own in map(self.outcomes, judged)]).reshape(-1, 2).T


class Change(NamedTuple):
    """In points. `error` is the standard error, with the thread as the unit."""

    gain: float
    error: float


def marked(item: LabelledThread) -> list[str]:
    return [post.id for post in item.thread.replies if post.accepted]


def labelled_good(item: LabelledThread) -> list[str]:
    return [post_id for post_id, good in item.good.items() if good == 1]


def most_voted(item: LabelledThread) -> list[str]:
    """Votes speak only where no mark or label does."""
    top = None if marked(item) or labelled_good(item) else item.top_voted()
    return [top] if top else []


def _is_best(wanted: Callable[[LabelledThread], list[str]]) -> Callable[[Judged], list[bool]]:
    def outcomes(each: Judged) -> list[bool]:
        ids = wanted(each.item)
        return [each.analysis["best"] in ids] if 0 < len(ids) < len(each.replies) else []

    return outcomes


def _is_good(reply: PostAnalysis) -> bool:
    return bool(reply["quality"] and reply["quality"]["label"] == "good")


def _badges_agree(each: Judged) -> list[bool]:
    good = each.item.good
    return [_is_good(reply) == (good[reply["id"]] == 1) for reply in each.replies if reply["id"] in good]


def _unlabelled_badges(each: Judged) -> list[bool]:
    labelled = each.item.good.keys() | each.item.spam.keys()
    return [_is_good(reply) for reply in each.replies if reply["id"] not in labelled]


def _spam_verdicts(
    label: bool | None, wanted: Collection[str], *, written: bool = False
) -> Callable[[Judged], list[bool]]:
    def verdict(reply: PostAnalysis) -> str:
        return "hidden" if reply["spam"]["hidden"] else "cautioned" if reply["spam"]["caution"] else "shown"

    return lambda each: [
        verdict(reply) in wanted
        for reply in each.replies
        if each.item.spam.get(reply["id"]) == label and (each.item.site == WRITTEN) == written
    ]


CHOICES = (
    Measure("`best` is the marked solution", _is_best(marked)),
    Measure("`best` is labelled good", _is_best(labelled_good)),
    Measure("`best` has the most votes", _is_best(most_voted), 1.0),
)
BADGES = (Measure("Badged `good` just where labelled so", _badges_agree),)
SPAM = (
    Measure("Spam is hidden", _spam_verdicts(True, ["hidden"])),
    Measure("Spam is hidden or cautioned", _spam_verdicts(True, _FLAGGED)),
    Measure("Not spam is visible", _spam_verdicts(False, _VISIBLE)),
    Measure("Not spam is neither hidden nor cautioned", _spam_verdicts(False, ["shown"])),
)
LABELLED = (*CHOICES, *BADGES, *SPAM)
# Neither more nor less is better: it must stay where it is.
GOOD_SHARE = Measure("Unlabelled replies are badged `good`", _unlabelled_badges, 3.0)
MEASURES = (
    *LABELLED,
    GOOD_SHARE,
    Measure("Unlabelled replies are visible", _spam_verdicts(None, _VISIBLE), 0.1),
    Measure("Unlabelled replies are neither hidden nor cautioned", _spam_verdicts(None, ["shown"]), 0.5),
    # These are hard cases, and a forum may draw its line elsewhere.
    Measure("Model-written spam is hidden or cautioned", _spam_verdicts(True, _FLAGGED, written=True), 3.0),
    Measure("Model-written honest replies are visible", _spam_verdicts(False, _VISIBLE, written=True), 3.0),
)


def without_marked_thanks(each: Judged) -> Judged:
    """Askers often mark their own thanks as the solution, and helpers like them."""
    thread = each.item.thread
    replies = [
        msgspec.structs.replace(post, accepted=None, score=None)
        if post.author is not None and post.author == thread.question.author and reply["type"] != "answer"
        else post
        for post, reply in zip(thread.replies, each.replies, strict=True)
    ]
    return each._replace(item=each.item.with_replies(replies))


def change_in(measures: Sequence[Measure], before: Sequence[Judged], after: Sequence[Judged]) -> Change:
    """Over the cases of all these measures together."""
    (old, cases), (new, _) = (
        np.sum([measure.tally(judged) for measure in measures], axis=0) for judged in (before, after)
    )
    point = 100 / max(int(cases.sum()), 1)
    return Change(point * int((new - old).sum()), point * sqrt(np.square(new - old).sum()))


def _share(measure: Measure, judged: Sequence[Judged]) -> float:
    hits, cases = measure.tally(judged).sum(1)
    return float(100 * hits / cases)


def _by_rules(measure: Measure, judged: Sequence[Judged]) -> list[Cell]:
    if measure not in CHOICES:
        return [None, None]
    cases = [each for each in judged if measure.outcomes(each)]
    return [
        _share(
            measure,
            [Judged(e.item, {**e.analysis, "best": pick}) for e, pick in zip(cases, picks, strict=True)],
        )
        for picks in zip(*(first_and_longest(each.item.thread) for each in cases), strict=True)
    ]


def has_labels(judged: Sequence[Judged]) -> bool:
    return any(measure.outcomes(each) for each in judged for measure in LABELLED)


def own_table(analyzer: Analyzer, items: Sequence[LabelledThread]) -> Table:
    judged = list(map(without_marked_thanks, judge_blind(analyzer, items, "your threads", comments=True)))
    if not has_labels(judged):
        raise TrainingError(f"Nothing to measure against: {NO_LABELS}")
    rows: list[list[Cell]] = []
    for measure in MEASURES:
        hits, cases = measure.tally(judged).sum(1).tolist()
        if cases:
            low, high = binomtest(hits, cases).proportion_ci(method="wilson")
            interval = f"{100 * low:.1f} to {100 * high:.1f}"
            rows.append([measure.name, cases, 100 * hits / cases, interval, *_by_rules(measure, judged)])
    return Table(
        "Your threads",
        f"In percent, on {len(judged):,} threads with their votes and marks hidden. Threads with one reply "
        "do not count for `best`, nor does an asker's mark on their own thanks.",
        ("", "Cases", "AnswerSift", "95% interval", "First", "Longest"),
        rows,
    )


def change_table(before: Sequence[Judged], after: Sequence[Judged], title: str) -> Table:
    rows: list[list[Cell]] = []
    for measure in MEASURES:
        if cases := int(measure.tally(before)[1].sum()):
            gain, error = change_in([measure], before, after)
            shares = _share(measure, before), _share(measure, after)
            change = f"{gain:+.1f} ± {1.96 * error:.1f}"
            rows.append([measure.name, cases, *shares, change, *_by_rules(measure, before)])
    return Table(
        title,
        "In percent, with votes and marks hidden. Each thread was judged by corrections that were fitted "
        "without it. ± gives the 95% interval of the change.",
        ("", "Cases", "Before", "After", "Change", "First", "Longest"),
        rows,
    )
