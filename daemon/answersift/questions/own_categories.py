"""The user's own categories and examples, which join the built-in ones without training or a restart."""

from collections import Counter
from pathlib import Path

import numpy as np

from answersift.formats.category_file import NO_CATEGORY, parse_categories
from answersift.formats.errors import CategoryFileError
from answersift.inference.arrays import unit_rows
from answersift.inference.digest import sentence_tokens
from answersift.inference.encoders import Encoders
from answersift.questions.categories import BuiltInCategories, feature_text
from answersift.questions.finder import HEAD_OUTPUTS
from answersift.questions.found import Found
from answersift.questions.wording import opening_of

# A question this close in meaning to an example takes its category, however it is worded.
_SAME_MEANING = 0.62
# An example of the user's counts as this many built-in ones, of which a category has about 24.
_EXAMPLE_WEIGHT = 3


class OwnCategories:
    """Naive Bayes is only counts, so adding the user's to the bundle's is all the training there is."""

    def __init__(self, text: str, path: Path | None, built_in: BuiltInCategories, encoders: Encoders) -> None:
        self.text = text
        self.warnings: list[str] = []
        try:
            examples = parse_categories(text)
        except CategoryFileError as error:
            examples, self.warnings = {}, [f"{path}, {error} Its categories were not used."]
        pairs = [(name, sentence) for name, sentences in examples.items() for sentence in sentences]
        self._example_names = [name for name, _ in pairs]
        self.openings = frozenset(opening_of(sentence) for _, sentence in pairs) - {""}
        self.names = list(dict.fromkeys([*built_in.counts, *examples]))
        if not pairs:
            return
        counts = {name: Counter(built_in.counts.get(name, {})) for name in self.names}
        for name, sentence in pairs:
            counts[name].update(feature_text(sentence, built_in.tagger).split() * _EXAMPLE_WEIGHT)
        self._rows = {feature: row for row, feature in enumerate({f for own in counts.values() for f in own})}
        table = np.ones((len(self._rows), len(counts)), np.float32)
        for column, own in enumerate(counts.values()):
            table[[self._rows[feature] for feature in own], column] += list(own.values())
        self._log_likelihoods = np.log(table / table.sum(0))
        tokens = [sentence_tokens(encoders.tokenizer, sentence) for _, sentence in pairs]
        self._vectors = unit_rows(np.stack(encoders.start_sentences(tokens).rows())[:, :-HEAD_OUTPUTS])

    def category_of(self, question: Found) -> str | None:
        if not self._example_names or not question.features:
            return question.category
        if (
            question.vector is not None
            and (cosines := self._vectors @ question.vector).max() >= _SAME_MEANING
        ):
            name = self._example_names[int(cosines.argmax())]
        else:
            rows = [self._rows[feature] for feature in question.features.split() if feature in self._rows]
            name = self.names[int(self._log_likelihoods[rows].sum(0).argmax())]
        return None if name == NO_CATEGORY else name
