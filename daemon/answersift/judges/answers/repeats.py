"""Pairs of answers that may say the same."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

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
    uses = np.zeros((len(answers), len(place_of)), np.float32)
    for row, topic in zip(uses, topics, strict=True):
        row[[place_of[word] for word in topic if word in place_of]] = 1
    # Words that honest posts seldom use, such as the name of a method, say most.
    common = thread.reader.lexicon.popular_topics
    rare = uses * [word not in common for word in place_of]
    sizes = np.array([[len(topic), len(topic - common)] for topic in topics], np.float32) + 1
    vectors = thread.unit_vectors[answers]
    question = unit_rows(thread.vectors[0])
    beyond_question = unit_rows(vectors - dots(vectors, question)[:, None] * question)
    centred = unit_rows(vectors - (vectors.sum(0) + 2 * question) / (len(answers) + 2))
    shared, shared_rare = dots(uses, uses), dots(rare, rare)
    tables: dict[str, Floats] = {
        "approach": dots(approaches[answers], approaches[answers]),
        "cosine": dots(vectors, vectors),
        "cosine_beyond_question": dots(beyond_question, beyond_question),
        "centred_cosine": dots(centred, centred),
        "word_cosine": shared / np.sqrt(sizes[:, :1] * sizes[:, 0]),
        "rare_cosine": shared_rare / np.sqrt(sizes[:, 1:] * sizes[:, 1]),
        "later_covered": shared_rare / sizes[:, 1:],
        "earlier_covered": shared_rare / sizes[:, 1],
        "rare_words": np.log1p(shared_rare),
    }
    nearness = 2 * tables["approach"] + tables["rare_cosine"]
    pairs = [
        (later, earlier)
        for later in range(len(answers))
        for earlier in (-nearness[later, :later]).argsort(kind="stable")[:_NEAREST].tolist()
    ]
    later, earlier = (np.array([pair[side] for pair in pairs], np.intp) for side in (0, 1))
    authors = [thread.conversation.authors[index] for index in answers]
    columns = {name: table[later, earlier] for name, table in tables.items()} | {
        "later_size": np.log(sizes[later, 0]),
        "earlier_size": np.log(sizes[earlier, 0]),
        "same_author": np.array([authors[a] is not None and authors[a] == authors[b] for a, b in pairs]),
    }
    return [(answers[a], answers[b]) for a, b in pairs], Columns.of(columns)
