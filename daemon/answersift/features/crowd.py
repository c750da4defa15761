"""Votes and the accepted mark, which adjust scores that were made without them."""

from math import log1p

import numpy as np

from answersift.formats.thread import Thread
from answersift.inference.columns import Columns
from answersift.text.addresses import site_of
from answersift.text.document import Link

_DECISIVE_VOTES = 5


def votes_of(thread: Thread) -> list[float]:
    """Other people's votes. Reddit starts every post with its author's own."""
    own = site_of(Link(thread.url or "", "").host) == "reddit.com"
    return [0 if post.score is None else post.score - (own and post.score > 0) for post in thread.replies]


def crowd_view(thread: Thread, votes: list[float], answer_share: float) -> Columns:
    """Each value is 0 where the page gives none, so that a new answer loses nothing.

    Where every reply answers, a vote judges the answer. In a conversation, it is more of a nod.
    """
    balance = np.sign(votes) * np.log1p(np.abs(votes)) / log1p(max(*map(abs, votes), _DECISIVE_VOTES))
    accepted = [bool(post.accepted) for post in thread.replies]
    return Columns.of(
        {"votes": balance * answer_share**2, "likes": balance * (1 - answer_share**2), "accepted": accepted}
    )
