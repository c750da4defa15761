"""Trains random networks of a layer or two. They keep the real width, which the graph writer fixes."""

import importlib.util
import re

import numpy as np
import pytest

if not importlib.util.find_spec("torch"):
    pytest.skip("Needs the finetune extra", allow_module_level=True)

import torch

from answersift.formats.thread import Post, Thread
from answersift.inference.encoders import Encoders
from answersift.inference.heads import HEADS
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.draft import Draft
from answersift_training.encoder import fitting
from answersift_training.encoder.examples import thread_example
from answersift_training.encoder.graph import encoder_graph, pair_graph
from answersift_training.encoder.network import Layer, Network, Optimiser, weights_of
from answersift_training.encoder.pretrained import WIDTH, with_layers
from answersift_training.encoder.specs import digester_of, spec_of
from answersift_training.encoder.student import ask_teacher, train_student
from answersift_training.encoder.teacher import train_teacher
from answersift_training.encoder.transfer import Imitation
from answersift_training.encoder.vocabulary import add_vocabulary

QUESTION, ANSWER, CHATTER = "which glue holds", "use wood glue. clamp it", "lol same here"
WORDS = ["[UNK]", *dict.fromkeys(re.findall(r"\w+|\.", f"{QUESTION} {ANSWER} {CHATTER}"))]
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {word: number for number, word in enumerate(WORDS)},
    },
}
SPEC = spec_of("english", "english", 2)
DIGESTER = digester_of(SPEC, TOKENIZER)
THREAD = thread_example(
    LabelledThread(
        "semeval",
        Thread(Post("q", text=QUESTION), [Post("a", text=ANSWER), Post("b", text=CHATTER)]),
        {"a": 1, "b": 0},
    )
)
POSTS = [THREAD.question, *THREAD.replies]
DIGESTS = [DIGESTER.of_segments(post.segments, post.role) for post in POSTS]


def random_weights():
    torch.manual_seed(0)
    weights = {"words": torch.randn(128, WIDTH).numpy(), "positions": torch.randn(256, WIDTH).numpy() / 10}
    return weights | {f"layers.{n}.{name}": v for n in range(2) for name, v in weights_of(Layer()).items()}


def exported(weights, folder):
    draft = Draft(folder)
    add_vocabulary(draft, SPEC, TOKENIZER, weights)
    draft.add(SPEC.model, encoder_graph(weights))
    draft.add(SPEC.pair_model, pair_graph(weights))
    draft.manifest.encoders["english"] = SPEC
    return Encoders(draft.save())["english"]


def test_onnx_gives_what_pytorch_gives(tmp_path):
    network = Network(random_weights()).eval().requires_grad_(False)
    encoder, expected = exported(weights_of(network), tmp_path), network(DIGESTS)
    vectors, heads, segments = map(np.vstack, zip(*encoder.encode(DIGESTS), strict=True))
    # Values are near 1, and int8 rounds them.
    for given, wanted in (
        (vectors, expected.vectors),
        (heads, expected.heads),
        (segments, expected.segments),
    ):
        np.testing.assert_allclose(given, wanted, atol=0.06)
    inputs = vectors[:1], vectors[1:], np.array([0, 1], np.float32)
    pairs = encoder.compare(vectors[0], *inputs[1:])
    np.testing.assert_allclose(pairs, network.pairs(*map(torch.tensor, inputs)), atol=1e-4)


def test_a_teacher_learns_and_a_shallower_student_follows_it(tmp_path):
    weights = train_teacher(random_weights(), DIGESTER, [THREAD] * 40, [], tmp_path / "teacher.checkpoint", 0)
    imitations = [Imitation(reply, reply, THREAD.question) for reply in THREAD.replies] * 200
    teacher = exported(weights, tmp_path / "teacher")
    start, taught = with_layers(weights, [0]), ask_teacher(teacher, imitations)
    checkpoint = tmp_path / "student.checkpoint"
    trained = train_student(
        start, DIGESTER, imitations, taught, [], checkpoint, rate=4e-4, frozen_layers=0, seed=0
    )
    wanted, before, after = (
        each.encode(DIGESTS[1:])
        for each in (teacher, exported(start, tmp_path / "start"), exported(trained, tmp_path / "student"))
    )
    for outputs in (wanted, after):
        assert [HEADS[output.heads[:7].argmax()] == "type_answer" for output in outputs] == [True, False]
    errors = [
        sum(np.square(a.vector - b.vector).sum() for a, b in zip(own, wanted, strict=True))
        for own in (before, after)
    ]
    assert errors[1] < errors[0] / 2


def test_an_interrupted_fine_tune_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_STEPS_A_CHECKPOINT", 2)
    taken = []

    def run(name, stop_at=None):
        network = Network(with_layers(random_weights(), [0]))

        def loss_at(step):
            if step == stop_at:
                raise KeyboardInterrupt
            taken.append(step)
            return fitting.labelled_loss(POSTS, network(DIGESTS))

        return fitting.fit(network, Optimiser([(network, 1e-3)], 4), 4, loss_at, tmp_path / name)

    with pytest.raises(KeyboardInterrupt):
        run("resumed", stop_at=3)
    resumed = run("resumed")
    assert taken == [0, 1, 2, 2, 3]
    for name, expected in run("whole").items():
        np.testing.assert_allclose(resumed[name], expected, atol=1e-6)
