"""Fine-tunes the six-layer teacher on every task at once."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from answersift.inference.digest import Digester
from answersift.inference.heads import PAIR_HEADS
from answersift_training.encoder.examples import Example, ThreadExample
from answersift_training.encoder.fitting import fit, labelled_loss, log_loss
from answersift_training.encoder.network import Network, Optimiser
from answersift_training.encoder.pretrained import Weights

RATE, HEAD_RATE = 1.3e-4, 1.5e-3
_GROUPS_A_STEP = 2
_EXAMPLES_A_STEP = 40
_GOOD, _ASIDE, _OFF_TOPIC, _STANDING = map(PAIR_HEADS.index, ("good", "aside", "off_topic", "standing"))


def train_teacher(
    start: Weights,
    digester: Digester,
    threads: Sequence[ThreadExample],
    singles: Sequence[Example],
    checkpoint: Path,
    seed: int,
) -> Weights:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    groups, singles = _groups(threads, shuffler), shuffler.sample(singles, len(singles))
    steps = max(len(groups) // _GROUPS_A_STEP, 1)
    network = Network(start)
    rates = [(network.layers, RATE), (network.norm, RATE)]
    rates += [(part, HEAD_RATE) for part in (network.heads, network.token_heads, network.pairs)]

    def loss_at(step: int) -> Tensor:
        own = [thread for group in groups[step::steps] for thread in group]
        examples = [example for thread in own for example in (thread.question, *thread.replies)]
        count = len(examples)
        examples += singles[step::steps]
        outputs = network([digester.of_segments(example.segments, example.role) for example in examples])
        vectors = outputs.vectors[:count].split([1 + len(thread.replies) for thread in own])
        return (labelled_loss(examples, outputs) + _pair_loss(network, own, vectors)) / _EXAMPLES_A_STEP

    network.project.requires_grad_(False)
    return fit(network, Optimiser(rates, steps), steps, loss_at, checkpoint)


def _groups(threads: Sequence[ThreadExample], shuffler: random.Random) -> list[list[ThreadExample]]:
    """Two threads of one site, whose replies serve as each other's off-topic examples."""
    by_site: dict[str, list[ThreadExample]] = {}
    for thread in shuffler.sample(threads, len(threads)):
        by_site.setdefault(thread.site, []).append(thread)
    groups = [own[start : start + 2] for own in by_site.values() for start in range(0, len(own), 2)]
    return shuffler.sample(groups, len(groups))


def _pair_loss(network: Network, threads: Sequence[ThreadExample], vectors: Sequence[Tensor]) -> Tensor:
    loss = torch.zeros(())
    for thread, own in zip(threads, vectors, strict=True):
        by_asker = torch.tensor([float(reply.role == "asker") for reply in thread.replies])
        loss = loss + _own_loss(thread, network.pairs(own[:1], own[1:], by_asker))
        answers = own[1:][torch.tensor(np.nan_to_num(thread.targets.good) > 0.7)]
        no = torch.zeros(len(answers))
        for other, foreign in zip(threads, vectors, strict=True):
            if other is not thread and len(answers):
                # A good answer, set beside another question, is off topic and no good, yet no aside.
                logits = network.pairs(foreign[:1], answers, no)
                stray = log_loss(logits[:, _OFF_TOPIC], 1 - no) + log_loss(logits[:, _GOOD], no)
                weight = (0.3 if other.site == thread.site else 0.05) * min(1, 4 / len(by_asker))
                loss = loss + weight * (stray + 0.3 * log_loss(logits[:, _ASIDE], no))
    return loss


def _own_loss(thread: ThreadExample, logits: Tensor) -> Tensor:
    good, aside, standing = map(torch.tensor, thread.targets)
    loss = log_loss(logits[:, _GOOD], good) + 0.3 * log_loss(logits[:, _ASIDE], aside)
    loss = loss + 0.15 * log_loss(logits[:, _OFF_TOPIC], torch.zeros(len(logits)))
    # Within a thread, the better reply must score higher.
    for head, order, weight in ((_STANDING, standing, 1.5), (_GOOD, good, 0.5)):
        better = order[:, None] - order[None] >= 0.7
        gaps = logits[:, None, head] - logits[None, :, head]
        loss = loss + weight * functional.softplus(-gaps[better]).sum() * 2 / len(logits)
    return loss
