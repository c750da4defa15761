"""Votes, the accepted mark and reputation, which adjust a score that was made without them."""

from math import log1p

import numpy as np

from answersift.formats.thread import Thread
from answersift.inference.arrays import Floats

CROWD_NAMES = ("upvotes", "downvotes", "accepted", "reputation")
CROWD_REASONS = (
    "Upvoted by readers",
    "Downvoted by readers",
    "Accepted as the answer",
    "Its author has a high reputation",
)
_DECISIVE_VOTES = 5
_NOVICE_REPUTATION, _EXPERT_REPUTATION = 200, 20_000


def votes_of(thread: Thread) -> list[float]:
    """Other people's votes. Reddit starts every post with its author's own."""
    own = "reddit.com" in (thread.url or "")
    return [0 if post.score is None else post.score - (own and post.score > 0) for post in thread.replies]


def crowd_view(thread: Thread) -> Floats:
    """Each value runs from 0 to 1, and is 0 where the page gives none: a new answer loses nothing."""
    votes = np.array(votes_of(thread), float)
    reputations = np.array([max(post.reputation or 0, _NOVICE_REPUTATION) for post in thread.replies], float)
    return np.column_stack(
        [
            np.log1p(np.maximum(votes, 0)) / log1p(max(votes.max(), _DECISIVE_VOTES)),
            np.log1p(np.clip(-votes, 0, _DECISIVE_VOTES)) / log1p(_DECISIVE_VOTES),
            [bool(post.accepted) for post in thread.replies],
            np.minimum(
                np.log(reputations / _NOVICE_REPUTATION) / np.log(_EXPERT_REPUTATION / _NOVICE_REPUTATION), 1
            ),
        ]
    )
