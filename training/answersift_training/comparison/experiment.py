"""Runs every learner at every number of labels, and writes the tables and the learning curves."""

import warnings
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import LinearSVC

from answersift.inference.bundle import SHIPPED, Bundle
from answersift.inference.encoders import Encoders
from answersift_training.comparison.tasks import Task, baidu_task, semeval_tasks
from answersift_training.comparison.tsvm import TransductiveSVM
from answersift_training.corpora.catalogue import Corpora
from answersift_training.cotraining import UNLABELLED, CoTrainingClassifier
from answersift_training.estimators import linear
from answersift_training.evaluation.table import Table
from answersift_training.metrics import mean_average_precision
from answersift_training.progress import progress

LABEL_COUNTS = (50, 200, 1_000, None)
# The best for LR and the SVM on SemEval dev at 200 labels.
_LR_STRENGTH, _SVM_STRENGTH = 0.01, 0.001
Views = list[list[int]]
Learner = Callable[[Views, int], Any]
# MAP by learner: one row a label count, one column a seed.
Results = dict[str, np.ndarray]

SUPERVISED: dict[str, Learner] = {
    "LR": lambda views, seed: linear(_LR_STRENGTH),
    "SVM": lambda views, seed: make_pipeline(StandardScaler(), LinearSVC(C=_SVM_STRENGTH, dual=False)),
    "Extra trees": lambda views, seed: ExtraTreesClassifier(100, min_samples_leaf=2, random_state=seed),
}
SEMI_SUPERVISED: dict[str, Learner] = {
    "Transductive SVM": lambda views, seed: make_pipeline(StandardScaler(), TransductiveSVM(_SVM_STRENGTH)),
    "Self-training": lambda views, seed: SelfTrainingClassifier(
        linear(_LR_STRENGTH), criterion="k_best", k_best=40, max_iter=20
    ),
    "CS-CoT": lambda views, seed: CoTrainingClassifier(linear(), views[:2]),
    "RSS-CoT": lambda views, seed: CoTrainingClassifier(linear(), views, random_splits=5, random_state=seed),
    "Co-trained student": lambda views, seed: CoTrainingClassifier(
        linear(), views, rounds=10, per_round=150, students=[linear(_LR_STRENGTH)]
    ),
}


def compare_on_corpora(corpora: Corpora, out: Path, seeds: int) -> list[Table]:
    tasks = [*semeval_tasks(corpora, Encoders(Bundle(SHIPPED)), corpora.semeval_test), baidu_task(corpora)]
    return compare(tasks, out, seeds)


def compare(tasks: list[Task], out: Path, seeds: int) -> list[Table]:
    out.mkdir(parents=True, exist_ok=True)
    results = [_results(task, seeds) for task in tasks]
    tables = [_table(task, own) for task, own in zip(tasks, results, strict=True)]
    (out / "comparison.md").write_text("\n".join(table.markdown() for table in tables), encoding="utf-8")
    _plot(tasks, results).savefig(out / "learning-curves.png", dpi=90)
    return tables


def _results(task: Task, seeds: int) -> Results:
    learners = SUPERVISED | SEMI_SUPERVISED
    results = {name: np.zeros((len(LABEL_COUNTS), seeds)) for name in learners}
    for (place, count), seed in progress(list(product(enumerate(LABEL_COUNTS), range(seeds))), task.name):
        kept = np.random.default_rng(seed).permutation(np.flatnonzero(task.train.labels != UNLABELLED))[
            :count
        ]
        labels = np.full_like(task.train.labels, UNLABELLED)
        labels[kept] = task.train.labels[kept]
        for name, learner in learners.items():
            given = kept if name in SUPERVISED else slice(None)
            # With all labels, self-training warns that it has nothing to do.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                model = learner(task.views, seed).fit(task.train.rows[given], labels[given])
            has_margin = hasattr(model, "decision_function")
            scores = (
                model.decision_function(task.test.rows)
                if has_margin
                else model.predict_proba(task.test.rows)[:, 1]
            )
            results[name][place, seed] = mean_average_precision(
                task.test.threads, task.test.labels == 1, scores
            )
    return results


def _table(task: Task, results: Results) -> Table:
    return Table(
        task.name,
        f"MAP on {len(np.unique(task.test.threads))} test threads, as mean ± standard deviation over seeds. "
        f"Of {len(task.train.labels):,} training replies, those not labelled are the unlabelled pool.",
        ("Labels", *(f"{count:,}" if count else "All" for count in LABEL_COUNTS)),
        [
            [name, *(f"{runs.mean():.1f} ± {runs.std():.1f}" for runs in scores)]
            for name, scores in results.items()
        ],
    )


def _plot(tasks: list[Task], results: list[Results]) -> Figure:
    figure = Figure((4.2 * len(tasks), 4.4), layout="constrained")
    for axes, task, own in zip(figure.subplots(1, len(tasks), squeeze=False)[0], tasks, results, strict=True):
        counts = [count or int((task.train.labels != UNLABELLED).sum()) for count in LABEL_COUNTS]
        for name, scores in own.items():
            axes.plot(counts, scores.mean(1), "o--" if name in SUPERVISED else "o-", label=name, markersize=3)
        axes.set(title=task.name, xscale="log", xlabel="Labels", ylabel="MAP")
        axes.set_xticks(counts, [f"{count:,}" for count in counts])
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure
