"""A question that has been found, and the labels that the question heads tell apart."""

from dataclasses import dataclass
from typing import Literal

from answersift.inference.arrays import Floats
from answersift.text.sentences import Sentence

# In the order of the heads' outputs.
SENTENCE_LABELS = ("direct", "indirect", "rhetorical", "statement")
WANTS = ("how-to", "reason", "comparison", "fact", "recommendation", "none")


@dataclass(slots=True)
class Found:
    """`vector` is the stock embedding at unit length, where the encoder read the sentence."""

    sentence: Sentence
    kind: Literal["direct", "indirect"]
    score: float
    wants: str | None = None
    vector: Floats | None = None
    category: str | None = None
    features: str = ""
