"""The test threads, analysed once for all the tables that need them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import msgspec

from answersift import Analyzer
from answersift.formats.analysis import Analysis, PostAnalysis, Quality
from answersift.formats.thread import Post, Thread
from answersift.text.parse import parse, source_of
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.progress import progress


class Judged(NamedTuple):
    item: LabelledThread
    analysis: Analysis

    @property
    def replies(self) -> list[PostAnalysis]:
        return self.analysis["posts"][1:]

    @property
    def qualities(self) -> list[Quality]:
        return [reply["quality"] for reply in self.replies if reply["quality"]]


def analyse_all(analyzer: Analyzer, threads: Sequence[Thread], what: str) -> list[Analysis]:
    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(analyzer.analyze, msgspec.to_builtins(thread)) for thread in threads]
        try:
            return [future.result() for future in progress(futures, f"Analysing {what}")]
        finally:
            pool.shutdown(cancel_futures=True)


def judge_blind(
    analyzer: Analyzer, items: Sequence[LabelledThread], what: str, *, comments: bool = False
) -> list[Judged]:
    """Without votes, marks, reputation or rank."""
    return list(
        map(Judged, items, analyse_all(analyzer, [item.blind(comments=comments) for item in items], what))
    )


def judge_as_shown(analyzer: Analyzer, items: Sequence[LabelledThread], what: str) -> list[Judged]:
    return list(map(Judged, items, analyse_all(analyzer, [item.thread for item in items], what)))


def length_of(post: Post) -> int:
    return sum(len(block.text) for block in parse(source_of(post)).blocks)


def first_and_longest(thread: Thread) -> tuple[str, str]:
    """The ids that two rules without a model would call best.

    Neither picks the asker's own reply if it can help it.
    """
    asker = thread.question.author
    others = [post for post in thread.replies if asker is None or post.author != asker] or thread.replies
    return others[0].id, max(others, key=length_of).id
