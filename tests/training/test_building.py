import shutil
from collections import Counter
from functools import partial

import numpy as np
import pytest

from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model
from answersift.judges.questions.categories import NaiveBayes
from answersift_training.corpora.labelled import TrainingError
from answersift_training.draft import Draft
from answersift_training.export import export_naive_bayes
from answersift_training.questions.train import category_model
from answersift_training.recipe import run_steps
from tests.training.forum import train

OPTIONS = {"seed": 0, "small": False}


def draft_holding(folder, content):
    draft = Draft(folder)
    draft.add("model.onnx", content)
    return draft


def test_a_rerun_resumes_at_the_interrupted_step(tmp_path):
    ran = []

    def interrupt():
        raise KeyboardInterrupt

    steps = {name: partial(ran.append, name) for name in ("first", "second", "third")}
    with pytest.raises(KeyboardInterrupt):
        run_steps(steps | {"second": interrupt}, tmp_path / "steps.json", OPTIONS, lambda: None)
    run_steps(steps, tmp_path / "steps.json", OPTIONS, lambda: None)
    assert ran == ["first", "second", "third"]
    for option in OPTIONS:
        with pytest.raises(TrainingError, match=f"another --{option}"):
            run_steps(steps, tmp_path / "steps.json", OPTIONS | {option: 1}, lambda: None)


def test_an_interrupted_publication_leaves_the_old_bundle_whole(tmp_path, monkeypatch):
    out = tmp_path / "models"
    draft_holding(tmp_path / "old", b"old").publish(out)
    new = draft_holding(tmp_path / "new", b"new")

    def interrupted_copy(source, target):
        target.write_bytes(b"n")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", interrupted_copy)
        with pytest.raises(KeyboardInterrupt):
            new.publish(out)
    assert Bundle(out).path("model.onnx").read_bytes() == b"old"
    new.publish(out)
    assert Bundle(out).path("model.onnx").read_bytes() == b"new"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["models", "new", "old"]


def test_a_folder_with_other_files_is_never_replaced(tmp_path):
    (out := tmp_path / "documents").mkdir()
    (out / "thesis.txt").write_text("mine")
    with pytest.raises(TrainingError, match="Choose another folder"):
        draft_holding(tmp_path / "new", b"new").publish(out)
    assert [path.name for path in out.iterdir()] == ["thesis.txt"]


def test_a_step_whose_results_were_not_saved_runs_again(tmp_path):
    ran = []

    def full_disk():
        raise OSError

    steps = {"only": partial(ran.append, "only")}
    with pytest.raises(OSError):
        run_steps(steps, tmp_path / "steps.json", OPTIONS, full_disk)
    run_steps(steps, tmp_path / "steps.json", OPTIONS, lambda: None)
    assert ran == ["only", "only"]


def test_naive_bayes_in_onnx_takes_own_examples_as_if_trained_on_them():
    texts, names = ["how do i", "how can we", "why is it", "why do we"], ["how", "how", "why", "why"]
    model = Model(export_naive_bayes(category_model().fit(texts, names), texts))
    own = {"how": "how is it", "yes-no": "can i do it"}
    exported = NaiveBayes(model, ["how", "why"], {name: Counter(text.split()) for name, text in own.items()})
    retrained = category_model().fit([*texts, *own.values()], [*names, *own])
    questions = ["why do i", "can we do it", "how unheard of"]
    chances = exported.chances([question.split() for question in questions])
    np.testing.assert_allclose(chances, retrained.predict_proba(questions), atol=1e-5)


def test_missing_corpora_get_one_line(tmp_path):
    result = train("evaluate", "--data", tmp_path)
    assert result.exit_code == 1
    assert result.output == f"Error: {tmp_path} holds no corpora. `answersift-train fetch` downloads them.\n"
