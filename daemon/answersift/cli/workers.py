"""Runs analyses, in this process or in several, and shows their results in the input's order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from answersift.formats.analysis import Analysis, Strictness
from answersift.formats.errors import AnswerSiftError
from answersift.formats.thread import Thread
from answersift.importing.imported import Imported, Item
from answersift.user.settings import build_analyzer, checked_categories_file, load_settings

if TYPE_CHECKING:
    from answersift.analyzer.analyzer import Analyzer

Show = Callable[[Item, Analysis | None], None]

# Enough that one long thread does not leave the other workers idle.
_WAITING_PER_WORKER = 16


class LazyAnalyzer:
    """Analyses with the user's settings. The models load on first use, in the process that uses them."""

    def __init__(self, models: Path | None, strictness: Strictness) -> None:
        self._settings = load_settings()
        if models:
            self._settings = msgspec.structs.replace(self._settings, models=str(models.resolve()))
        self._strictness = strictness
        self._analyzer: Analyzer | None = None

    def __call__(self, thread: Thread) -> Analysis:
        if self._analyzer is None:
            self._analyzer = build_analyzer(self._settings, checked_categories_file())
        return self._analyzer.analyze(msgspec.to_builtins(thread), strictness=self._strictness)


def analyze_all(items: Iterable[Item], analyzer: LazyAnalyzer, jobs: int, show: Show) -> None:
    """`show` gets each item, with its analysis if it is a thread."""
    if jobs == 1:
        for item in items:
            show(item, analyzer(item.thread) if isinstance(item, Imported) else None)
        return
    try:
        _analyze_in_workers(items, analyzer, jobs, show)
    except BrokenProcessPool:
        raise AnswerSiftError("A worker was ended, perhaps for lack of memory. Try `--jobs 1`.") from None


def _analyze_in_workers(items: Iterable[Item], analyzer: LazyAnalyzer, jobs: int, show: Show) -> None:
    # Processes, because much of an analysis holds the interpreter's lock.
    workers = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (analyzer,))
    # A thread of its own shows each result even while this one waits for input.
    printer = ThreadPoolExecutor(1)
    waiting: deque[Future[None]] = deque()
    stopped = threading.Event()

    def show_when_done(item: Item, analysis: Future[Analysis] | None) -> None:
        try:
            result = analysis.result() if analysis else None
            if not stopped.is_set():
                show(item, result)
        except BaseException:
            stopped.set()
            raise

    try:
        for item in items:
            analysis = workers.submit(_analyze, item.thread) if isinstance(item, Imported) else None
            waiting.append(printer.submit(show_when_done, item, analysis))
            while waiting and (waiting[0].done() or len(waiting) > jobs * _WAITING_PER_WORKER):
                waiting.popleft().result()
        for shown in waiting:
            shown.result()
    finally:
        stopped.set()
        workers.shutdown(cancel_futures=True)
        printer.shutdown(cancel_futures=True)


_worker_analyzer: LazyAnalyzer


def _start_worker(analyzer: LazyAnalyzer) -> None:
    global _worker_analyzer
    _worker_analyzer = analyzer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the command to act on.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each worker has one core.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker would otherwise wait for ever on a command that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _analyze(thread: Thread) -> Analysis:
    return _worker_analyzer(thread)
