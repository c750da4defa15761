"""The social view: who replied and when. It is blind to votes, which `crowd` adds afterwards."""

from collections import Counter
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from answersift.formats.thread import Comment, Post, Thread
from answersift.inference.arrays import UNKNOWN, Floats

SOCIAL_NAMES = (
    *("replies", "position", "relative_position", "delay", "delay_after_first", "gap_before", "gap_after"),
    *("by_asker", "posts_by_author", "earlier_posts_by_author", "follows_own_post", "follows_asker"),
    *("asker_replied", "asker_returned", "asker_posts_before"),
)
_NO_NAME = frozenset({"", "anonymous", "anon", "guest", "[deleted]", "deleted", "unknown", "ghost"})


class Conversation(NamedTuple):
    """Indexes count replies, in the page's order. `asker_response` is -1 where the asker gave none."""

    order: list[int]
    authors: list[str | None]
    by_asker: list[bool]
    asker_response: list[int]
    times: list[float | None]
    asked_at: float | None
    knows_asker: bool


def author_of(post: Post | Comment) -> str | None:
    """None for the names that many people share."""
    name = (post.author or "").strip().casefold()
    return None if name in _NO_NAME else name


def conversation_of(thread: Thread, times: Sequence[float | None]) -> Conversation:
    """`times` holds the question's, then each reply's."""
    replies, reply_times = thread.replies, list(times[1:])
    # An undated reply keeps its place after the reply before it.
    keys, latest = [], float("-inf")
    for time in reply_times:
        keys.append(latest := latest if time is None else time)
    order = sorted(range(len(replies)), key=keys.__getitem__)
    asker = author_of(thread.question)
    authors = list(map(author_of, replies))
    by_asker = [asker is not None and author == asker for author in authors]
    index_of: dict[str | None, int] = {post.id: index for index, post in enumerate(replies)}
    response = [-1] * len(replies)
    for before, index in zip([-1, *order], order, strict=False):
        addressed = index_of.get(replies[index].parent_id, before)
        if by_asker[index] and addressed >= 0 and not by_asker[addressed]:
            response[addressed] = index
    return Conversation(order, authors, by_asker, response, reply_times, times[0], asker is not None)


def social_view(conversation: Conversation) -> Floats:
    count = len(conversation.order)
    totals = Counter(conversation.authors)
    so_far: Counter[str | None] = Counter()
    asker_total, asker_before = sum(conversation.by_asker), 0
    times = [conversation.asked_at, *(conversation.times[index] for index in conversation.order), None]
    rows = np.empty((count, len(SOCIAL_NAMES)), np.float32)
    for position, index in enumerate(conversation.order):
        author, time = conversation.authors[index], times[position + 1]
        before = conversation.order[position - 1] if position else None
        rows[index] = (
            log1p(count),
            log1p(position),
            position / count,
            _minutes(conversation.asked_at, time),
            _minutes(times[1], time),
            _minutes(times[position], time),
            _minutes(time, times[position + 2]),
            conversation.by_asker[index] if conversation.knows_asker else UNKNOWN,
            min(totals[author], 8) if author else UNKNOWN,
            min(so_far[author], 8) if author else UNKNOWN,
            before is not None and author is not None and conversation.authors[before] == author,
            before is not None and conversation.by_asker[before],
            conversation.asker_response[index] >= 0,
            asker_total - asker_before - conversation.by_asker[index] > 0,
            min(asker_before, 8),
        )
        so_far[author] += 1
        asker_before += conversation.by_asker[index]
    return rows


def _minutes(start: float | None, end: float | None) -> float:
    return UNKNOWN if start is None or end is None else log1p(max(end - start, 0) / 60)
