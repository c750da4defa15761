"""The training data as arrays. A sample is a thread, an answer with its comments, or one lone sequence.

Each sequence is a row. Threads come first, so the arrays that only they need are shorter.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
Indexes = NDArray[np.int64]

# A post's first and last segments have labels of their own. Those between them share one more slot.
FIRST_SLOTS, LAST_SLOTS = 12, 4
SLOTS = FIRST_SLOTS + LAST_SLOTS
NO_SLOT = -1
# NaN means unlabelled. Of labels that exclude each other, several ones mean that any of those is right.
ROW_LABELS = ("heads", "reports", "marks")
THREAD_LABELS = ("good", "aside", "popularity", "best", "says", "about", "repeats", "status")


class Tokens(NamedTuple):
    """Every row's tokens end to end, with the slot of each one's segment."""

    ids: NDArray[np.uint16]
    slots: NDArray[np.int8]
    starts: Indexes


class Samples(NamedTuple):
    """`starts` holds each sample's first row, and `times` how often a pass shows it to each network.

    `inputs` are the thread model's, with posts numbered within their thread.
    `roles` holds each row's, and `is_english` whether the English networks can read it.
    """

    starts: Indexes
    times: Mapping[str, NDArray[np.float32]]
    roles: NDArray[np.str_]
    is_english: NDArray[np.bool_]
    inputs: Arrays
    labels: Arrays

    @property
    def thread_rows(self) -> int:
        return len(self.inputs["measures"])


def slot_of(segment: int, count: int) -> int:
    if segment < FIRST_SLOTS or count <= SLOTS:
        return segment
    return segment - count + SLOTS if count - segment <= LAST_SLOTS else SLOTS


def ranges(starts: Indexes, chosen: Indexes) -> tuple[Indexes, Indexes]:
    """The members of the chosen stretches, end to end, and the length of each stretch."""
    lengths = starts[chosen + 1] - starts[chosen]
    return np.arange(lengths.sum()) + np.repeat(starts[chosen] - lengths.cumsum() + lengths, lengths), lengths


def batches(samples: Samples, tokens: Tokens, order: Indexes, size: int) -> Iterator[Indexes]:
    """Cuts the samples in `order` into batches of about `size` tokens."""
    ends = np.diff(tokens.starts[samples.starts])[order].cumsum() // size
    yield from map(np.sort, np.split(order, np.flatnonzero(np.diff(ends)) + 1))


def shuffled_passes(times: NDArray[np.float32], passes: int, seed: int) -> Indexes:
    generator = np.random.default_rng(seed)
    counts = ((times + generator.random(len(times))).astype(int) for _ in range(passes))
    return np.concatenate([generator.permutation(np.repeat(np.arange(len(times)), own)) for own in counts])
