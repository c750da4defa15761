"""How well answers are ranked and badged."""

import lzma
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from answersift.formats.thread import Post
from answersift.text.parse import parse, source_of
from answersift_training.corpora.catalogue import HELD_OUT_SITES, SUPPORT_SITES, Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.evaluation.judged import Judged
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import calibration_error, mean_average_precision, percent

Scorer = Callable[[LabelledThread], ArrayLike]
_GROUPS = {
    "Stack Exchange, sites never trained on": HELD_OUT_SITES,
    **{f"– {site}": (site,) for site in HELD_OUT_SITES},
    "Stack Overflow, other threads": ("stackoverflow",),
    "Stack Overflow, famous old threads": (FAMOUS,),
    "Support forums, other threads": SUPPORT_SITES,
    "Discourse, never trained on": ("discourse",),
    "Reddit, never trained on": ("reddit",),
}
_MARKED_SITES = (*SUPPORT_SITES, "discourse")


def semeval_scores(judged: Sequence[Judged]) -> dict[str, float]:
    threads, good = _gold(judged)
    qualities = [quality for entry in judged for quality in entry.qualities]
    scores = [quality["score"] for quality in qualities]
    badged = np.array([quality["label"] == "good" for quality in qualities])
    return {
        "map": mean_average_precision(threads, good, scores),
        "good_precision": percent(good[badged]),
        "good_recall": percent(badged[good]),
        "calibration_error": calibration_error(good, scores),
    }


def semeval_table(corpora: Corpora, splits: Mapping[str, Sequence[Judged]]) -> Table:
    rows: list[list[Cell]] = []
    for split, judged in splits.items():
        *percentages, error = semeval_scores(judged).values()
        rows.append([f"AnswerSift, {split}", *percentages, f"{error:.3f}"])
    threads, good = _gold(splits["test"])
    with lzma.open(corpora.folder / "threads/semeval/2016-test-subtaskA-kelp-run.txt.xz", "rt") as file:
        kelp = {cells[1]: float(cells[3]) for cells in map(str.split, file)}
    ids = [reply["id"] for entry in splits["test"] for reply in entry.replies]
    for name, scores in (
        ("KeLP, the winning run", [kelp[each] for each in ids]),
        ("Page order", [0.0] * len(ids)),
    ):
        rows.append([f"{name}, test", mean_average_precision(threads, good, scores), None, None, None])
    return Table(
        "SemEval-2016 Task 3 A",
        "Mean average precision as the task scored it. Calibration error is over ten equal bins. "
        "The training and dev threads set the calibration, and dev the `good` threshold.",
        ("", "MAP", "`good` badges right, %", "Good answers badged `good`, %", "Calibration error"),
        rows,
        2,
    )


def ranking_table(judged: Sequence[Judged], shallow: Scorer) -> Table:
    rows: list[list[Cell]] = []
    for name, sites in _GROUPS.items():
        hits = [
            _hits(entry, best, shallow)
            for entry in judged
            if entry.item.site in sites and (best := _best(entry.item))
        ]
        rows.append([name, len(hits), *map(percent, zip(*hits, strict=True))])
    return Table(
        "The best reply ranked first",
        "Percent of threads, with votes, marks and reputation hidden and replies in posting order. The "
        "best reply is the top-voted one (tied threads dropped), or on the support forums and Discourse "
        "the marked solution. Threads with one reply are dropped. Shallow is boosted trees on the content "
        "view and the posting order and delay, ranked within the thread as in ACQUA, and trained on the "
        "same threads as ours.",
        ("", "Threads", "AnswerSift", "Shallow", "First", "Longest", "Chance"),
        rows,
    )


def badge_table(judged: Sequence[Judged]) -> Table:
    labels = ("good", "fair", "poor", "aside", None)
    rows: list[list[Cell]] = []
    for name, sites in _GROUPS.items():
        given = [
            quality["label"]
            for entry in judged
            if entry.item.site in sites
            for post, quality in zip(entry.item.thread.replies, entry.qualities, strict=True)
            if post.accepted
        ]
        if given and not name.startswith("–"):
            rows.append([name, len(given), *(percent([each == label for each in given]) for label in labels)])
    return Table(
        "Badges on accepted answers",
        "Percent, with votes and marks hidden. On forums, askers often mark their own thanks as the "
        "solution.",
        ("", "Answers", "`good`", "`fair`", "`poor`", "`aside`", "None"),
        rows,
    )


def _gold(judged: Sequence[Judged]) -> tuple[np.ndarray, np.ndarray]:
    pairs = [
        (n, entry.item.good[reply["id"]] == 1) for n, entry in enumerate(judged) for reply in entry.replies
    ]
    threads, good = map(np.array, zip(*pairs, strict=True))
    return threads, good


def _best(item: LabelledThread) -> str | None:
    if len(item.thread.replies) < 2:
        return None
    return item.accepted() if item.site in _MARKED_SITES else item.top_voted()


def _hits(entry: Judged, best: str, shallow: Scorer) -> list[float]:
    replies = entry.item.thread.replies
    rankings = (
        [quality["score"] for quality in entry.qualities],
        shallow(entry.item),
        [0],
        list(map(_length, replies)),
    )
    return [*(replies[int(np.argmax(scores))].id == best for scores in rankings), 1 / len(replies)]


def _length(post: Post) -> int:
    return sum(len(block.text) for block in parse(source_of(post)).blocks)
