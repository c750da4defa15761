import json

import numpy as np
import pytest

from answersift.formats.thread import Post, Thread
from answersift.inference.arrays import logit, sigmoid
from answersift.inference.bundle import MANIFEST, MODEL_CARD, SHIPPED, Bundle, checksum
from answersift.inference.columns import Classifier, Columns
from answersift_training.adaptation.cases import Cases
from answersift_training.adaptation.correction import Correction, corrected
from answersift_training.adaptation.learning import Learner
from answersift_training.adaptation.trial import objection_to
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.cotraining import UNLABELLED
from answersift_training.evaluation import own
from answersift_training.evaluation.judged import Judged

NAME = "spam-correction"
DOUBLE_X = Correction(("x",), np.array([-1]), np.array([1]), np.array([2.0]), 0.5)
MINUS_Y = Correction(("y",), np.array([0]), np.array([9]), np.array([-1.0]), 0.0)


def test_corrections_add_up_and_hold_columns_to_their_range(tmp_path):
    first = corrected(Bundle(SHIPPED), {NAME: DOUBLE_X}, tmp_path / "first").save()
    second = corrected(first, {NAME: MINUS_Y}, tmp_path / "second").save()
    columns = Columns.of({"y": [1, 3], "x": [0.25, 100]})
    assert logit(Classifier(first, NAME).chance(columns)) == pytest.approx([1, 2.5], abs=1e-3)
    assert logit(Classifier(second, NAME).chance(columns)) == pytest.approx([0, -0.5], abs=1e-3)
    assert second.manifest.version == first.manifest.version


def test_a_format_1_bundle_brings_its_models_along(tmp_path):
    names = ("spam.onnx", MODEL_CARD)
    for name in names:
        (tmp_path / name).write_text(name)
    manifest = {"format": 1, "version": "1+own", "features": {}, "sources": [], "scores": {}}
    manifest |= {"files": {n: checksum(tmp_path / n) for n in names}, "thresholds": {"spam_default": 0.9}}
    (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    new = corrected(old := Bundle(tmp_path), {NAME: DOUBLE_X}, tmp_path / "new").save()
    assert new.manifest.models.keys() == {*old.manifest.models, NAME} != old.manifest.models.keys()
    assert (new.path("spam.onnx").read_text(), new.threshold("own_spam_default")) == ("spam.onnx", 0.9)


def cases(rows, labels, views=()):
    names, count = tuple(map(str, range(rows.shape[1]))), len(rows)
    return Cases(
        Columns(names, rows), np.zeros(count), np.arange(count), None, labels, np.arange(count) % 5, 0, views
    )


def test_a_held_out_fold_has_no_say():
    rows = np.random.default_rng(0).normal(size=(200, 3))
    labels = (np.random.default_rng(1).random(200) < sigmoid(2 * rows[:, 0])).astype(int)
    flipped = np.where(np.arange(200) % 5 == 0, 1 - labels, labels)
    honest, misled = (Learner(cases(rows, each)).correction(held_out=0) for each in (labels, flipped))
    assert honest.slopes == pytest.approx(misled.slopes)
    assert honest.slopes == pytest.approx([2, 0, 0], abs=0.7)


def test_cotraining_learns_from_unlabelled_replies():
    generator, truth = np.random.default_rng(0), np.arange(1500) % 2
    rows = generator.normal(size=(1500, 60)) + 0.35 * (2 * truth[:, None] - 1)
    labels = np.where(np.arange(1500) < 30, truth, UNLABELLED)
    views = [list(map(str, range(start, start + 30))) for start in (0, 30)]
    alone, taught = (Learner(cases(rows, labels, each)).correction().slopes for each in ((), views))
    # Every column is as telling as the next, so the best slopes are equal.
    assert taught.std() / taught.mean() < 0.8 * alone.std() / alone.mean()


def forum(right, label="fair", hidden=False):
    """Twenty threads, of which the first `right` have their marked solution as `best`."""
    item = LabelledThread("own", Thread(Post("q"), [Post("a", accepted=True), Post("b")]))
    verdict = {"quality": {"label": label}, "spam": {"hidden": hidden, "caution": None}}
    posts = [{"id": name, **verdict} for name in "qab"]
    return [Judged(item, {"best": "a" if n < right else "b", "posts": posts}) for n in range(20)]


@pytest.mark.parametrize(
    ("after", "objection"),
    [
        (forum(5), "-25.0 points"),
        (forum(11), "no clear gain"),
        (forum(20, label="good"), "badged `good`"),
        (forum(20, hidden=True), "are visible"),
    ],
)
def test_a_correction_must_gain_clearly_and_harm_nothing(after, objection):
    assert objection in objection_to(own.CHOICES, forum(10), forum(10), after)


def test_a_clear_gain_is_kept():
    assert own.change_in(own.CHOICES, forum(10), forum(14)) == (20, 10)
    assert objection_to(own.CHOICES, forum(10), forum(10), forum(14)) is None
