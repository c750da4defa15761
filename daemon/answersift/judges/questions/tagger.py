"""Runs the part-of-speech tagger that NLTK trains, as onnxruntime runs what scikit-learn trains.

Importing NLTK for this would take 28 MB, and seconds more wherever it finds SciPy or scikit-learn.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

_BEFORE, _AFTER = ("-START-", "-START2-"), ("-END-", "-END2-")


class Tagger:
    """`parameters` are a PerceptronTagger's weights, its words that have one tag only, and its tags."""

    def __init__(self, parameters: list[Any]) -> None:
        weights, self._unambiguous, tags = parameters
        # A tie goes to the last in the alphabet.
        self._tags: list[str] = sorted(tags, reverse=True)
        numbers = {tag: number for number, tag in enumerate(self._tags)}
        features = sorted(weights, key=hash)
        # A sparse matrix, with a row for each feature's hash.
        self._hashes = np.fromiter(map(hash, features), np.int64)
        self._row_starts = np.cumsum([0, *(len(weights[feature]) for feature in features)])
        self._columns = np.fromiter((numbers[tag] for each in features for tag in weights[each]), np.uint16)
        self._weights = np.fromiter((w for each in features for w in weights[each].values()), np.float64)

    def tags(self, tokens: Sequence[str]) -> list[str]:
        words = [*_BEFORE, *map(_normalised, tokens), *_AFTER]
        tags = list(reversed(_BEFORE))
        for index, token in enumerate(tokens):
            tags.append(
                self._unambiguous.get(token)
                or self._likeliest(_features(token, words[index : index + 5], tags[-2], tags[-1]))
            )
        return tags[len(_BEFORE) :]

    def _likeliest(self, features: list[str]) -> str:
        hashes = list(map(hash, features))
        # An unknown feature's row is empty.
        starts = self._row_starts[self._hashes.searchsorted(hashes, "left")].tolist()
        ends = self._row_starts[self._hashes.searchsorted(hashes, "right")].tolist()
        entries = np.array([n for row in map(range, starts, ends) for n in row], np.intp)
        scores = np.bincount(self._columns[entries], self._weights[entries], len(self._tags))
        return self._tags[scores.argmax()]


def _normalised(token: str) -> str:
    if "-" in token and not token.startswith("-"):
        return "!HYPHEN"
    if token[:1].isdigit():
        return "!YEAR" if len(token) == 4 and token.isdigit() else "!DIGITS"
    return token.lower()


def _features(token: str, window: list[str], earlier_tag: str, last_tag: str) -> list[str]:
    """Named as in NLTK's weights. `window` has two words on each side of the token."""
    earlier, last, word, following, later = window
    return [
        "bias",
        f"i suffix {token[-3:]}",
        f"i pref1 {token[:1]}",
        f"i-1 tag {last_tag}",
        f"i-2 tag {earlier_tag}",
        f"i tag+i-2 tag {last_tag} {earlier_tag}",
        f"i word {word}",
        f"i-1 tag+i word {last_tag} {word}",
        f"i-1 word {last}",
        f"i-1 suffix {last[-3:]}",
        f"i-2 word {earlier}",
        f"i+1 word {following}",
        f"i+1 suffix {following[-3:]}",
        f"i+2 word {later}",
    ]
