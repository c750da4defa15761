"""How well replies are judged in other languages."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from answersift import Analyzer
from answersift.formats.thread import Post
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.outcomes import written_threads
from answersift_training.corpora.translated import translated_threads
from answersift_training.evaluation.badges import semeval_scores
from answersift_training.evaluation.judged import Judged, judge_blind, length_of
from answersift_training.evaluation.outcomes import outcome_figures
from answersift_training.evaluation.table import Cell, Table
from answersift_training.folds import teaches_students
from answersift_training.metrics import average_precision, percent

_BAIDU_THREADS = 600


def language_tables(analyzer: Analyzer, corpora: Corpora) -> Iterator[Table]:
    yield _translated_table(analyzer)
    yield _real_table(analyzer, corpora)
    yield _written_table(analyzer)


def _written_table(analyzer: Analyzer) -> Table:
    judged = judge_blind(
        analyzer, [i for i in written_threads() if not teaches_students(i)], "written threads"
    )
    groups = {
        "The seven other languages": [each for each in judged if each.item.language != "en"],
        "English": [each for each in judged if each.item.language == "en"],
    }
    return Table(
        "Other languages, outcomes",
        "Model-written threads that no student saw, though the same model wrote some that they did. They are "
        "plainer than real ones. P / R is precision and recall in percent.",
        ("", "Threads", "Reply type right, %", "Status right, %", "`worked`, P / R", "`failed`, P / R"),
        [[name, len(own), *outcome_figures(own)] for name, own in groups.items()],
    )


def _translated_table(analyzer: Analyzer) -> Table:
    originals, translations = (
        judge_blind(analyzer, items, "translations") for items in zip(*translated_threads(), strict=True)
    )
    rows: list[list[Cell]] = []
    for language in ("All", *sorted({each.item.language for each in translations})):
        chosen = [n for n, each in enumerate(translations) if language in ("All", each.item.language)]
        own, english = ([judged[n] for n in chosen] for judged in (translations, originals))
        badged = percent([quality["label"] is not None for each in own for quality in each.qualities])
        rows.append(
            [
                language,
                len(own),
                semeval_scores(own)["map"],
                semeval_scores(english)["map"],
                _rule_precision(own, lambda _: 0),
                _rule_precision(own, length_of),
                badged,
            ]
        )
    return Table(
        "Other languages, translated",
        "Mean average precision on everyday threads that a model wrote for this test, each in English and in "
        "one other language. Nothing trains on them. They were written so that order and length mislead, and "
        "a language's ten threads are too few to compare it with another. Languages that are not listed get "
        "no badges.",
        ("", "Threads", "Translated", "English original", "Page order", "Length", "Replies badged, %"),
        rows,
    )


def _rule_precision(judged: Sequence[Judged], score: Callable[[Post], int]) -> float:
    return percent(
        [
            average_precision(list(item.good.values()), list(map(score, item.thread.replies)))
            for item, _ in judged
        ]
    )


def _real_table(analyzer: Analyzer, corpora: Corpora) -> Table:
    # That corpus lists the best answer first.
    contested = [
        item.with_replies(random.Random(item.key).sample(item.thread.replies, len(item.thread.replies)))
        for item in corpora.baidu
        if len(set(item.good.values())) > 1
    ]
    sample = random.Random(0).sample(contested, min(_BAIDU_THREADS, len(contested)))
    return Table(
        "Other languages, real threads",
        "Area under the ROC curve for telling the best answer from the others, with votes and marks hidden "
        "and the replies shuffled.",
        ("", "Replies", "AnswerSift", "Length"),
        [["Baidu Zhidao", *_areas(judge_blind(analyzer, sample, "Baidu Zhidao"))]] if sample else [],
        3,
    )


def _areas(judged: Sequence[Judged]) -> list[Cell]:
    rows = np.array(
        [
            (each.item.good[post.id], quality["score"], length_of(post))
            for each in judged
            for post, quality in zip(each.item.thread.replies, each.qualities, strict=True)
            if post.id in each.item.good
        ]
    )
    return [len(rows), *(float(roc_auc_score(rows[:, 0], column)) for column in rows.T[1:])]
