"""The daemon's Analyzer, rebuilt whenever the settings change. It rereads the categories itself."""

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


def _load(settings: Settings) -> "Analyzer":
    analyzer = build_analyzer(settings, categories_path())
    analyzer.warm_up()
    return analyzer


class LiveAnalyzer:
    """A mistake in either file becomes a problem to show; the last models that worked carry on."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._problems: list[str] = []
        self._on_change = on_change
        self._lock = threading.Lock()
        self._settings_path = settings_path()
        self._stamp: Stamp = None
        self._analyzer: Analyzer | None = None

    @property
    def ready(self) -> bool:
        return self._analyzer is not None

    @property
    def problems(self) -> list[str]:
        try:
            checked_categories_file()
        except AnswerSiftError as error:
            return [*self._problems, f"Your categories are not in use: {error}"]
        return self._problems

    def get(self) -> "Analyzer":
        """Waits for the models. Raises AnswerSiftError only where none have ever loaded."""
        with self._lock:
            if self._analyzer is not None and self._stamp == _stamp(self._settings_path):
                return self._analyzer
            self._stamp = _stamp(self._settings_path)
            try:
                self._analyzer, self._problems = _load(load_settings()), []
            except AnswerSiftError as error:
                self._problems = [str(error)]
                if self._analyzer is None:
                    raise
            finally:
                self._on_change()
            return self._analyzer

    def adopt(self, settings: Settings) -> None:
        """Save and use these settings, or raise AnswerSiftError and change nothing."""
        with self._lock:
            loaded = _load(settings)
            save_settings(settings)
            self._stamp = _stamp(self._settings_path)
            self._analyzer, self._problems = loaded, []
        self._on_change()
