"""The Python interface."""

import marshal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, get_args

import msgspec

from answersift.formats.analysis import Analysis, SimilarityMeasure, Strictness
from answersift.formats.category_file import NO_CATEGORY, read_category_text
from answersift.formats.thread import read_thread
from answersift.inference.bundle import MODEL_CARD, SHIPPED, Bundle
from answersift.inference.cache import Cache, cache_key

if TYPE_CHECKING:
    from answersift.analyzer.engine import Engine

_CACHE_BYTES = 3 * 2**20
_ENTRY_BYTES = 300


class Analyzer:
    """Judges threads. One instance serves any number of Python threads, and loads its models on first use.

    `models` is a bundle's folder; one that is missing, damaged or too new raises BundleError.
    `categories_file` holds question categories of your own, and is read again whenever it changes.
    """

    def __init__(
        self,
        models: Path | str | None = None,
        *,
        categories_file: Path | str | None = None,
        similarity: SimilarityMeasure = "encoder",
    ) -> None:
        _require_choice("similarity", similarity, SimilarityMeasure)
        self._bundle = Bundle(SHIPPED if models is None else Path(models))
        self._categories_file = None if categories_file is None else Path(categories_file)
        self._similarity = similarity
        self._loaded: Engine | None = None
        self._loading = threading.Lock()
        self._analyses: Cache[bytes] = Cache(_CACHE_BYTES, lambda stored: len(stored) + _ENTRY_BYTES)

    def analyze(
        self,
        thread: object,
        *,
        strictness: Strictness = "default",
        checkpoint: Callable[[], object] = lambda: None,
    ) -> Analysis:
        """`thread` is a dict in the thread format. Anything else raises ThreadError, naming the field.

        `checkpoint` is called between batches of posts, and may raise to stop the work.
        """
        _require_choice("strictness", strictness, Strictness)
        valid = read_thread(thread)
        categories = read_category_text(self._categories_file)
        key = cache_key(msgspec.to_builtins(valid), strictness, categories)
        # Kept as bytes, so that no caller can change what the next one gets.
        if stored := self._analyses.get(key):
            return cast(Analysis, marshal.loads(stored))
        analysis = self._engine.analyze(valid, strictness, checkpoint)
        self._analyses.put(key, marshal.dumps(dict(analysis)))
        return analysis

    def similarity(self, a: str, b: str) -> float:
        """How alike two questions are, from 0 to 1."""
        return self._engine.questions.similarity.of_texts(a, b)

    def warm_up(self) -> None:
        """Load what English needs now.

        Raises AnswerSiftError where something, such as WordNet, is missing.
        """
        self._engine.warm_up()

    @property
    def about(self) -> dict[str, Any]:
        """The bundle's `version` and model `card`, and the names of all question `categories`."""
        names = self._engine.questions.categories()[1].names
        return {
            "version": self._bundle.manifest.version,
            "card": self._bundle.path(MODEL_CARD).read_text(encoding="utf-8"),
            "categories": [name for name in names if name != NO_CATEGORY],
        }

    @property
    def _engine(self) -> "Engine":
        with self._loading:
            if self._loaded is None:
                from answersift.analyzer.engine import Engine

                self._loaded = Engine(self._bundle, self._categories_file, self._similarity)
            return self._loaded


def _require_choice(name: str, value: str, choices: object) -> None:
    if value not in get_args(choices):
        raise ValueError(f"`{name}` must be one of {', '.join(get_args(choices))}.")
