"""How well a reader is told what a thread found out."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from answersift.formats.thread import Post
from answersift.text.parse import parse, source_of
from answersift.verdict.evidence import WARNINGS
from answersift_training.evaluation.judged import Judged, first_and_longest
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import percent, precision_and_recall

# The baseline: a post or comment that holds one of these says so of the answer above it.
_KEYWORDS = {
    "worked": r"\b(?:worked|works|solved|fixed|resolved|did the trick)\b",
    "failed": r"(?:n't|not) work|\bstill\b|same (?:error|issue|problem)|no luck",
    "outdated": r"deprecated|no longer|outdated|obsolete|anymore",
    "disputed": r"\b(?:wrong|incorrect|dangerous|bad idea)\b",
}


def _says(kind: str, post: Any) -> bool:
    return bool(re.search(_KEYWORDS[kind], parse(source_of(post)).prose.lower()))


def _pair(pairs: Iterable[tuple[bool, bool]]) -> str:
    precision, recall = precision_and_recall(*zip(*pairs, strict=True))
    return f"{precision:.0f} / {recall:.0f}"


def _evidence(
    judged: Sequence[Judged],
    kinds: Sequence[str],
    baseline: Callable[[Judged, int, str], bool],
    counts: Callable[[Judged, Post], bool],
) -> list[Cell]:
    truth, ours, rule = [], [], []
    for each in judged:
        said = {report.about for report in each.item.reports if report.kind in kinds and report.stands}
        for index, (post, reply) in enumerate(zip(each.item.thread.replies, each.replies, strict=True)):
            if counts(each, post):
                truth.append(post.id in said)
                ours.append(any(evidence["kind"] in kinds for evidence in reply["evidence"]))
                rule.append(any(baseline(each, index, kind) for kind in kinds))
    return [sum(truth), _pair(zip(truth, ours, strict=True)), _pair(zip(truth, rule, strict=True))]


def _asker_says_next(each: Judged, index: int, kind: str) -> bool:
    thread = each.item.thread
    return any(
        post.author == thread.question.author and _says(kind, post)
        for post in thread.replies[index + 1 : index + 2]
    )


def _comment_says(each: Judged, index: int, kind: str) -> bool:
    return any(_says(kind, comment) for comment in each.item.thread.replies[index].comments or [])


def best_right(judged: Sequence[Judged]) -> list[Cell]:
    """The threads that have a best reply, and how often we, the first reply and the longest find it."""
    hits = [
        [
            choice in each.item.outcome.best
            for choice in (each.analysis["best"], *first_and_longest(each.item.thread))
        ]
        for each in judged
        if each.item.outcome and each.item.outcome.best
    ]
    return [len(hits), *map(percent, zip(*hits, strict=True))]


def outcome_figures(judged: Sequence[Judged]) -> list[Cell]:
    """How often the type and the status are right, and how well `worked` and `failed` are found."""
    labelled = [(each.item.outcome, each) for each in judged if each.item.outcome]
    return [
        percent(
            [own.types[reply["id"]] == reply["type"] for own, each in labelled for reply in each.replies]
        ),
        percent([own.status == each.analysis["status"] for own, each in labelled]),
        *(_evidence(judged, [kind], _asker_says_next, lambda *_: True)[1] for kind in ("worked", "failed")),
    ]


def forum_table(blind: Sequence[Judged], shown: Sequence[Judged], where: str) -> Table:
    pairs = [
        (each.item.outcome.types[r["id"]], r) for each in blind if each.item.outcome for r in each.replies
    ]
    answers = [kind == "answer" for kind, _ in pairs]
    badged = [bool(reply["quality"] and reply["quality"]["label"] == "good") for _, reply in pairs]
    by_others = [
        post.author != each.item.thread.question.author for each in blind for post in each.item.thread.replies
    ]
    statuses = [(each.item.outcome.status, each.analysis["status"]) for each in blind if each.item.outcome]
    solved_by_rule = [
        any(_asker_says_next(each, n - 1, "worked") for n in range(1, len(each.replies))) for each in blind
    ]
    rows: list[list[Cell]] = []
    for name, judged in (("`best` right, %", blind), ("– with marks and likes showing", shown)):
        count, ours, *rules = best_right(judged)
        rows.append([name, count, ours, f"{rules[0]:.1f} first, {rules[1]:.1f} longest"])
    rows += [
        [
            "Reply type right, %",
            len(pairs),
            percent([kind == reply["type"] for kind, reply in pairs]),
            percent(
                [
                    kind == ("answer" if other else "follow-up")
                    for (kind, _), other in zip(pairs, by_others, strict=True)
                ]
            ),
        ],
        [
            "`good` is an answer, P / R",
            sum(answers),
            _pair(zip(answers, badged, strict=True)),
            _pair(zip(answers, by_others, strict=True)),
        ],
        *(
            [f"`{kind}`, P / R", *_evidence(blind, [kind], _asker_says_next, lambda *_: True)]
            for kind in ("worked", "failed")
        ),
        [
            "`solved`, P / R",
            sum(s == "solved" for s, _ in statuses),
            _pair((s == "solved", ours == "solved") for s, ours in statuses),
            _pair((s == "solved", rule) for (s, _), rule in zip(statuses, solved_by_rule, strict=True)),
        ],
        [
            "`open`, P / R",
            sum(s == "open" for s, _ in statuses),
            _pair((s == "open", ours == "open") for s, ours in statuses),
            None,
        ],
        [
            "Status right, %",
            len(statuses),
            percent([s == ours for s, ours in statuses]),
            percent(
                [
                    s == ("solved" if rule else "answered")
                    for (s, _), rule in zip(statuses, solved_by_rule, strict=True)
                ]
            ),
        ],
    ]
    return Table(
        "What a thread found out",
        f"{len(blind):,} model-labelled threads of {where}, with marks and likes hidden unless a row says "
        f"otherwise. P / R is "
        "precision and recall in percent; evidence counts by answer. The rules call the asker's replies "
        "follow-ups and "
        'all others good answers, and take words such as "worked" in the asker\'s reply to be about the '
        "post above.",
        ("", "Cases", "AnswerSift", "Rules"),
        rows,
    )


def warning_table(judged: Sequence[Judged]) -> Table:
    def labelled(each: Judged, post: Post) -> bool:
        return post.id in each.item.samples

    def at_random(each: Judged, post: Post) -> bool:
        return each.item.samples.get(post.id) == "random"

    rows: list[list[Cell]] = [
        ["Any warning", *_evidence(judged, WARNINGS, _comment_says, labelled)],
        ["– among the random answers", *_evidence(judged, WARNINGS, _comment_says, at_random)],
        *(
            [f"`{kind}`", *_evidence(judged, [kind], _comment_says, labelled)]
            for kind in (*WARNINGS, "worked")
        ),
    ]
    outdated = [
        quality["label"] == "good"
        for each in judged
        for reply, quality in zip(each.replies, each.qualities, strict=True)
        if any(
            report.about == reply["id"] and report.kind == "outdated" and report.stands
            for report in each.item.reports
        )
    ]
    return Table(
        "Warnings on Stack Overflow answers",
        f"Precision and recall in percent, on {sum(len(each.item.samples) for each in judged):,} "
        f"model-labelled answers of threads "
        "never trained on, as their pages show them. Half were picked by keyword, and half at random among "
        "answers with "
        f"comments. Of the outdated ones, {percent(outdated):.0f}% are badged `good`.",
        ("", "Answers", "AnswerSift", "Keywords in comments"),
        rows,
    )
