"""Gives each question one of the paper's 23 categories, by Naive Bayes on its tags and words."""

from collections.abc import Sequence

from answersift.formats.category_file import NO_CATEGORY
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model
from answersift.questions.found import Found
from answersift.questions.tagger import Tagger
from answersift.questions.wording import TAGGED_WORDS, category_features, tokens_of, without_greeting


def feature_text(sentence: str, tagger: Tagger | None) -> str:
    tokens = without_greeting(tokens_of(sentence))
    return " ".join(category_features(tokens, tagger.tags(tokens[:TAGGED_WORDS]) if tagger else ()))


class BuiltInCategories:
    def __init__(self, bundle: Bundle) -> None:
        self._model = Model(bundle.path("question-categories.onnx"))
        self.tagger = Tagger(bundle.json("tagger.json"))
        # Each category's feature counts, in the order of the model's outputs.
        self.counts: dict[str, dict[str, int]] = bundle.json("question-categories.json")

    def assign(self, questions: Sequence[Found]) -> None:
        """Questions that were not worth the encoder's time are not worth the tagger's."""
        if not questions:
            return
        for question in questions:
            question.features = feature_text(
                question.sentence.plain, None if question.vector is None else self.tagger
            )
        names = [None if name == NO_CATEGORY else name for name in self.counts]
        choices = self._model.classify([question.features for question in questions]).argmax(1)
        for question, choice in zip(questions, choices.tolist(), strict=True):
            question.category = names[choice]
