"""Where each thread corpus lies in ANSWERSIFT_DATA, and what it may be used for."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from answersift_training.corpora import forums, semeval, stackexchange
from answersift_training.corpora.labelled import LabelledThread, TrainingError, read_examples
from answersift_training.corpora.outcomes import with_outcomes

HELD_OUT_SITES = ("ai", "coffee", "quantumcomputing")
HELD_OUT_FORUM = "scn"
FORUMS = ("docusign", "github", "monday", "urho3d")
# Stack Overflow gives one thread in this many to the test.
_TEST_FOLDS = 5


class Corpora:
    def __init__(self, folder: Path | None = None) -> None:
        named = folder or os.environ.get("ANSWERSIFT_DATA")
        if not named or not (Path(named) / "threads").is_dir():
            raise TrainingError("Set ANSWERSIFT_DATA to the corpora folder, which holds `threads`.")
        self.folder = Path(named)
        self._threads = self.folder / "threads"

    @cached_property
    def semeval_train(self) -> list[LabelledThread]:
        folder = self._threads / "semeval"
        threads = list(semeval.read_rebuilt(folder / "2016-train-part1-subtaskA-rebuilt.jsonl.xz"))
        for name in (
            "2016-train-part2-subtaskA",
            "2015-dev-excl2016-cleansed",
            "2015-test-excl2016-cleansed",
        ):
            threads += semeval.read_xml(folder / f"{name}.xml.xz")
        return self._with_roles([item for item in threads if item.thread.replies], "semeval/")

    @cached_property
    def semeval_dev(self) -> list[LabelledThread]:
        return list(semeval.read_xml(self._threads / "semeval/2016-dev-subtaskA.xml.xz"))

    @cached_property
    def semeval_test(self) -> list[LabelledThread]:
        return list(semeval.read_xml(self._threads / "semeval/2016-test-subtaskA.xml.xz", anonymous="U3"))

    @cached_property
    def _sites(self) -> list[LabelledThread]:
        threads = list(stackexchange.read_api_archive(self._threads / "stackoverflow-java.tar.xz"))
        for folder in sorted((self._threads / "stackexchange").iterdir()):
            threads += stackexchange.read_dump(folder)
        for path in sorted(self._threads.glob("support-forums/*/*.xz")):
            threads += self._with_roles(list(forums.read_support_forum(path)), "")
        threads += forums.read_discourse(self._threads / "discourse-urho3d.tar.xz")
        threads += forums.read_thread_lines("monday", self._threads / "discourse-monday.jsonl.xz")
        threads += forums.read_thread_lines("github", self._threads / "github-issues-bitcoin-gui.jsonl.xz")
        return with_outcomes(threads)

    @cached_property
    def sites_train(self) -> list[LabelledThread]:
        """Stack Exchange and forum threads that may train the shipped models."""
        return [item for item in self._sites if not _is_test(item)]

    @cached_property
    def sites_test(self) -> list[LabelledThread]:
        return [item for item in self._sites if _is_test(item)]

    @cached_property
    def reddit(self) -> list[LabelledThread]:
        return list(forums.read_reddit(self._threads / "reddit-askacademia.tar.xz"))

    @cached_property
    def baidu(self) -> list[LabelledThread]:
        return list(forums.read_baidu(self._threads / "baidu-zhidao-insurance.gbk.csv.xz"))

    @staticmethod
    def _with_roles(threads: list[LabelledThread], prefix: str) -> list[LabelledThread]:
        roles = {post_id: role for post_id, role in read_examples("model-labelled-reply-roles")}  # noqa: C416
        return [
            replace(
                item,
                roles={p.id: roles[prefix + p.id] for p in item.thread.replies if prefix + p.id in roles},
            )
            for item in threads
        ]


def _is_test(item: LabelledThread) -> bool:
    is_shared = item.site.startswith("stackoverflow")
    return item.site in (*HELD_OUT_SITES, HELD_OUT_FORUM) or (is_shared and item.fold(_TEST_FOLDS) == 0)
