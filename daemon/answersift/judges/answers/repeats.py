"""Pairs of answers that may say the same."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import Floats, dots, unit_rows
from answersift.inference.columns import Columns

# Each answer is compared with every earlier one, so only this many take part.
_MOST_ANSWERS = 200
_NEAREST = 3


def repeat_candidates(
    thread: ThreadFeatures, answers: Sequence[int], approaches: Floats
) -> tuple[list[tuple[int, int]], Columns]:
    """Pairs of a later and an earlier answer. `answers` are in posting order."""
    answers = list(answers[:_MOST_ANSWERS])
    asked = thread.question.surface.topic | thread.title.surface.topic
    topics = [thread.replies[index].surface.topic - asked for index in answers]
    counts = Counter(chain.from_iterable(topics))
    place_of = {
        word: place for place, word in enumerate(sorted(word for word, count in counts.items() if count > 1))
    }
    uses = np.zeros((len(answers), len(place_of)), bool)
    for row, topic in zip(uses, topics, strict=True):
        row[[place_of[word] for word in topic if word in place_of]] = 1
    # Words that honest posts seldom use, such as the name of a method, say most.
    common = thread.reader.lexicon.popular_topics
    rare = uses & np.array([word not in common for word in place_of], bool)
    sizes = np.array([[len(topic), len(topic - common)] for topic in topics], np.float32) + 1
    vectors = thread.unit_vectors[answers]
    question = unit_rows(thread.vectors[0])
    beyond_question = unit_rows(vectors - dots(vectors, question)[:, None] * question)
    centred = unit_rows(vectors - (vectors.sum(0) + 2 * question) / (len(answers) + 2))
    shared_rare, alike = _shared_counts(rare), dots(approaches[answers], approaches[answers])
    rare_cosines = shared_rare / np.sqrt(sizes[:, 1:] * sizes[:, 1])
    nearness = 2 * alike + rare_cosines
    pairs = [
        (later, earlier)
        for later in range(len(answers))
        for earlier in (-nearness[later, :later]).argsort(kind="stable")[:_NEAREST].tolist()
    ]
    later, earlier = (np.array([pair[side] for pair in pairs], np.intp) for side in (0, 1))
    authors = [thread.conversation.authors[index] for index in answers]
    cosines = {"cosine": vectors, "cosine_beyond_question": beyond_question, "centred_cosine": centred}
    in_both = shared_rare[later, earlier]
    columns = {
        "approach": alike[later, earlier],
        **{name: (own[later] * own[earlier]).sum(1) for name, own in cosines.items()},
        "word_cosine": (uses[later] & uses[earlier]).sum(1) / np.sqrt(sizes[later, 0] * sizes[earlier, 0]),
        "rare_cosine": rare_cosines[later, earlier],
        "later_covered": in_both / sizes[later, 1],
        "earlier_covered": in_both / sizes[earlier, 1],
        "rare_words": np.log1p(in_both),
        "later_size": np.log(sizes[later, 0]),
        "earlier_size": np.log(sizes[earlier, 0]),
        "same_author": np.array([authors[a] is not None and authors[a] == authors[b] for a, b in pairs]),
    }
    return [(answers[a], answers[b]) for a, b in pairs], Columns.of(columns)


def _shared_counts(uses: NDArray[np.bool_]) -> Floats:
    """For each two rows, the number of columns in which both are true. Few are."""
    return np.array([uses[:, row].sum(1) for row in uses], np.float32)
