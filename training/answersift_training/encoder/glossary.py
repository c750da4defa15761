"""Rough word-for-word translations, which show the multilingual student foreign words in real posts."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from answersift.inference.arrays import Floats, unit_rows
from answersift.inference.encoders import Encoder
from answersift.text.segments import Segment
from answersift_training.encoder.examples import Example
from answersift_training.progress import progress

_ENGLISH_WORDS, _FOREIGN_WORDS = 10_000, 16_000
_LOWEST_COSINE, _NEAR_THE_BEST, _MOST_TRANSLATIONS = 0.66, 0.04, 4
_RANK_OFFSET, _RANK_PENALTY = 50, 0.045
_FUNCTION_WORDS = 100
_UNSPACED = ("ja", "zh")
_WORD = re.compile(r"(?<![\w./@-])([A-Za-z]+(?:['’][a-z]+)?)(?![\w/-]|\.\w)( ?)")


class Glossary:
    """Pairs the frequent words that `encoder`, a stock multilingual one, takes to mean the same."""

    def __init__(self, encoder: Encoder, languages: Sequence[str], seed: int) -> None:
        self._encoder, self._chooser = encoder, random.Random(seed)
        english = self._frequent("en", _ENGLISH_WORDS)
        self._tables = {
            language: _paired(*english, *self._frequent(language, _FOREIGN_WORDS))
            for language in progress(languages, "Pairing words")
        }

    def _frequent(self, language: str, count: int) -> tuple[list[str], Floats]:
        from wordfreq import top_n_list

        words = [word for word in top_n_list(language, count) if word.replace("'", "").isalpha()]
        outputs = self._encoder.encode([self._encoder.digester.of_text(word, "sentence") for word in words])
        vectors = np.stack([output.vector for output in outputs])
        return words, unit_rows(vectors - vectors.mean(0))

    def translated(self, example: Example) -> list[Segment]:
        """Into a language drawn at random. A real translation, or foreign text, stays as it is."""
        if example.translation or not example.is_english:
            return example.translation or example.segments
        language = self._chooser.choice(list(self._tables))

        def swap(word: re.Match[str]) -> str:
            if not (options := self._tables[language].get(word[1].lower().replace("’", "'"))):
                return word[0]
            chosen = self._chooser.choice(options)
            return (chosen.capitalize() if word[1].istitle() else chosen) + word[2] * (
                language not in _UNSPACED
            )

        return [
            Segment(kind, text if kind == "code" else _WORD.sub(swap, text[:1_000]))
            for kind, text, _ in example.segments
        ]


def _paired(english: list[str], ours: Floats, foreign: list[str], theirs: Floats) -> dict[str, list[str]]:
    """Both lists start with the most frequent word. A translation is about as frequent as its original."""
    table: dict[str, list[str]] = defaultdict(list)
    is_borrowed = np.isin(foreign, english[_FUNCTION_WORDS:3_000])
    ranks = np.log(np.arange(len(foreign)) + _RANK_OFFSET)
    for rank, (word, cosines) in enumerate(zip(english, ours @ theirs.T - is_borrowed, strict=True)):
        cosines -= _RANK_PENALTY * np.abs(ranks - np.log(rank + _RANK_OFFSET))
        near = np.flatnonzero(cosines >= max(cosines.max() - _NEAR_THE_BEST, _LOWEST_COSINE))
        table[word] += [foreign[index] for index in near[:_MOST_TRANSLATIONS]]
    return table
