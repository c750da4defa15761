"""Gives each English question one of the paper's 23 categories, or one of the user's, by Naive Bayes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from answersift.formats.category_file import NO_CATEGORY
from answersift.inference.arrays import Floats, dots
from answersift.inference.runtime import Model
from answersift.judges.questions.found import Found
from answersift.judges.questions.tagger import Tagger
from answersift.judges.questions.wording import (
    TAGGED_WORDS,
    category_features,
    opening_of,
    tokens_of,
    without_greeting,
)
from answersift.text.sentences import Sentence

# An example of the user's counts as this many built-in ones, of which a category has about 24.
_EXAMPLE_WEIGHT = 3
_BATCH = 32


def features_of(sentence: str, tagger: Tagger | None) -> list[str]:
    tokens = without_greeting(tokens_of(sentence))
    return category_features(tokens, tagger.tags(tokens[:TAGGED_WORDS]) if tagger else ())


class NaiveBayes:
    """The model holds the built-in examples' counts. It takes the user's as an input, and adds them."""

    def __init__(self, model: Model, built_in: Sequence[str], own: Mapping[str, Counter[str]]) -> None:
        self._model, self.names = model, list(dict.fromkeys([*built_in, *own]))
        self._placement = np.eye(len(built_in), len(self.names), dtype=np.float32)
        self._own: dict[str, dict[int, int]] = {}
        for column, name in enumerate(self.names):
            for feature, count in own.get(name, {}).items():
                self._own.setdefault(feature, {})[column] = count
        self._totals = np.array([own[name].total() if name in own else 0 for name in self.names], np.float32)

    def chances(self, questions: Sequence[Sequence[str]]) -> Floats:
        """Each question is given by its features."""
        features = [feature for question in questions for feature in question]
        membership = np.repeat(np.eye(len(questions), dtype=np.float32), list(map(len, questions)), axis=1)
        counts = np.zeros((len(features), len(self.names)), np.float32)
        for row, feature in enumerate(features if self._own else ()):
            if own := self._own.get(feature):
                counts[row, list(own)] = list(own.values())
        return self._model.run(np.array(features, object), membership, self._placement, counts, self._totals)[
            0
        ]


class Categories:
    """`examples` are the user's.

    `meanings` gives questions' stock vectors, and `same_meaning` is a cosine of those.
    """

    def __init__(
        self,
        model: Model,
        built_in: Sequence[str],
        tagger: Tagger,
        examples: Mapping[str, list[str]],
        meanings: Callable[[Sequence[Found]], Floats],
        same_meaning: float,
    ) -> None:
        self._tagger, self._meanings, self._same_meaning = tagger, meanings, same_meaning
        counts = {
            name: Counter(
                feature for text in texts for feature in features_of(text, tagger) * _EXAMPLE_WEIGHT
            )
            for name, texts in examples.items()
        }
        self._bayes = NaiveBayes(model, built_in, counts)
        self.names = self._bayes.names
        self._example_names = [name for name, texts in examples.items() for _ in texts]
        texts = [text for own in examples.values() for text in own]
        self.openings = frozenset(map(opening_of, texts)) - {""}
        self._vectors = (
            meanings([Found(Sentence(text, text), "direct", 1, True) for text in texts]) if texts else None
        )

    def assign(self, questions: Sequence[Found]) -> None:
        """Questions that were not worth the encoder's time are not worth the tagger's."""
        for start in range(0, len(questions), _BATCH):
            batch = questions[start : start + _BATCH]
            features = [
                features_of(q.sentence.plain, None if q.vector is None else self._tagger) for q in batch
            ]
            for question, choice in zip(batch, self._bayes.chances(features).argmax(1).tolist(), strict=True):
                question.category = self.names[choice]
        # A question close in meaning to an example takes its category, however it is worded.
        if self._vectors is not None and (read := [each for each in questions if each.vector is not None]):
            for question, meaning in zip(read, self._meanings(read), strict=True):
                if (cosines := dots(self._vectors, meaning)).max() >= self._same_meaning:
                    question.category = self._example_names[int(cosines.argmax())]
        for question in questions:
            question.category = None if question.category == NO_CATEGORY else question.category
