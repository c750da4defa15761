"""The test threads, analysed once for all the tables that need them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import msgspec

from answersift import Analyzer
from answersift.formats.analysis import PostAnalysis, Quality
from answersift.formats.thread import Thread
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.progress import progress


class Judged(NamedTuple):
    """`replies` were judged without votes, marks, reputation or rank."""

    item: LabelledThread
    replies: list[PostAnalysis]

    @property
    def qualities(self) -> list[Quality]:
        return [reply["quality"] for reply in self.replies if reply["quality"]]


def analyse_all(analyzer: Analyzer, threads: Sequence[Thread], what: str) -> list[list[PostAnalysis]]:
    """Each thread's `posts`."""
    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(analyzer.analyze, msgspec.to_builtins(thread)) for thread in threads]
        try:
            return [future.result()["posts"] for future in progress(futures, f"Analysing {what}")]
        finally:
            pool.shutdown(cancel_futures=True)


def judge_blind(analyzer: Analyzer, items: Sequence[LabelledThread], what: str) -> list[Judged]:
    analyses = analyse_all(analyzer, [item.blind() for item in items], what)
    return [Judged(item, posts[1:]) for item, posts in zip(items, analyses, strict=True)]
