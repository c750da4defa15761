"""How well replies are judged in other languages."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec
import numpy as np
from sklearn.metrics import roc_auc_score

from answersift import Analyzer
from answersift.formats.thread import read_thread
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.outcomes import written_threads
from answersift_training.evaluation.badges import semeval_scores
from answersift_training.evaluation.judged import Judged, judge_blind, length_of
from answersift_training.evaluation.outcomes import outcome_figures
from answersift_training.evaluation.table import Cell, Table
from answersift_training.folds import teaches_students
from answersift_training.metrics import average_precision, percent

_BAIDU_THREADS = 600


def language_tables(analyzer: Analyzer, corpora: Corpora) -> Iterator[Table]:
    """The translations and labelled pages hold other people's text, so a corpora folder may lack them."""
    if (corpora.folder / "languages/semeval-dev-translated.tsv").exists():
        yield _translated_table(analyzer, corpora)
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


def _translated(corpora: Corpora) -> Iterator[tuple[LabelledThread, LabelledThread]]:
    lines = (corpora.folder / "languages/semeval-dev-translated.tsv").read_text(encoding="utf-8").splitlines()
    texts = {cells[0]: cells[1:] for line in lines if len(cells := line.split("\t")) == 3}
    for item in corpora.semeval_dev:
        if all(post.id in texts for post in item.thread.posts):
            language, opening = texts[item.thread.question.id]
            title, _, body = opening.partition("|")
            question = msgspec.structs.replace(item.thread.question, text=body.strip())
            replies = [msgspec.structs.replace(post, text=texts[post.id][1]) for post in item.thread.replies]
            thread = msgspec.structs.replace(
                item.thread, title=title.strip(), question=question, answers=replies
            )
            yield item, replace(item, thread=thread, language=language)


def _translated_table(analyzer: Analyzer, corpora: Corpora) -> Table:
    originals, translations = (
        judge_blind(analyzer, items, "translations") for items in zip(*_translated(corpora), strict=True)
    )
    rows: list[list[Cell]] = []
    for language in ("All", *sorted({each.item.language for each in translations})):
        chosen = [n for n, each in enumerate(translations) if language in ("All", each.item.language)]
        own, english = ([judged[n] for n in chosen] for judged in (translations, originals))
        in_order = [
            average_precision([e.item.good[r["id"]] == 1 for r in e.replies], [0] * len(e.replies))
            for e in own
        ]
        badged = percent([quality["label"] is not None for each in own for quality in each.qualities])
        rows.append(
            [
                language,
                len(own),
                semeval_scores(own)["map"],
                semeval_scores(english)["map"],
                percent(in_order),
                badged,
            ]
        )
    return Table(
        "Other languages, translated",
        "Mean average precision on short, model-translated SemEval dev threads that have a good answer. No "
        "encoder saw them. A language's few threads show only that it beats page order. Languages that are "
        "not listed get no badges.",
        ("", "Threads", "Translated", "English original", "Page order", "Replies badged, %"),
        rows,
    )


def _real_table(analyzer: Analyzer, corpora: Corpora) -> Table:
    # That corpus lists the best answer first.
    contested = [
        item.with_replies(random.Random(item.key).sample(item.thread.replies, len(item.thread.replies)))
        for item in corpora.baidu
        if len(set(item.good.values())) > 1
    ]
    groups = {
        "Baidu Zhidao, best answers": random.Random(0).sample(contested, min(_BAIDU_THREADS, len(contested)))
    }
    if (path := corpora.folder / "languages/labelled-pages.jsonl").exists():
        pages = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        groups["Saved pages, model-labelled answers"] = [
            LabelledThread("pages", read_thread(p["thread"]), p["answers"]) for p in pages
        ]
    return Table(
        "Other languages, real threads",
        "Area under the ROC curve for telling the replies named from the others, with votes and marks "
        "hidden. Baidu's replies are shuffled.",
        ("", "Replies", "AnswerSift", "Length"),
        [[name, *_areas(judge_blind(analyzer, items, name))] for name, items in groups.items() if items],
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
