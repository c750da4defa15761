"""The paper's sentence similarity (after Li et al. 2006), from WordNet's paths and depths."""

import threading
from collections import Counter
from functools import lru_cache
from math import exp, log, tanh
from typing import Any

import numpy as np

from answersift.formats.errors import AnswerSiftError
from answersift.text.words import words_of

PATH_DECAY, DEPTH_GAIN, WORD_FLOOR = 0.2, 0.45, 0.2
_MOST_WORDS = 60
# NLTK's modules import each other in a circle, which two threads at once would trip over.
_NLTK_IMPORT = threading.Lock()


class WordNetMeasure:
    def __init__(self) -> None:
        with _NLTK_IMPORT:
            from nltk.corpus import wordnet
        try:
            wordnet.ensure_loaded()
        except LookupError:
            raise AnswerSiftError(
                "WordNet is not installed. Run `python -m nltk.downloader wordnet`, point NLTK_DATA at "
                'a folder that holds it, or set "similarity" to "encoder".'
            ) from None
        self._wordnet: Any = wordnet
        # NLTK's reader seeks in shared files.
        self._lock = threading.Lock()
        self._ancestors = lru_cache(20_000)(self._find_ancestors)

    def __call__(self, first: str, second: str) -> float:
        sentences = [Counter(words_of(text)[:_MOST_WORDS]) for text in (first, second)]
        joint = sorted(sentences[0] | sentences[1])
        if not all(sentences):
            return 0.0
        a, b = (
            np.array([self._entry(word, sentence, len(joint)) for word in joint]) for sentence in sentences
        )
        return float(a @ b / max(float(np.linalg.norm(a) * np.linalg.norm(b)), 1e-12))

    def word_similarity(self, first: str, second: str) -> float:
        ours, theirs = self._ancestors(first), self._ancestors(second)
        return max(
            (
                exp(-PATH_DECAY * (ours[shared][0] + theirs[shared][0])) * tanh(DEPTH_GAIN * ours[shared][1])
                for shared in ours.keys() & theirs.keys()
            ),
            default=0.0,
        )

    def _entry(self, word: str, sentence: Counter[str], joint_size: int) -> float:
        if word in sentence:
            return 1.0
        similarity, nearest = max((self.word_similarity(word, other), other) for other in sentence)
        weight = _information(1, joint_size) * _information(sentence[nearest], sentence.total())
        return similarity * weight if similarity > WORD_FLOOR else 0.0

    def _find_ancestors(self, word: str) -> dict[str, tuple[int, int]]:
        """For each concept above any sense of the word: the shortest path to it, and its depth."""
        found: dict[str, tuple[int, int]] = {}
        with self._lock:
            for sense in self._wordnet.synsets(word):
                for concept, distance in sense.hypernym_distances():
                    entry = (distance, concept.max_depth() + 1)
                    found[concept.name()] = min(found.get(concept.name(), entry), entry)
        return found


def _information(occurrences: int, total: int) -> float:
    """Equation 19."""
    return 1 - log(occurrences + 1) / log(total + 1)
