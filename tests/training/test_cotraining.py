import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from answersift.inference.runtime import Model
from answersift_training.comparison.experiment import SEMI_SUPERVISED, SUPERVISED, compare
from answersift_training.comparison.tasks import Split, Task
from answersift_training.comparison.tsvm import TransductiveSVM
from answersift_training.corpora.labelled import TrainingError
from answersift_training.cotraining import UNLABELLED, CoTrainingClassifier
from answersift_training.estimators import boosted, linear
from answersift_training.export import export_rows

VIEWS = [list(range(10)), list(range(10, 20))]


def sample(count, seed=0, labelled=None):
    """Two views that are independent given the class, as co-training assumes. A third of rows are class 1."""
    truth = (np.arange(count) % 3 == 0).astype(int)
    rows = np.random.default_rng(seed).normal(size=(count, 20)) + 0.7 * truth[:, None]
    labels = np.where(np.arange(count) < (labelled or count), truth, UNLABELLED)
    return rows.astype(np.float32), labels


@pytest.mark.parametrize(("rounds", "labelled"), [(0, 30), (5, None)])
def test_with_nothing_to_learn_from_it_equals_its_classifier(rounds, labelled):
    rows, labels = sample(200, labelled=labelled)
    model = CoTrainingClassifier(LogisticRegression(), [range(20)], rounds=rounds).fit(rows, labels)
    plain = LogisticRegression().fit(rows[:labelled], labels[:labelled])
    assert model.history_ == []
    np.testing.assert_allclose(model.predict_proba(rows), plain.predict_proba(rows), atol=1e-5)


def test_history_records_each_round_once_and_keeps_the_class_ratio():
    rows, labels = sample(900, labelled=12)
    before = labels.copy()
    model = CoTrainingClassifier(LogisticRegression(), VIEWS, rounds=6, per_round=9).fit(rows, labels)
    added = np.concatenate([each.rows for each in model.history_])
    assert [each.number for each in model.history_] == [1, 2, 3, 4, 5, 6]
    assert len(set(added)) == len(added)
    assert added.min() >= 12
    assert np.concatenate([each.labels for each in model.history_]).mean() == pytest.approx(1 / 3, abs=0.05)
    np.testing.assert_array_equal(labels, before)


def test_it_stops_when_the_pool_runs_out():
    model = CoTrainingClassifier(LogisticRegression(), VIEWS, rounds=50).fit(*sample(80, labelled=12))
    assert 0 < len(model.history_) < 4


@pytest.mark.parametrize(
    "learner",
    [CoTrainingClassifier(LogisticRegression(), VIEWS, per_round=18), TransductiveSVM(1.0)],
    ids=["co-training", "transductive SVM"],
)
def test_unlabelled_rows_help(learner):
    gains = []
    for seed in range(4):
        (rows, labels), test = sample(1500, seed, labelled=9), sample(1500, seed + 100)
        alone = clone(learner).fit(rows[:9], labels[:9])
        gains.append(clone(learner).fit(rows, labels).score(*test) - alone.score(*test))
    assert np.mean(gains) > 0.02


def test_random_splits_halve_all_columns_and_follow_the_seed():
    model = CoTrainingClassifier(LogisticRegression(), VIEWS, rounds=1, random_splits=3, random_state=4)
    first, second = (clone(model).fit(*sample(200, labelled=30)) for _ in range(2))
    assert {each.team for each in first.history_} == {0, 1, 2}
    for team in range(3):
        assert sorted(np.concatenate(first.views_[2 * team : 2 * team + 2])) == list(range(20))
    np.testing.assert_array_equal(first.views_, second.views_)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="both 0 and 1"):
        CoTrainingClassifier(LogisticRegression(), VIEWS).fit(*sample(50, labelled=1))


@pytest.mark.parametrize(
    "settings",
    [{}, {"random_splits": 3}, {"students": [linear(), boosted(0, trees=10)]}],
    ids=["CS-CoT", "RSS-CoT", "students"],
)
def test_onnx_agrees_on_rows_it_was_not_checked_on(settings):
    rows, labels = sample(400, labelled=120)
    model = CoTrainingClassifier(linear(), VIEWS, rounds=2, **settings).fit(rows, labels)
    others = sample(200, seed=1)[0]
    exported = Model(export_rows(model, rows)).predict(others)
    np.testing.assert_allclose(exported, model.predict_proba(others)[:, 1], atol=1e-4)


def test_export_fails_where_the_two_forms_disagree():
    rows, labels = sample(100)
    model = LogisticRegression().fit(rows, labels)
    honest = model.predict_proba
    model.predict_proba = lambda rows: honest(rows) + 2e-4
    with pytest.raises(TrainingError, match="differs"):
        export_rows(model, rows)


def test_the_comparison_writes_a_table_and_a_plot(tmp_path):
    train, test = (Split(*sample(count, count), np.arange(count) // 6) for count in (260, 120))
    [table] = compare([Task("Made up", VIEWS, train, test)], tmp_path, seeds=1)
    assert [row[0] for row in table.rows] == [*SUPERVISED, *SEMI_SUPERVISED]
    assert all(float(cell.split()[0]) > 80 for row in table.rows for cell in row[1:])
    assert "| RSS-CoT |" in (tmp_path / "comparison.md").read_text(encoding="utf-8")
    assert (tmp_path / "learning-curves.png").read_bytes().startswith(b"\x89PNG")
