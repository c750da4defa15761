"""How well answers are ranked and badged."""

import lzma
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from answersift.verdict.evidence import WARNINGS
from answersift_training.corpora.catalogue import HELD_OUT_FORUM, HELD_OUT_SITES, Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.evaluation.judged import Judged, first_and_longest
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import calibration_error, mean_average_precision, percent

Scorer = Callable[[LabelledThread], ArrayLike]
_GROUPS = {
    "Stack Exchange, sites never trained on": HELD_OUT_SITES,
    "Stack Overflow, other threads": ("stackoverflow",),
    "Stack Overflow, famous old threads": (FAMOUS,),
    "SAP forum, never trained on": (HELD_OUT_FORUM,),
    "Reddit, never trained on": ("reddit",),
}
SEVERAL = 4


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
    hits = {
        name: [
            _hits(each, best, shallow)
            for each in judged
            if each.item.site in sites and (best := _best(each.item))
        ]
        for name, sites in _GROUPS.items()
    }
    hits = {"All": [row for own in hits.values() for row in own], **hits}
    return Table(
        "The top-voted reply ranked first",
        "Percent of threads, with votes, marks, reputation and comments hidden and replies in posting "
        "order. Tied threads and those with one reply are dropped. On the SAP forum the marked solution "
        "counts. Shallow learns from the content view and the posting order and delay, ranked within the "
        "thread as in ACQUA, on the same votes as ours.",
        ("", "Threads", "AnswerSift", "Shallow", "First", "Longest", "Chance"),
        [[name, len(own), *map(percent, zip(*own, strict=True))] for name, own in hits.items() if own],
    )


def voted_table(judged: Sequence[Judged]) -> Table:
    rows: list[list[Cell]] = []
    groups = {name: sites for name, sites in _GROUPS.items() if name.startswith("Stack")}
    for name, sites in {"All": [site for own in groups.values() for site in own], **groups}.items():
        chosen = [each for each in judged if each.item.site in sites and len(each.replies) >= SEVERAL]
        badged = [
            (
                post,
                quality["label"] == "good",
                any(e["kind"] in WARNINGS for e in reply["evidence"]),
                post.id == each.item.top_voted(),
            )
            for each in chosen
            for post, reply, quality in zip(
                each.item.thread.replies, each.replies, each.qualities, strict=True
            )
        ]
        if not chosen:
            continue
        rows.append(
            [
                name,
                len(chosen),
                percent([good for _, good, _, _ in badged]),
                percent([good for _, good, _, top in badged if top]),
                percent([warned for _, _, warned, top in badged if top]),
                sum(good for post, good, _, _ in badged if (post.score or 0) < 0),
            ]
        )
    return Table(
        "Badges with votes showing",
        f"Threads of {SEVERAL} answers or more, with their votes, marks and comments. An answer with a "
        f"warning is never `good`.",
        (
            "",
            "Threads",
            "Answers `good`, %",
            "Top-voted `good`, %",
            "Top-voted with a warning, %",
            "Downvoted and `good`",
        ),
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
    return item.accepted() if item.site == HELD_OUT_FORUM else item.top_voted()


def _hits(entry: Judged, best: str, shallow: Scorer) -> list[float]:
    replies = entry.item.thread.replies
    ours = min(
        zip(entry.qualities, replies, strict=True),
        key=lambda pair: (pair[0]["rank"] or len(replies) + 1, -pair[0]["score"]),
    )[1]
    choices = (
        ours.id,
        replies[int(np.argmax(shallow(entry.item)))].id,
        *first_and_longest(entry.item.thread),
    )
    return [*(choice == best for choice in choices), 1 / len(replies)]
