"""Trains a student to give the teacher's vectors and scores, so that the judges serve every encoder."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from answersift.inference.digest import Digester
from answersift.inference.encoders import UNREAD, Encoder, Output
from answersift_training.encoder.examples import Example
from answersift_training.encoder.fitting import BINARY, EXCLUSIVE, fit, labelled_loss
from answersift_training.encoder.network import Network, Optimiser, Outputs
from answersift_training.encoder.pretrained import Weights
from answersift_training.encoder.transfer import Imitation
from answersift_training.progress import progress

_EXAMPLES_A_STEP = 40
_HEAD_RATE = 4e-4
_VECTOR_WEIGHT, _PAIR_WEIGHT, _SEGMENT_WEIGHT = 4.0, 0.3, 1.0
_TEMPERATURE = 1.5
_BATCH = 256

# Keyed by the id of the Example.
Taught = Mapping[int, Output]


def ask_teacher(teacher: Encoder, imitations: Sequence[Imitation]) -> dict[int, Output]:
    distinct = list({id(e): e for each in imitations for e in (each.original, each.question) if e}.values())
    taught: dict[int, Output] = {}
    for start in progress(range(0, len(distinct), _BATCH), "Asking the teacher"):
        batch = distinct[start : start + _BATCH]
        outputs = teacher.encode([teacher.digester.of_segments(each.segments, each.role) for each in batch])
        taught.update(zip(map(id, batch), outputs, strict=True))
    return taught


def projection_onto_teacher(
    start: Weights, digester: Digester, imitations: Sequence[Imitation], taught: Taught
) -> Weights:
    """The linear map that brings another family's vectors nearest to the teacher's."""
    network = Network(start).eval()
    with torch.no_grad():
        batches = (
            imitations[at : at + _EXAMPLES_A_STEP] for at in range(0, len(imitations), _EXAMPLES_A_STEP)
        )
        own = np.vstack(
            [
                network([digester.of_segments(i.shown.segments, i.shown.role) for i in b]).vectors
                for b in batches
            ]
        )
    wanted = np.stack([taught[id(each.original)].vector for each in imitations])
    centred = own - own.mean(0)
    gram = centred.T @ centred
    slopes = np.linalg.solve(gram + 0.1 * np.trace(gram) / len(gram) * np.eye(len(gram)), centred.T @ wanted)
    return {
        "project.weight": slopes.T.astype(np.float32),
        "project.bias": (wanted.mean(0) - own.mean(0) @ slopes).astype(np.float32),
    }


def train_student(
    start: Weights,
    digester: Digester,
    imitations: Sequence[Imitation],
    taught: Taught,
    labelled: Sequence[Example],
    checkpoint: Path,
    *,
    rate: float,
    frozen_layers: int,
    seed: int,
) -> Weights:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    imitations, labelled = (
        shuffler.sample(imitations, len(imitations)),
        shuffler.sample(labelled, len(labelled)),
    )
    steps = max((len(imitations) + len(labelled)) // _EXAMPLES_A_STEP, 1)
    network = Network(start, frozen_layers).eval()
    network.pairs.requires_grad_(False)
    spread = float(np.stack([taught[id(each.original)].vector for each in imitations[:2_000]]).var(0).sum())

    def loss_at(step: int) -> Tensor:
        batch, known = imitations[step::steps], labelled[step::steps]
        shown = [*(each.shown for each in batch), *known]
        outputs = network([digester.of_segments(example.segments, example.role) for example in shown])
        loss = _imitation_loss(network, batch, taught, outputs, spread)
        if known:
            unlabelled = [Example([], "reply")] * len(batch)
            loss = loss + labelled_loss([*unlabelled, *known], outputs)
        return loss / _EXAMPLES_A_STEP

    rates = [(network.layers, rate), (network.norm, rate)]
    rates += [(part, _HEAD_RATE) for part in (network.project, network.heads, network.token_heads)]
    return fit(network, Optimiser(rates, steps), steps, loss_at, checkpoint)


def _soft_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    softened = functional.binary_cross_entropy_with_logits(
        logits / _TEMPERATURE, (wanted / _TEMPERATURE).sigmoid(), reduction="sum"
    )
    return softened * _TEMPERATURE**2


def _imitation_loss(
    network: Network, batch: Sequence[Imitation], taught: Taught, outputs: Outputs, spread: float
) -> Tensor:
    wanted = [taught[id(each.original)] for each in batch]
    vectors, heads = (torch.tensor(np.stack([each[part] for each in wanted])) for part in (0, 1))
    own_vectors, own_heads = outputs.vectors[: len(batch)], outputs.heads[: len(batch)]
    loss = _VECTOR_WEIGHT * (own_vectors - vectors).square().sum() / spread + 0.5 * _soft_loss(
        own_heads[:, BINARY], heads[:, BINARY]
    )
    is_sentence = torch.tensor([each.shown.role == "sentence" for each in batch])
    for columns, rows in zip(EXCLUSIVE, (~is_sentence, is_sentence, is_sentence), strict=True):
        chances = (heads[rows][:, columns] / _TEMPERATURE).softmax(1)
        loss = loss + _TEMPERATURE**2 * functional.cross_entropy(
            own_heads[rows][:, columns] / _TEMPERATURE, chances, reduction="sum"
        )
    if asked := [row for row, each in enumerate(batch) if each.question]:
        questions = torch.tensor(np.stack([taught[id(batch[row].question)].vector for row in asked]))
        by_asker = torch.tensor([float(batch[row].shown.role == "asker") for row in asked])
        own, theirs = (network.pairs(questions, each[asked], by_asker) for each in (own_vectors, vectors))
        loss = loss + _PAIR_WEIGHT * functional.smooth_l1_loss(own, theirs, reduction="sum")
    segments = np.full(outputs.segments.shape, UNREAD, np.float32)
    for each, theirs_, start, end in zip(
        batch, wanted, outputs.starts, [*outputs.starts[1:], len(segments)], strict=False
    ):
        # A translation's sentences match only if there are as many.
        if each.shown.role in ("reply", "asker", "comment", "author") and len(each.shown.segments) == len(
            each.original.segments
        ):
            count = min(end - start, len(theirs_.segments))
            segments[start : start + count] = theirs_.segments[:count]
    read = (torch.tensor(segments) > UNREAD) & (outputs.segments > UNREAD)
    return loss + _SEGMENT_WEIGHT * _soft_loss(outputs.segments[read], torch.tensor(segments)[read])
