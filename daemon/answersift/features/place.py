"""A reply's place says something in a short thread. In a long one, it must not change the verdict."""

import numpy as np

from answersift.features.social import Conversation
from answersift.formats.thread import Thread
from answersift.inference.arrays import UNKNOWN, Floats
from answersift.inference.columns import Columns

# The thread model learned from threads of this many replies at most.
MOST_REPLIES = 20
# The columns that follow from a reply's place, with their medians in the training forums.
_USUAL = {
    "position": 1.39,
    "relative_position": 0.4,
    "delay": 6.44,
    "delay_after_first": 5.42,
    "new_words": 0.72,
    "cosine_to_earlier": 0.51,
    "good_before": 0.66,
    "answers_before": 1.12,
    "answers_after": 1.08,
}
_NESTED_SHARE = 0.9


def level_places(views: Columns) -> Columns:
    """In a long thread, every reply is given the usual place. Changes `views`."""
    if len(views.rows) > MOST_REPLIES:
        for name in _USUAL.keys() & views.names:
            column = views.rows[:, views.names.index(name)]
            column[column != UNKNOWN] = _USUAL[name]
    return views


def is_nested(thread: Thread) -> bool:
    """Nearly every reply names its parent."""
    return sum(bool(post.parent_id) for post in thread.replies) > max(_NESTED_SHARE * len(thread.replies), 3)


def lateness(thread: Thread, conversation: Conversation, answer_share: float) -> Floats:
    """What levelling hid, for the order of the answers alone.

    Among rivals, readers prefer an early answer. In a conversation, the solution comes when it comes.
    """
    rivalry = 1 if is_nested(thread) else answer_share**2
    return np.asarray(
        np.log1p(np.argsort(conversation.order)) * rivalry * (len(thread.replies) > MOST_REPLIES)
    )
