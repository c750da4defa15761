"""The thread corpora of a folder, split into what trains and what tests. `sources.toml` lists their files."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from answersift_training.corpora import forums, semeval, stackexchange
from answersift_training.corpora.forum_sentences import labelled_sentences
from answersift_training.corpora.labelled import LabelledThread, TrainingError, read_examples
from answersift_training.corpora.outcomes import with_outcomes
from answersift_training.corpora.own import read_site
from answersift_training.corpora.sentences import LabelledSentence
from answersift_training.folds import teaches_teacher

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
    """With `open_data`, what is for research only trains nothing. It still tests."""

    def __init__(self, folder: Path | None = None, *, open_data: bool = False) -> None:
        self.folder, self.open_data = corpora_folder(folder), open_data
        self._threads = self.folder / "threads"
        if not self._threads.is_dir():
            raise TrainingError(f"{self.folder} holds no corpora. `answersift-train fetch` downloads them.")

    @cached_property
    def train(self) -> list[LabelledThread]:
        """The real threads that may train the models."""
        return self.sites_train if self.open_data else [*self.semeval_train, *self.sites_train]

    @cached_property
    def calibration(self) -> list[LabelledThread]:
        """Threads with every reply labelled, which no network sees."""
        if self.open_data:
            return [item for item in self.sites_train if item.outcome and not teaches_teacher(item)]
        return self.semeval_dev

    def sentences(self, split: str) -> list[LabelledSentence]:
        items = self._sites
        if split != "train" or not self.open_data:
            items = [*items, *self.semeval_train, *self.semeval_dev, *self.semeval_test]
        return list(labelled_sentences(items, split))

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
        for folder in sorted(self._threads.glob("stackexchange/*")):
            threads += read_site(folder.name, folder)
        for path in sorted(self._threads.glob("support-forums/*/*.xz")):
            threads += self._with_roles(list(forums.read_support_forum(path)), "")
        threads += forums.read_discourse(self._threads / "discourse-urho3d.tar.xz")
        for site, name in (("monday", "discourse-monday"), ("github", "github-issues-bitcoin-gui")):
            threads += self._optional(f"{name}.jsonl.xz", partial(read_site, site))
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
        return self._optional("reddit-askacademia.tar.xz", forums.read_reddit)

    @cached_property
    def baidu(self) -> list[LabelledThread]:
        return self._optional("baidu-zhidao-insurance.gbk.csv.xz", forums.read_baidu)

    def _optional(self, name: str, read: Callable[[Path], Iterable[LabelledThread]]) -> list[LabelledThread]:
        return list(read(path)) if (path := self._threads / name).exists() else []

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
