"""What the thread model is told of a thread's shape: who replies to whom, and what a report may be about."""

from collections.abc import Iterable, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.features.place import MOST_REPLIES, is_nested
from answersift.features.reaction import Addressees
from answersift.features.social import SOCIAL_NAMES, Conversation
from answersift.formats.thread import Thread
from answersift.inference.arrays import UNKNOWN, Floats
from answersift.inference.columns import Columns

MEASURE_NAMES = (
    *SOCIAL_NAMES,
    *("words", "paragraphs", "question_marks", "ends_asking", "mentions", "links", "images", "list_items"),
    *("code_length", "quote_length", "question_covered", "share_from_question", "title_covered"),
    *("share_in_others", "new_words", "words_rank", "words_lead", "code_length_lead"),
)
NEIGHBOUR_NAMES = (
    *("previous", "next", "asker_response", "addressee", "addressed_by"),
    *("own_previous", "own_next", "asker_last"),
)
LINK_NAMES = (
    *("is_itself", "distance", "own_posts_between", "is_parent", "is_quoted", "is_named", "author_addressed"),
    *("addresses_other", "same_author", "later_by_its_author", "shared_words", "shared_share"),
)
# The reply itself, the nearest earlier ones, and those that it addresses.
_EARLIER, _ADDRESSED = 9, 2
CANDIDATES = 1 + _EARLIER + _ADDRESSED
NOBODY = -1


class ThreadInputs(NamedTuple):
    """A row a post: the question's, then each reply's. Posts are named by their row, or NOBODY."""

    measures: Floats
    neighbours: NDArray[np.int64]
    candidates: NDArray[np.int64]
    links: Floats


class Layout:
    """`topics` holds the content words of the question, then of each reply."""

    def __init__(
        self,
        thread: Thread,
        conversation: Conversation,
        addressees: Sequence[Addressees],
        topics: Sequence[frozenset[str]],
    ) -> None:
        self._conversation, self._addressees, self._topics = conversation, addressees, topics
        self._place_of = {index: place for place, index in enumerate(conversation.order)}
        # There, the post above is no clue.
        self._is_nested = is_nested(thread)

    def inputs(self, views: Columns, speakers: Iterable[int]) -> ThreadInputs:
        """Only `speakers`, the replies that may report something, get candidates."""
        count = len(self._addressees) + 1
        measures = np.full((count, len(MEASURE_NAMES)), UNKNOWN, np.float32)
        measures[1:] = views.pick(MEASURE_NAMES)
        measures[1:, MEASURE_NAMES.index("replies")] = log1p(min(count - 1, MOST_REPLIES))
        candidates = np.full((count, CANDIDATES), NOBODY, np.int64)
        links = np.zeros((count, CANDIDATES, len(LINK_NAMES)), np.float32)
        for speaker in speakers:
            targets = self._targets(speaker)
            candidates[speaker + 1, : len(targets) + 1] = [each + 1 for each in (speaker, *targets)]
            links[speaker + 1, 0, 0] = 1
            if targets:
                links[speaker + 1, 1 : len(targets) + 1, 1:] = self._link_rows(speaker, targets)
        return ThreadInputs(measures, self._neighbours(), candidates, links)

    def _neighbours(self) -> NDArray[np.int64]:
        order, authors = self._conversation.order, self._conversation.authors
        table = {name: [NOBODY] * (len(order) + 1) for name in NEIGHBOUR_NAMES}
        latest: dict[str | None, int] = {}
        before, asker_last = 0, NOBODY
        for index in order:
            row, addressed = index + 1, self._addressees[index].all
            above = self._addressees[index].parent + 1 if self._is_nested else before
            table["previous"][row], before = above, row
            table["asker_response"][row] = self._conversation.asker_response[index] + 1 or NOBODY
            table["addressee"][row] = addressed[0] + 1 if addressed else NOBODY
            for name, earlier in (("next", above), *(("addressed_by", each + 1) for each in addressed)):
                if table[name][earlier] == NOBODY:
                    table[name][earlier] = row
            if authors[index] in latest:
                table["own_previous"][row] = latest[authors[index]]
                table["own_next"][latest[authors[index]]] = row
            if authors[index]:
                latest[authors[index]] = row
            asker_last = row if self._conversation.by_asker[index] else asker_last
        table["asker_last"] = [asker_last] * (len(order) + 1)
        return np.array(list(table.values()), np.int64).T.copy()

    def _targets(self, speaker: int) -> list[int]:
        """From the nearest back."""
        if self._is_nested:
            earlier = [speaker]
            while len(earlier) <= _EARLIER and (parent := self._addressees[earlier[-1]].parent) >= 0:
                earlier.append(parent)
        else:
            place = self._place_of[speaker]
            earlier = self._conversation.order[max(place - _EARLIER, 0) : place + 1][::-1]
        return list(dict.fromkeys([*earlier, *self._addressees[speaker].all]))[1:CANDIDATES]

    def _link_rows(self, speaker: int, targets: Sequence[int]) -> list[tuple[float, ...]]:
        authors, addressees = self._conversation.authors, self._addressees[speaker]
        addressed, own = addressees.all, authors[speaker]
        addressed_authors = {authors[each] for each in addressed} - {None}
        novel = self._topics[speaker + 1] - self._topics[0]
        rows: list[tuple[float, ...]] = []
        nearer: list[str] = []
        for distance, target in enumerate(targets):
            author, shared = authors[target], len(novel & self._topics[target + 1])
            rows.append(
                (
                    log1p(distance),
                    nearer.count(own or ""),
                    target == addressees.parent,
                    target in addressees.quoted,
                    target in addressees.named,
                    author in addressed_authors,
                    bool(addressed) and target not in addressed,
                    author == own if own else UNKNOWN,
                    nearer.count(author or ""),
                    log1p(shared),
                    shared / (len(novel) + 1),
                )
            )
            nearer += [author] if author else []
        return rows
