"""A question that has been found."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from answersift.inference.arrays import Floats
from answersift.text.sentences import Sentence
from answersift.text.words import topic_words, words_of


@dataclass
class Found:
    """`vector` has unit length, and exists where an encoder read the sentence.

    `meaning` is the stock encoder's vector, which is slow, so it is set only when it is needed.
    """

    sentence: Sentence
    kind: Literal["direct", "indirect"]
    score: float
    is_english: bool
    wants: str | None = None
    vector: Floats | None = None
    meaning: Floats | None = None
    category: str | None = None

    @cached_property
    def topic(self) -> frozenset[str]:
        return topic_words(words_of(self.sentence.plain[:1_000]))
