"""What each view, and the unlabelled replies, add to the model of good answers."""

from collections.abc import Sequence

from sklearn.metrics import roc_auc_score

from answersift.features.content import CONTENT_NAMES
from answersift.features.reader import PostReader
from answersift.features.thread import ThreadFeatures
from answersift.inference.columns import Columns, side_by_side
from answersift_training.corpora.catalogue import HELD_OUT_FORUM, Corpora
from answersift_training.cotraining import UNLABELLED
from answersift_training.estimators import by_part, stacked
from answersift_training.evaluation.badges import Scorer
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import average_precision, percent
from answersift_training.observation import Observed, observe, observe_each
from answersift_training.progress import progress
from answersift_training.quality.dataset import answer_part
from answersift_training.quality.train import VIEWS, columns_of, fit_answers, fit_popularity

_SHALLOW = (*CONTENT_NAMES, "replies", "position", "relative_position", "delay", "delay_after_first")
_VARIANTS = {
    "Words": (("words",), False),
    "Reaction": (("reaction",), False),
    "Both, with the thread model": (tuple(VIEWS), False),
    "The same, co-trained": (tuple(VIEWS), True),
}


def shallow_scorer(observed: Sequence[Observed], reader: PostReader, seed: int) -> Scorer:
    model = fit_popularity(observed, seed, _SHALLOW, lambda each: shallow_view(each.features))
    return lambda item: model.predict_proba(shallow_view(observe(reader, item.blind())).pick(_SHALLOW))[:, 1]


def shallow_view(features: ThreadFeatures) -> Columns:
    """Our own views hide a reply's place in a long thread, and would weaken the baseline."""
    return side_by_side(*features.unlevelled_views())


def ablation_table(observed: Sequence[Observed], reader: PostReader, corpora: Corpora, seed: int) -> Table:
    parts = list(map(answer_part, observed))
    forum = [item for item in corpora.sites_test if item.site == HELD_OUT_FORUM and item.outcome]
    semeval, other = (
        list(map(answer_part, observe_each(reader, items, "test threads")))
        for items in (corpora.semeval_test, forum)
    )
    rows: list[list[Cell]] = []
    for name, (views, uses_unlabelled) in progress(list(_VARIANTS.items()), "Leaving out views"):
        model = fit_answers(parts, seed, views) if uses_unlabelled else fit_answers(parts, seed, views, 0)
        names = columns_of(views)
        scores = by_part(semeval, model.predict_proba(stacked(semeval, names)[0])[:, 1])
        forum_rows, labels, *_ = stacked(other, names)
        area = 100 * float(roc_auc_score(labels, model.predict_proba(forum_rows)[:, 1]))
        rows.append(
            [
                name,
                percent([average_precision(p.labels, own) for p, own in zip(semeval, scores, strict=True)]),
                area,
            ]
        )
    unlabelled = int((stacked(parts, _SHALLOW[:1])[1] == UNLABELLED).sum())
    return Table(
        "What each view adds",
        f"The model of good answers alone is trained again on the views named. Only the last row uses the "
        f"{unlabelled:,} unlabelled replies.",
        ("Views", "SemEval test MAP", "Answers on the SAP forum, ROC area in %"),
        rows,
    )
