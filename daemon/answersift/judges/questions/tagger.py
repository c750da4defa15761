"""NLTK's perceptron tagger, with the weights in the bundle."""

import threading
from collections.abc import Sequence
from typing import Any

# NLTK's modules import each other in a circle, which two threads at once would trip over.
NLTK_IMPORT = threading.Lock()


class Tagger:
    def __init__(self, parameters: list[Any]) -> None:
        with NLTK_IMPORT:
            from nltk.tag.perceptron import PerceptronTagger
        self._perceptron = PerceptronTagger(load=False)
        self._perceptron.decode_json_params(parameters)

    def tags(self, tokens: Sequence[str]) -> list[str]:
        return [tag for _, tag in self._perceptron.tag(list(tokens))]
