"""The training loop, and the loss on labelled examples, which the teacher and the students share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from answersift.inference.encoders import UNREAD
from answersift.inference.heads import DANGER_HEADS, FORM_HEADS, HEADS, TOKEN_HEADS, TYPE_HEADS, WANTS_HEADS
from answersift_training.encoder.examples import Example
from answersift_training.encoder.network import Network, Optimiser, Outputs, weights_of
from answersift_training.encoder.pretrained import Weights
from answersift_training.progress import progress

EXCLUSIVE = [list(map(HEADS.index, names)) for names in (TYPE_HEADS, FORM_HEADS, WANTS_HEADS)]
BINARY = list(map(HEADS.index, (*DANGER_HEADS, "spam", "asks")))
_STEPS_A_CHECKPOINT = 200
_REPORT_WEIGHT, _MARK_WEIGHT = 1.5, 0.7


def fit(
    network: Network, optimiser: Optimiser, steps: int, loss_at: Callable[[int], Tensor], checkpoint: Path
) -> Weights:
    """Resumes from `checkpoint` where there is one."""
    parts, done = (network, optimiser.adam, optimiser.schedule), 0
    if checkpoint.exists():
        done, states, random_state = torch.load(checkpoint)
        torch.set_rng_state(random_state)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for step in progress(range(done, steps), f"Training the {checkpoint.stem} encoder"):
        optimiser.step(loss_at(step))
        if (step + 1) % _STEPS_A_CHECKPOINT == 0 or step + 1 == steps:
            draft = checkpoint.with_suffix(".draft")
            torch.save((step + 1, [part.state_dict() for part in parts], torch.get_rng_state()), draft)
            draft.replace(checkpoint)
    return weights_of(network)


def log_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """NaN means unlabelled."""
    known = ~targets.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")


def labelled_loss(examples: Sequence[Example], outputs: Outputs) -> Tensor:
    heads = torch.tensor([[example.heads.get(name, np.nan) for name in HEADS] for example in examples])
    weights = torch.tensor([example.weight for example in examples])
    loss = log_loss(outputs.heads[:, BINARY], heads[:, BINARY])
    for columns in EXCLUSIVE:
        right = heads[:, columns] == 1
        known = right.any(1)
        chances = outputs.heads[known][:, columns].log_softmax(1)
        loss = loss - weights[known] @ chances.masked_fill(~right[known], -1e4).logsumexp(1)
    # A post reports what any of its segments reports.
    highest = torch.full((len(examples), len(TOKEN_HEADS)), UNREAD).index_reduce(
        0, outputs.owners, outputs.segments, "amax"
    )
    reports = torch.tensor(
        [[example.reports.get(name, np.nan) for name in TOKEN_HEADS] for example in examples]
    )
    marks = np.full(outputs.segments.shape, np.nan, np.float32)
    ends = [*outputs.starts[1:], len(marks)]
    for example, start, end in zip(examples, outputs.starts, ends, strict=True):
        for (index, name), label in example.marks.items():
            if start + index < end:
                marks[start + index, TOKEN_HEADS.index(name)] = label
    marked = torch.tensor(marks).masked_fill(outputs.segments == UNREAD, np.nan)
    return (
        loss + _REPORT_WEIGHT * log_loss(highest, reports) + _MARK_WEIGHT * log_loss(outputs.segments, marked)
    )
