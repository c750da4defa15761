"""Gathers the tables of results, part by part."""

from collections.abc import Callable, Iterator
from functools import cached_property

from answersift import Analyzer
from answersift.inference.bundle import Bundle
from answersift_training.corpora.catalogue import Corpora
from answersift_training.evaluation import badges, spam
from answersift_training.evaluation.ablation import ablation_table, shallow_scorer
from answersift_training.evaluation.judged import Judged, judge_blind
from answersift_training.evaluation.questions import question_tables
from answersift_training.evaluation.similarity import similarity_table
from answersift_training.evaluation.table import Table
from answersift_training.material import Material
from answersift_training.observation import Observer


class Report:
    """`material` is slow to gather, so it is called only by the parts that train a baseline."""

    def __init__(self, bundle: Bundle, corpora: Corpora, material: Callable[[], Material], seed: int) -> None:
        self._bundle, self._corpora, self._material, self._seed = bundle, corpora, material, seed
        self._analyzer = Analyzer(bundle.folder)

    def semeval(self) -> Iterator[Table]:
        dev = judge_blind(self._analyzer, self._corpora.semeval_dev, "SemEval dev")
        yield badges.semeval_table(self._corpora, {"test": self.semeval_test, "dev": dev})

    def sites(self) -> Iterator[Table]:
        shallow = shallow_scorer(self._material().quality, Observer(self._bundle), self._seed)
        yield badges.ranking_table(self._sites_test, shallow)
        yield badges.badge_table(self._sites_test)

    def ablation(self) -> Iterator[Table]:
        yield ablation_table(self._material(), Observer(self._bundle), self._corpora, self._seed)

    def questions(self) -> Iterator[Table]:
        yield from question_tables(self._analyzer, self._bundle, self._corpora)

    def similarity(self) -> Iterator[Table]:
        yield similarity_table(self._analyzer, self._corpora)

    def spam(self) -> Iterator[Table]:
        yield spam.honest_table(self._bundle, self._sites_test + self.semeval_test)
        yield spam.left_out_table(self._bundle, self._corpora, self._material().spam, self._seed)

    @cached_property
    def semeval_test(self) -> list[Judged]:
        return judge_blind(self._analyzer, self._corpora.semeval_test, "SemEval test")

    @cached_property
    def _sites_test(self) -> list[Judged]:
        corpora = self._corpora
        return judge_blind(
            self._analyzer, [*corpora.sites_test, *corpora.discourse, *corpora.reddit], "other sites"
        )
