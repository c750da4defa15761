"""How well questions are compared."""

from collections.abc import Callable, Sequence

from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score

from answersift import Analyzer
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.sentences import QUORA_PAIRS, Pair, read_similarity_sets
from answersift_training.evaluation.table import Cell, Table
from answersift_training.questions.relatedness import similarities_of, wordnet_measure

Measure = Callable[[str, str], float]


def similarity_table(analyzer: Analyzer, corpora: Corpora) -> Table:
    sets = read_similarity_sets(corpora.folder)
    measures: dict[str, Measure] = {"AnswerSift": analyzer.similarity}
    measures["WordNet measure"] = wordnet_measure(corpora.folder)
    rows: list[list[Cell]] = [
        [name, *(_agreement(pairs, similarities_of(measure, pairs)) for pairs in sets.values())]
        for name, measure in measures.items()
    ]
    return Table(
        "Question similarity",
        "Area under the ROC curve, or Pearson's r for the graded STSS-131. Quora is a sample of "
        f"{QUORA_PAIRS:,} pairs.",
        ("", *sets),
        rows,
        3,
    )


def _agreement(pairs: Sequence[Pair], scores: Sequence[float]) -> float:
    truth = [pair.similarity for pair in pairs]
    return float(roc_auc_score(truth, scores) if len(set(truth)) == 2 else pearsonr(truth, scores)[0])
