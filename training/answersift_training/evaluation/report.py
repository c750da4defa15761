"""Gathers the tables of results, part by part."""

from collections.abc import Iterator
from functools import cached_property

from answersift import Analyzer
from answersift.features.reader import PostReader
from answersift.inference.bundle import Bundle
from answersift_training.corpora.catalogue import HELD_OUT_FORUM, Corpora
from answersift_training.evaluation import badges, outcomes, spam
from answersift_training.evaluation.ablation import ablation_table, shallow_scorer
from answersift_training.evaluation.judged import Judged, judge_as_shown, judge_blind
from answersift_training.evaluation.languages import language_tables
from answersift_training.evaluation.questions import question_tables
from answersift_training.evaluation.similarity import similarity_table
from answersift_training.evaluation.summaries import summary_table
from answersift_training.evaluation.table import Table
from answersift_training.observation import Observed, observe_training


class Report:
    """Each public method is one of `answersift-train evaluate`'s parts."""

    def __init__(self, bundle: Bundle, corpora: Corpora, seed: int) -> None:
        self._bundle, self._corpora, self._seed = bundle, corpora, seed
        self._analyzer, self._reader = Analyzer(bundle.folder), PostReader(bundle)

    def outcomes(self) -> Iterator[Table]:
        labelled = [item for item in self._corpora.sites_test if item.outcome]
        blind, shown = (
            judge(self._analyzer, labelled, "the forum") for judge in (judge_blind, judge_as_shown)
        )
        yield outcomes.forum_table(blind, shown, "the SAP forum, which no training saw")
        yield outcomes.warning_table([each for each in self._shown if each.item.samples])

    def semeval(self) -> Iterator[Table]:
        dev = judge_blind(self._analyzer, self._corpora.semeval_dev, "SemEval dev")
        yield badges.semeval_table(self._corpora, {"test": self._semeval_test, "dev": dev})

    def sites(self) -> Iterator[Table]:
        yield badges.ranking_table(self._blind, shallow_scorer(self._observed, self._reader, self._seed))
        yield badges.voted_table(self._shown)

    def summaries(self) -> Iterator[Table]:
        yield summary_table(self._blind)

    def spam(self) -> Iterator[Table]:
        yield spam.planted_table(self._analyzer, self._bundle, self._corpora)
        yield spam.honest_table(self._bundle, self._blind + self._semeval_test)

    def languages(self) -> Iterator[Table]:
        yield from language_tables(self._analyzer, self._corpora)

    def views(self) -> Iterator[Table]:
        yield ablation_table(self._observed, self._reader, self._corpora, self._seed)

    def questions(self) -> Iterator[Table]:
        yield from question_tables(self._analyzer, self._bundle, self._corpora)

    def similarity(self) -> Iterator[Table]:
        yield similarity_table(self._analyzer, self._corpora)

    @cached_property
    def _observed(self) -> list[Observed]:
        """Slow to gather, and needed only by the parts that train a baseline."""
        return observe_training(self._corpora, self._reader, self._seed)

    @cached_property
    def _semeval_test(self) -> list[Judged]:
        return judge_blind(self._analyzer, self._corpora.semeval_test, "SemEval test")

    @cached_property
    def _blind(self) -> list[Judged]:
        return judge_blind(self._analyzer, [*self._corpora.sites_test, *self._corpora.reddit], "other sites")

    @cached_property
    def _shown(self) -> list[Judged]:
        voted = [item for item in self._corpora.sites_test if item.site != HELD_OUT_FORUM]
        return judge_as_shown(
            self._analyzer,
            [i for i in voted if i.samples or len(i.thread.replies) >= badges.SEVERAL],
            "pages with votes",
        )
