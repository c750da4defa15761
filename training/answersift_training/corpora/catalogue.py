"""The thread corpora of a folder, split into what trains and what tests. `sources.toml` lists their files."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from answersift_training.corpora import forums, semeval, stackexchange
from answersift_training.corpora.labelled import LabelledThread, TrainingError, read_examples
from answersift_training.corpora.outcomes import with_outcomes
from answersift_training.corpora.own import read_site

HELD_OUT_SITES = ("ai", "coffee", "quantumcomputing")
HELD_OUT_FORUM = "scn"
FORUMS = ("docusign", "github", "monday", "urho3d")
# Stack Overflow gives one thread in this many to the test.
_TEST_FOLDS = 5


def corpora_folder(folder: Path | None) -> Path:
    if not (named := folder or os.environ.get("ANSWERSIFT_DATA")):
        raise TrainingError("Name the corpora folder with --data or ANSWERSIFT_DATA.")
    return Path(named)


class Corpora:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = corpora_folder(folder)
        self._threads = self.folder / "threads"
        if not self._threads.is_dir():
            raise TrainingError(f"{self.folder} holds no corpora. `answersift-train fetch` downloads them.")

    @cached_property
    def semeval_train(self) -> list[LabelledThread]:
        folder = self._threads / "semeval"
        threads = [item for path in folder.glob("*-rebuilt.jsonl.xz") for item in semeval.read_rebuilt(path)]
        for name in (
            "2016-train-part2-subtaskA",
            "2015-dev-excl2016-cleansed",
            "2015-test-excl2016-cleansed",
        ):
            threads += read_site("semeval", folder / f"{name}.xml.xz")
        return with_outcomes(self._with_roles([item for item in threads if item.thread.replies], "semeval/"))

    @cached_property
    def semeval_dev(self) -> list[LabelledThread]:
        return list(read_site("semeval", self._threads / "semeval/2016-dev-subtaskA.xml.xz"))

    @cached_property
    def semeval_test(self) -> list[LabelledThread]:
        return list(read_site("semeval", self._threads / "semeval/2016-test-subtaskA.xml.xz"))

    @cached_property
    def _sites(self) -> list[LabelledThread]:
        threads = list(stackexchange.read_api_archive(self._threads / "stackoverflow-java.tar.xz"))
        for folder in sorted((self._threads / "stackexchange").iterdir()):
            threads += read_site(folder.name, folder)
        for path in sorted(self._threads.glob("support-forums/*/*.xz")):
            threads += self._with_roles(list(forums.read_support_forum(path)), "")
        threads += forums.read_discourse(self._threads / "discourse-urho3d.tar.xz")
        for site, name in (("monday", "discourse-monday"), ("github", "github-issues-bitcoin-gui")):
            if (path := self._threads / f"{name}.jsonl.xz").exists():
                threads += read_site(site, path)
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
