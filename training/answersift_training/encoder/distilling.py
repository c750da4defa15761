"""The assistant learns the teacher's labels, and the students learn those and the assistant's vectors.

So the students share one space of vectors, and one thread model serves every language.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift_training.encoder.batch import Batch, Text
from answersift_training.encoder.fitting import fit
from answersift_training.encoder.losses import as_labels, labelled_loss, topic_loss, vector_loss
from answersift_training.encoder.network import Network, weights_of
from answersift_training.encoder.pretrained import Weights
from answersift_training.encoder.samples import Indexes, Samples, Tokens, batches, shuffled_passes
from answersift_training.encoder.schedules import Schedule
from answersift_training.encoder.teaching import predictions

_HEAD_RATE = 1.5e-3
# The pull towards the stock vectors keeps them useful for comparing texts.
_ANCHOR_WEIGHT, _VECTOR_WEIGHT = 0.8, 4.0
# The share of words that a step swaps for near ones. Given labels still hold under the milder noise.
_NOISE, _MILD_NOISE = (0.0, 0.1, 0.25), 0.1
_GIVEN_SHARE, _REPEATED, _REPEATED_SHARE = 0.6, 3, 0.15
_NEAR_WORDS, _FIRST_WORD = 12, 2_000


def train_assistant(
    stock: Weights, samples: Samples, tokens: Tokens, schedule: Schedule, checkpoint: Path, seed: int
) -> Weights:
    torch.manual_seed(seed)
    network, anchor = Network(stock, samples), Network(stock, samples).eval().requires_grad_(False)
    plan, noise = _plan(samples, tokens, "assistant", schedule, seed), _Noise(network.body.words)

    def loss_at(step: int) -> Tensor:
        batch = Batch(samples, plan[step])
        text = noise.added(batch.text(tokens), _MILD_NOISE)
        outputs = network(batch, text)
        loss = labelled_loss(outputs, batch, batch.labels) + topic_loss(network, outputs, batch)
        return (loss + _ANCHOR_WEIGHT * vector_loss(outputs, anchor(batch, text), batch)) / len(batch.rows)

    rates = [
        (part, schedule.rate if part in (network.body, network.project) else _HEAD_RATE)
        for part in network.children()
    ]
    fit(network, rates, len(plan), loss_at, checkpoint, seed)
    return weights_of(network)


def train_student(
    start: Weights,
    assistant: Weights,
    samples: Samples,
    english: Tokens,
    readings: Sequence[Tokens],
    schedule: Schedule,
    checkpoint: Path,
    seed: int,
) -> Weights:
    """The assistant reads `english`. So does the student, unless it has `readings` to take in turn."""
    torch.manual_seed(seed)
    guide = Network(assistant, samples).eval().requires_grad_(False)
    shared = {
        name: value for name, value in assistant.items() if name.startswith(("heads.", "pairs.", "thread."))
    }
    network = Network(start | shared, samples).eval()
    plan = _plan(samples, english, "multilingual" if readings else "english", schedule, seed)
    samples, noise = _with_guides_ranking(samples, guide, english), _Noise(guide.body.words)
    if readings:
        _project_onto(guide, network, [Batch(samples, own) for own in plan[:20]], english, readings[0])

    def loss_at(step: int) -> Tensor:
        batch, share = Batch(samples, plan[step]), 0.0 if readings else _NOISE[step % len(_NOISE)]
        text = noise.added(batch.text(english), share)
        outputs = network(batch, batch.text(readings[step % len(readings)]) if readings else text)
        wanted = guide(batch, text)
        labels = {}
        for name, own in as_labels(wanted, batch).items():
            given = batch.labels[name]
            is_read = batch.is_english[: len(own)].view(-1, *[1] * (own.dim() - 1))
            labels[name] = torch.lerp(own, given, _GIVEN_SHARE * (share <= _MILD_NOISE)).where(is_read, given)
        loss = labelled_loss(outputs, batch, labels) + topic_loss(network, outputs, batch)
        return (loss + _VECTOR_WEIGHT * vector_loss(outputs, wanted, batch)) / len(batch.rows)

    body, frozen = network.body, schedule.frozen_layers
    trained = nn.ModuleList(
        [
            *body.layers[frozen:],
            *[body.norm] * (not frozen),
            network.project,
            network.heads,
            network.token_heads,
        ]
    )
    network.requires_grad_(False)
    fit(network, [(trained.requires_grad_(), schedule.rate)], len(plan), loss_at, checkpoint, seed)
    return weights_of(network)


def _with_guides_ranking(samples: Samples, guide: Network, tokens: Tokens) -> Samples:
    """A student would learn by heart the labels that it sees far more often than the assistant did."""
    repeated = np.flatnonzero(samples.times["english"] > _REPEATED * samples.times["assistant"])
    if not len(repeated):
        return samples
    own, labels = predictions(guide, samples, tokens, repeated), dict(samples.labels)
    for name in ("good", "best", "popularity", "aside"):
        mixed = _REPEATED_SHARE * labels[name] + (1 - _REPEATED_SHARE) * own[name]
        labels[name] = np.where(np.isnan(own[name]), labels[name], mixed)
    return samples._replace(labels=labels)


def _plan(samples: Samples, tokens: Tokens, reader: str, schedule: Schedule, seed: int) -> list[Indexes]:
    order = shuffled_passes(samples.times[reader], schedule.passes, seed)
    return list(batches(samples, tokens, order, schedule.tokens_a_step))[: schedule.most_steps]


class _Noise:
    """Shows the networks words that the corpora lack, in places where they might stand."""

    def __init__(self, words: Tensor) -> None:
        units = functional.normalize(words)
        self._near = torch.cat(
            [(part @ units.T).topk(_NEAR_WORDS + 1).indices[:, 1:] for part in units.split(2_048)]
        )

    def added(self, text: Text, share: float) -> Text:
        # Marks, letters and the commonest words come first in the vocabulary.
        is_swapped = (torch.rand_like(text.ids, dtype=torch.float) < share) & (text.ids >= _FIRST_WORD)
        is_swapped &= text.by_row.places > 1
        return text._replace(
            ids=self._near[text.ids, torch.randint_like(text.ids, _NEAR_WORDS)].where(is_swapped, text.ids)
        )


@torch.no_grad()
def _project_onto(
    guide: Network, network: Network, sample: Sequence[Batch], english: Tokens, own: Tokens
) -> None:
    """Starts from the linear map that brings another family's vectors nearest to the guide's."""
    given, wanted = (
        torch.cat([each(batch, batch.text(tokens)).vectors for batch in sample]).cpu().numpy()
        for each, tokens in ((network, own), (guide, english))
    )
    centred = given - given.mean(0)
    gram = centred.T @ centred
    slopes = np.linalg.solve(gram + 0.1 * np.trace(gram) / len(gram) * np.eye(len(gram)), centred.T @ wanted)
    network.project.weight.copy_(torch.from_numpy(slopes.T))
    network.project.bias.copy_(torch.from_numpy(wanted.mean(0) - given.mean(0) @ slopes))
