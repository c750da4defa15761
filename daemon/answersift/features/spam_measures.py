"""The five measures of Ojokoh et al. (2017), and their two-of-five rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.inference.bundle import Bundle
from answersift.text.document import Document
from answersift.text.words import topic_words, trigram_hashes, words_of

RULES_FOR_SPAM = 2


class Measures(NamedTuple):
    word_length: float
    anchor_share: float
    compressibility: float
    popular_share: float
    trigram_surprise: float

    @property
    def rules_fired(self) -> int:
        return sum(value >= threshold for value, threshold in zip(self, THRESHOLDS, strict=True))


THRESHOLDS = Measures(10, 0.75, 4.0, 0.75, 12.5)


@dataclass(frozen=True)
class Lexicon:
    """What honest posts are made of. `trigrams` holds sorted hashes, and leaves out those seen once."""

    popular_words: frozenset[str]
    trigrams: NDArray[np.uint32]
    trigram_counts: NDArray[np.uint32]
    trigram_total: int
    familiar_hosts: frozenset[str]

    @cached_property
    def popular_topics(self) -> frozenset[str]:
        return topic_words(list(self.popular_words))


def measures_of(document: Document, lexicon: Lexicon) -> Measures:
    words = document.words
    distinct = set(words)
    # A bare address counts as one word, all of it anchor text.
    addresses = sum(not link.anchor for link in document.links)
    anchor_words = addresses + sum(len(words_of(link.anchor)) for link in document.links if link.anchor)
    return Measures(
        word_length=sum(map(len, words)) / max(len(words), 1),
        anchor_share=min(anchor_words / max(len(words) + addresses, 1), 1),
        compressibility=len(words) / max(len(distinct), 1),
        popular_share=len(distinct & lexicon.popular_words) / len(lexicon.popular_words),
        trigram_surprise=_surprise(words, lexicon),
    )


def _surprise(words: Sequence[str], lexicon: Lexicon) -> float:
    """The mean negative natural logarithm of the trigrams' probabilities. An unseen one counts once."""
    if len(words) < 3:
        return 0.0
    hashes = trigram_hashes(words)
    places = lexicon.trigrams.searchsorted(hashes) % len(lexicon.trigrams)
    counts = np.where(lexicon.trigrams[places] == hashes, lexicon.trigram_counts[places], 1)
    return float(np.log(lexicon.trigram_total / counts).sum()) / len(hashes)


def load_lexicon(bundle: Bundle) -> Lexicon:
    lists = bundle.json("lexicon.json")
    trigrams, counts = np.load(bundle.path("trigrams.npy"))
    words, hosts = frozenset(lists["popular_words"]), frozenset(lists["familiar_hosts"])
    return Lexicon(words, trigrams, counts, lists["trigram_total"], hosts)
