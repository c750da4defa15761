"""The data of the comparison. No feature has seen a label, so that "200 labels" means 200."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from answersift.features.content import CONTENT_NAMES, OWN_NAMES, content_view, surface_of
from answersift.features.semantic import SEMANTIC_NAMES, semantic_view
from answersift.features.social import SOCIAL_NAMES, conversation_of, social_view
from answersift.formats.thread import Thread
from answersift.inference.arrays import Floats, unit_rows
from answersift.inference.encoders import Encoders
from answersift.inference.heads import PAIR_HEADS
from answersift.text.dates import posting_times
from answersift.text.language import ENGLISH
from answersift.text.parse import parse, source_of
from answersift.text.segments import Segment, segments_of, sentences_of
from answersift.text.words import topic_words, words_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.cotraining import UNLABELLED
from answersift_training.progress import progress

_COMPONENTS = 48
_COSINES = [column for column, name in enumerate(SEMANTIC_NAMES) if "cosine" in name or name == "agreement"]
_BAIDU_FOLDS = 4


class Split(NamedTuple):
    rows: Floats
    labels: NDArray[np.int_]
    threads: NDArray[np.intp]


class Task(NamedTuple):
    name: str
    views: list[list[int]]
    train: Split
    test: Split


def semeval_tasks(corpora: Corpora, encoders: Encoders, tested: Sequence[LabelledThread]) -> list[Task]:
    """With the paper's two views, and with a third from the stock encoder."""
    train, test = (_split(items, encoders) for items in (corpora.semeval_train, tested))
    edges = np.cumsum([0, len(CONTENT_NAMES), len(SOCIAL_NAMES), len(_COSINES) + _COMPONENTS])
    width = edges[-1] - _COMPONENTS
    components = PCA(_COMPONENTS, random_state=0).fit(train.rows[:, width:])
    train, test = (
        split._replace(
            rows=np.hstack(
                [split.rows[:, :width], components.transform(split.rows[:, width:])], dtype=np.float32
            )
        )
        for split in (train, test)
    )
    views = [list(range(start, end)) for start, end in pairwise(edges)]
    two_views = (split._replace(rows=split.rows[:, : edges[2]]) for split in (train, test))
    return [
        Task("SemEval, two views", views[:2], *two_views),
        Task("SemEval, three views", views, train, test),
    ]


def baidu_task(corpora: Corpora) -> Task:
    """With no users or dates, a reply's relation to the rest of its thread stands in for the social view."""
    train = [item for item in corpora.baidu if item.fold(_BAIDU_FOLDS)]
    test = [
        item for item in corpora.baidu if not item.fold(_BAIDU_FOLDS) and len(set(item.good.values())) > 1
    ]
    # Of the social view, only the number of replies is real: the file's order is random.
    width = len(CONTENT_NAMES) + 1
    splits = (
        split._replace(rows=split.rows[:, :width]) for split in (_split(train, None), _split(test, None))
    )
    return Task("Baidu Zhidao", [list(range(len(OWN_NAMES))), list(range(len(OWN_NAMES), width))], *splits)


def _split(items: Sequence[LabelledThread], encoders: Encoders | None) -> Split:
    rows = np.vstack([_rows(item.thread, encoders) for item in progress(items, "Reading threads")])
    labels = [int(item.good.get(post.id, UNLABELLED)) for item in items for post in item.thread.replies]
    return Split(
        rows, np.array(labels), np.repeat(np.arange(len(items)), [len(item.thread.replies) for item in items])
    )


def _rows(thread: Thread, encoders: Encoders | None) -> Floats:
    title, documents = thread.title or "", [parse(source_of(post)) for post in thread.posts]
    question, *replies = (surface_of(document, len(sentences_of(document))) for document in documents)
    conversation = conversation_of(thread, posting_times(thread.posts)[0])
    views = [
        content_view(topic_words(words_of(title)), question, replies, conversation.order),
        social_view(conversation),
    ]
    if encoders:
        stock, digester = encoders["similarity"], encoders[encoders.name_for(ENGLISH)].digester
        opening, *others = map(segments_of, documents)
        digests = [digester.of_segments([Segment("prose", title), *opening], "question")]
        digests += [digester.of_segments(segments, "reply") for segments in others]
        vectors = unit_rows(np.stack([output.vector for output in stock.encode(digests)]))
        views += [
            semantic_view(vectors, np.zeros((len(replies), len(PAIR_HEADS))), conversation)[:, _COSINES],
            vectors[1:],
        ]
    return np.hstack(views)
