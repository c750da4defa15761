"""The daemon's Analyzer, rebuilt whenever the settings or the categories file change."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from answersift.formats.errors import AnswerSiftError
from answersift.user.settings import (
    Settings,
    build_analyzer,
    categories_path,
    checked_categories_file,
    load_settings,
    save_settings,
    settings_path,
)

if TYPE_CHECKING:
    from answersift.analyzer.analyzer import Analyzer

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class LiveAnalyzer:
    """A mistake in either file becomes a problem to show; the last models that worked carry on."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.problems: list[str] = []
        self._on_change = on_change
        self._lock = threading.Lock()
        self._paths = settings_path(), categories_path()
        self._stamps: list[Stamp] = []
        self._analyzer: Analyzer | None = None

    @property
    def ready(self) -> bool:
        return self._analyzer is not None

    def get(self) -> "Analyzer":
        """Waits for the models. Raises AnswerSiftError only where none have ever loaded."""
        with self._lock:
            if self._analyzer is not None and self._stamps == self._read_stamps():
                return self._analyzer
            self._stamps = self._read_stamps()
            try:
                self._analyzer, self.problems = self._load(load_settings())
            except AnswerSiftError as error:
                self.problems = [str(error)]
                if self._analyzer is None:
                    raise
            finally:
                self._on_change()
            return self._analyzer

    def adopt(self, settings: Settings) -> None:
        """Save and use these settings, or raise AnswerSiftError and change nothing."""
        with self._lock:
            loaded = self._load(settings)
            save_settings(settings)
            self._stamps = self._read_stamps()
            self._analyzer, self.problems = loaded
        self._on_change()

    def _read_stamps(self) -> list[Stamp]:
        return [_stamp(path) for path in self._paths]

    @staticmethod
    def _load(settings: Settings) -> tuple["Analyzer", list[str]]:
        try:
            categories_file, problems = checked_categories_file(), []
        except AnswerSiftError as error:
            categories_file, problems = None, [f"Your categories are not in use: {error}"]
        analyzer = build_analyzer(settings, categories_file)
        analyzer.warm_up()
        return analyzer, problems
