"""NLTK's perceptron tagger, with the weights in the bundle."""

import sys
import threading
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from typing import Any

# Held while any part of NLTK is imported.
NLTK_IMPORT = threading.Lock()


class _WithoutScientificStack(MetaPathFinder):
    """NLTK imports SciPy and scikit-learn wherever it finds them, which costs seconds and 100 MB."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in ("scipy", "sklearn") and threading.get_ident() == self._thread:
            raise ImportError(name)


def _perceptron_class() -> Any:
    with NLTK_IMPORT:
        was_loaded = "nltk" in sys.modules
        sys.meta_path.insert(0, finder := _WithoutScientificStack())
        try:
            from nltk.tag.perceptron import PerceptronTagger
        finally:
            sys.meta_path.remove(finder)
        if not was_loaded:
            # The program around us must still get a whole NLTK when it imports one.
            for name in [name for name in list(sys.modules) if name.partition(".")[0] == "nltk"]:
                del sys.modules[name]
    return PerceptronTagger


class Tagger:
    _perceptron_type: Any = None

    def __init__(self, parameters: list[Any]) -> None:
        Tagger._perceptron_type = Tagger._perceptron_type or _perceptron_class()
        self._perceptron = Tagger._perceptron_type(load=False)
        self._perceptron.decode_json_params(parameters)

    def tags(self, tokens: Sequence[str]) -> list[str]:
        return [tag for _, tag in self._perceptron.tag(list(tokens))]
