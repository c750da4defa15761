"""What each view, and the unlabelled data, add to the quality models."""

import numpy as np

from answersift.evidence import FEATURE_NAMES
from answersift.quality.content import CONTENT_NAMES
from answersift_training.corpora.catalogue import HELD_OUT_SITES, Corpora
from answersift_training.evaluation.badges import Scorer
from answersift_training.evaluation.table import Cell, Table
from answersift_training.material import Material
from answersift_training.metrics import by_thread, mean_average_precision, percent
from answersift_training.observation import Observer
from answersift_training.progress import progress
from answersift_training.quality.dataset import QualityData, real_data
from answersift_training.quality.models import view_columns
from answersift_training.quality.train import blind_logits, fit_answers, fit_standing

_SHALLOW = (*CONTENT_NAMES, "replies", "position", "relative_position", "delay", "delay_after_first")
_VARIANTS = (
    (("content",), False),
    (("social",), False),
    (("semantic",), False),
    (("content", "social"), False),
    (("content", "semantic"), False),
    (("social", "semantic"), False),
    (("content", "social", "semantic"), False),
    (("content", "social", "semantic"), True),
)


def shallow_scorer(data: QualityData, observer: Observer, seed: int) -> Scorer:
    columns = list(map(FEATURE_NAMES.index, _SHALLOW))
    model = fit_standing(data._replace(rows=data.rows[:, columns]), seed)
    return lambda item: model.predict_proba(observer(item.blind()).features[:, columns])[:, 1]


def ablation_table(material: Material, observer: Observer, corpora: Corpora, seed: int) -> Table:
    contested = [item for item in corpora.sites_test if item.site in HELD_OUT_SITES and item.top_voted()]
    test, sites = (
        real_data(observer.each(items, "test threads")) for items in (corpora.semeval_test, contested)
    )
    top_voted = [post.id == item.top_voted() for item in contested for post in item.thread.replies]
    rows: list[list[Cell]] = []
    for names, use_unlabelled in progress(_VARIANTS, "Leaving out views"):
        views = view_columns(names)
        columns = [column for view in views for column in view]
        data = material.quality._replace(rows=material.quality.rows[:, columns])
        answers = fit_answers(
            data, [list(map(columns.index, view)) for view in views], seed, use_unlabelled=use_unlabelled
        )
        standing = fit_standing(data, seed)
        *on_semeval, on_sites = (
            blind_logits(answers, standing, part.rows[:, columns]) for part in (material.dev, test, sites)
        )
        precisions = [
            mean_average_precision(part.thread, part.good == 1, scores)
            for part, scores in zip((material.dev, test), on_semeval, strict=True)
        ]
        hits = [best[np.argmax(scores)] for best, scores in by_thread(sites.thread, top_voted, on_sites)]
        rows.append(
            [" + ".join(names) + ", co-trained (shipped)" * use_unlabelled, *precisions, percent(hits)]
        )
    return Table(
        "What each view adds",
        "The quality models are trained again on the views named. Only the last row uses unlabelled replies.",
        ("Views", "SemEval dev MAP", "SemEval test MAP", "Top-voted first on unseen sites, %"),
        rows,
    )
