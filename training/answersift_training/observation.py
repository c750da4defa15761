"""Runs threads through a bundle's encoder, which gives the features that the later models learn from."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from answersift.evidence import Evidence, gather
from answersift.formats.thread import Post, Thread
from answersift.inference.bundle import Bundle
from answersift.inference.encoders import Encoders
from answersift.inference.runtime import Model
from answersift.quality.semantic import Semantics, semantics_of
from answersift.quality.social import conversation_of
from answersift.reading import PostReader
from answersift.spam.measures import load_lexicon
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.progress import progress

# Famous threads hold most of the answers, and the late ones had no fair chance of votes.
_FAMOUS_THREADS, _FAMOUS_REPLIES = 1_200, 6


class Observed(NamedTuple):
    """`evidence` is blind to votes; `item` keeps them."""

    item: LabelledThread
    evidence: Evidence


class Observer:
    def __init__(self, bundle: Bundle) -> None:
        self._reader = PostReader(Encoders(bundle), load_lexicon(bundle), None)
        self._heads = Model(bundle.path("post-heads.onnx"))

    def __call__(self, thread: Thread) -> Evidence:
        return gather(thread, self._reader, self._heads)

    def each(self, items: Sequence[LabelledThread], what: str) -> list[Observed]:
        return [
            Observed(item, self(item.blind()))
            for item in progress(items, f"Reading {what}")
            if item.thread.replies
        ]

    def reduced(self, entry: Observed, kept: list[int], *, dated: bool, named: bool) -> Observed:
        """The thread with only some of its replies, on a page that may show no dates or authors."""
        item, whole = (
            entry.item.with_replies([entry.item.thread.replies[index] for index in kept]),
            entry.evidence,
        )
        posts = [
            Post(post.id, author=post.author if named else None, parent_id=post.parent_id)
            for post in item.thread.posts
        ]
        thread = Thread(posts[0], posts[1:])
        times = [whole.talk.asked_at, *(whole.talk.times[index] for index in kept)]
        talk = conversation_of(thread, times if dated else [None] * len(posts))
        vectors = whole.semantics.vectors[[0, *(index + 1 for index in kept)]]
        semantics = (
            Semantics(vectors, whole.semantics.logits[kept])
            if named
            else semantics_of(self._heads, vectors, talk)
        )
        reading = whole.reading._replace(replies=[whole.reading.replies[index] for index in kept])
        return Observed(item, Evidence(thread, reading, talk, semantics, []))


def observe_training(
    corpora: Corpora, observer: Observer, unseen: Mapping[str, Semantics | None], seed: int
) -> list[Observed]:
    """The encoder is too sure of threads that it learned from, so those get its outputs from before."""
    fresh = [item for item in corpora.sites_train if item.site == FAMOUS and item.key not in unseen]
    famous = random.Random(seed).sample(fresh, min(_FAMOUS_THREADS, len(fresh)))
    items = [item for item in (*corpora.semeval_train, *corpora.sites_train) if item.site != FAMOUS]
    items = [item for item in items if unseen.get(item.key, True)]
    items += [item.with_replies(item.thread.replies[:_FAMOUS_REPLIES]) for item in famous]
    observed = observer.each(items, "the training threads")
    for item, evidence in observed:
        evidence.semantics = unseen.get(item.key) or evidence.semantics
    return observed
