"""Two nearly independent views of a reply: what its own words say, and how the thread reacted to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from answersift.features.post import NAME_PART, Encoded, PostFeatures
from answersift.features.social import Conversation
from answersift.formats.thread import Thread
from answersift.inference.arrays import UNKNOWN, sigmoid, softmax
from answersift.inference.columns import Columns
from answersift.inference.heads import HEADS, REPORT_HEADS, TYPE_HEADS

SAYS_NAMES = tuple(f"says_{name}" for name in REPORT_HEADS)
WORDS_NAMES = (*TYPE_HEADS, *SAYS_NAMES)
_NEIGHBOURS = ("previous", "next", "asker_response", "addressed_by", "asker_last")
_OF_NEIGHBOURS = (*TYPE_HEADS[1:], "says_worked", "says_fixed", "says_failed")
REACTION_NAMES = (
    *(f"{neighbour}_{name}" for neighbour in _NEIGHBOURS for name in _OF_NEIGHBOURS),
    *("times_addressed", "addresses_reply", "answer_share", "answers_before", "answers_after"),
    *("solved_before", "solved_after"),
)
_TYPE_COLUMNS = list(map(HEADS.index, TYPE_HEADS))
_NOT_NAMES = frozenset(
    ["the", "user", "team", "support", "thanks", "hello", "you", "and", "for", "that", "this", "not"]
)


class Addressees(NamedTuple):
    """The earlier replies that one reply answers, quotes or names. `parent` is -1 where it has none."""

    parent: int
    quoted: list[int]
    named: list[int]

    @property
    def all(self) -> list[int]:
        return [*([self.parent] if self.parent >= 0 else []), *self.quoted, *self.named]


def addressees_of(
    thread: Thread, conversation: Conversation, replies: Sequence[Encoded], quotes: Sequence[Sequence[int]]
) -> list[Addressees]:
    """A name stands for its author's latest reply so far."""
    index_of: dict[str | None, int] = {post.id: index for index, post in enumerate(thread.replies)}
    latest: dict[str, int] = {}
    found = [Addressees(-1, [], [])] * len(replies)
    for index in conversation.order:
        author = conversation.authors[index]
        named = map(latest.__getitem__, latest.keys() & replies[index].possible_names)
        parent = index_of.get(thread.replies[index].parent_id, -1)
        others = sorted({each for each in named if conversation.authors[each] != author})
        quoted = [source - 1 for source in quotes[index] if source > 0]
        found[index] = Addressees(parent if parent != index else -1, quoted, others)
        if author:
            for name in {author, author.replace(" ", ""), *NAME_PART.findall(author)[:1]} - _NOT_NAMES:
                latest[name] = index
    return found


def words_view(replies: Sequence[PostFeatures]) -> Columns:
    types = softmax(np.stack([reply.output.heads for reply in replies])[:, _TYPE_COLUMNS])
    return Columns(WORDS_NAMES, np.hstack([types, sigmoid(np.stack([reply.reports for reply in replies]))]))


def reaction_view(words: Columns, conversation: Conversation, addressees: Sequence[Addressees]) -> Columns:
    count, order = len(addressees), np.array(conversation.order)
    # The last row stands for a neighbour that does not exist.
    padded = np.vstack([words.pick(_OF_NEIGHBOURS), np.full(len(_OF_NEIGHBOURS), UNKNOWN, np.float32)])
    previous, following, addressed_by = (np.full(count, -1) for _ in range(3))
    previous[order[1:]], following[order[:-1]] = order[:-1], order[1:]
    times_addressed = np.zeros(count)
    for index in conversation.order[::-1]:
        for target in set(addressees[index].all):
            addressed_by[target] = index
            times_addressed[target] += 1
    asker_last = next((index for index in conversation.order[::-1] if conversation.by_asker[index]), -1)
    neighbours = (previous, following, conversation.asker_response, addressed_by, [asker_last] * count)
    answers = words.column("type_answer")[order]
    solved = np.append(
        0, words.pick(("says_worked", "says_fixed")).max(1)[order] * np.array(conversation.by_asker)[order]
    )
    in_order = np.empty((count, 5), np.float32)
    in_order[order] = np.column_stack(
        [
            (answers.sum() - answers + 0.6) / count,
            np.minimum(answers.cumsum() - answers, 6),
            np.minimum(answers.sum() - answers.cumsum(), 6),
            np.maximum.accumulate(solved)[:-1],
            np.append(np.maximum.accumulate(solved[::-1])[::-1][2:], 0),
        ]
    )
    addresses = [bool(each.all) for each in addressees]
    rows = np.column_stack(
        [*(padded[each] for each in neighbours), np.minimum(times_addressed, 4), addresses, in_order]
    )
    return Columns(REACTION_NAMES, rows)
