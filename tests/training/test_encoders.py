"""Trains random networks of a layer or two. They keep the real width, which the graph writer fixes."""

import importlib.util

import numpy as np
import pytest

if not importlib.util.find_spec("torch"):
    pytest.skip("`python build.py test --finetune` runs these", allow_module_level=True)

import torch

from answersift.features.reader import PostReader
from answersift.inference.heads import REPLY_TYPES
from answersift.judges.outcomes.judge import OutcomeJudge
from answersift.judges.scores import Scores
from answersift_training.draft import Draft
from answersift_training.encoder import distilling, fitting, minilm, modernbert, teaching
from answersift_training.encoder.batch import Batch
from answersift_training.encoder.losses import labelled_loss
from answersift_training.encoder.network import Network, weights_of
from answersift_training.encoder.packing import add_encoder, pair_graph, thread_graph
from answersift_training.encoder.pretrained import WIDTH
from answersift_training.encoder.pruning import Shape, pruned
from answersift_training.encoder.schedules import Schedule
from answersift_training.observation import observe
from tests.training.tiny import SAMPLES, SOLVED, SPEC, TOKENIZER, TOKENS

EVERYTHING = np.arange(3)
BATCH = Batch(SAMPLES, EVERYTHING)


def stacked_layers(layers, width):
    weights = {
        f"layers.{n}.{name}": v for n, each in enumerate(layers) for name, v in weights_of(each).items()
    }
    return weights | {"words": torch.randn(128, width).numpy(), "norm.weight": np.ones(width, np.float32)}


def random_minilm():
    torch.manual_seed(0)
    return stacked_layers([minilm.Layer(128, 64) for _ in range(2)], WIDTH) | {
        "positions": torch.randn(256, WIDTH).numpy() / 10,
        "norm.bias": np.zeros(WIDTH, np.float32),
    }


def random_modernbert():
    torch.manual_seed(0)
    weights = stacked_layers([modernbert.Layer(64, 32, number) for number in range(2)], 64)
    return weights | {"final_norm.weight": weights["norm.weight"]}


@torch.no_grad()
def outputs_of(weights):
    return Network(weights, SAMPLES).eval()(BATCH, BATCH.text(TOKENS))


def through_the_product(weights, folder):
    draft = Draft(folder)
    add_encoder(draft, "english", SPEC, TOKENIZER, weights)
    draft.add(SPEC.pair_model, pair_graph(weights))
    draft.add_model("thread", thread_graph(weights))
    draft.manifest.thresholds["type_words_share"] = 0
    features, scores = observe(PostReader(draft.save()), SOLVED.thread), Scores()
    OutcomeJudge(draft.save()).score(features, scores)
    return features, scores


def test_the_product_gives_what_pytorch_gives(tmp_path):
    weights = weights_of(Network(random_minilm(), SAMPLES))
    (features, scores), expected = through_the_product(weights, tmp_path), outputs_of(weights)
    # Values are near 1, and int8 rounds them.
    for given, wanted in (
        (features.vectors, expected.vectors[:4]),
        ([reply.output.heads for reply in features.replies], expected.heads[1:4]),
        ([reply.reports for reply in features.replies], expected.reports[1:4]),
        (features.views.column("good"), expected.pairs[1:4, 0]),
        (scores.types, expected.reading.types[1:4].softmax(1)),
        (scores.context.column("context_good"), expected.reading.good[1:4]),
        (scores.approaches, expected.reading.approaches[1:4]),
    ):
        np.testing.assert_allclose(given, wanted, atol=0.07)


def test_a_student_learns_a_thread_that_only_the_teacher_labelled(tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_TOKENS_A_STEP", 60)
    monkeypatch.setattr(teaching, "_HEAD_RATE", 3e-3)
    teacher = teaching.train_teacher(random_modernbert(), SAMPLES, TOKENS, tmp_path / "teacher", 0)
    taught = teaching.with_predictions(SAMPLES, teaching.predictions(teacher, SAMPLES, TOKENS, EVERYTHING))
    assert np.isnan(SAMPLES.labels["good"][5:7]).all()
    assert not np.isnan(taught.labels["good"][5:7]).any()
    longer, schedule = Schedule(2, 2e-4, tokens_a_step=60), Schedule(1, 6e-4, tokens_a_step=60)
    assistant = distilling.train_assistant(random_minilm(), taught, TOKENS, longer, tmp_path / "assistant", 0)
    start = pruned(assistant, Shape([0], 2, 32), SAMPLES, TOKENS)
    student = distilling.train_student(
        start, assistant, taught, TOKENS, [], schedule, tmp_path / "student", 0
    )
    wanted, before, after = (outputs_of(each).vectors for each in (assistant, start, student))
    assert (after - wanted).square().sum() < (before - wanted).square().sum() / 2
    _, scores = through_the_product(student, tmp_path / "bundle")
    assert [REPLY_TYPES[each] for each in scores.types.argmax(1)] == ["answer", "chatter", "feedback"]
    assert [(each.about, each.text) for each in scores.reports if each.chance > 0.5] == [(0, "that worked")]


def test_pruning_drops_the_parts_that_do_nothing():
    weights = weights_of(Network(random_minilm(), SAMPLES))
    for layer in range(2):
        weights[f"layers.{layer}.attend_out.weight"][:, 32:96] = 0
        weights[f"layers.{layer}.narrow.weight"][:, ::2] = 0
    smaller = pruned(weights, Shape([0, 1], 2, 32), SAMPLES, TOKENS)
    assert smaller["layers.1.attend.weight"].shape == (3 * 64, WIDTH)
    np.testing.assert_allclose(outputs_of(smaller).vectors, outputs_of(weights).vectors, atol=0.03)


def test_an_interrupted_fine_tune_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_STEPS_A_CHECKPOINT", 2)
    taken = []

    def run(name, stop_at=None):
        network = Network(random_minilm(), SAMPLES)

        def loss_at(step):
            if step == stop_at:
                raise KeyboardInterrupt
            taken.append(step)
            return labelled_loss(network(BATCH, BATCH.text(TOKENS)), BATCH, BATCH.labels)

        fitting.fit(network, [(network, 1e-3)], 4, loss_at, tmp_path / name, 0)
        return weights_of(network)

    with pytest.raises(KeyboardInterrupt):
        run("resumed", stop_at=3)
    resumed = run("resumed")
    assert taken == [0, 1, 2, 2, 3]
    for name, expected in run("whole").items():
        np.testing.assert_allclose(resumed[name], expected, atol=1e-6)
