"""Fine-tunes the question heads, which branch off the stock sentence encoder and leave it as it is."""

import random
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift.inference.arrays import Floats
from answersift.questions.found import SENTENCE_LABELS, WANTS
from answersift_training.encoder.graph import BRANCH_DEPTH, BRANCH_LAYERS
from answersift_training.encoder.network import Encoder, Optimiser, mean_of_each, weights_of
from answersift_training.encoder.pretrained import WIDTH, Weights, pretrained_weights
from answersift_training.progress import progress

EPOCHS = 3
RATE, HEAD_RATE = 3e-4, 2e-3
_BATCH = 32
UNLABELLED = -100


class Example(NamedTuple):
    """Indexes into SENTENCE_LABELS and WANTS, or UNLABELLED."""

    tokens: list[int]
    label: int
    wants: int


class Branch(nn.Module):
    def __init__(self, trunk: Encoder) -> None:
        super().__init__()
        self.layers = deepcopy(trunk.layers[BRANCH_DEPTH : BRANCH_DEPTH + BRANCH_LAYERS])
        self.heads = nn.Linear(WIDTH, len(SENTENCE_LABELS) + len(WANTS))

    def forward(self, inputs: Sequence[Tensor]) -> Tensor:
        states, lengths = (
            functional.dropout(torch.cat(list(inputs)), 0.1, self.training),
            list(map(len, inputs)),
        )
        for layer in self.layers:
            states = layer(states, lengths)
        logits: Tensor = self.heads(mean_of_each(states, lengths))
        return logits


def finetune_branch(
    examples: Sequence[Example], held_out: Sequence[list[int]], seed: int
) -> tuple[Weights, Floats]:
    """Returns the weights, and the logits of each held-out sentence."""
    torch.manual_seed(seed)
    trunk = Encoder(pretrained_weights()).eval()
    branch = Branch(trunk)
    inputs = _trunk_states(trunk, [example.tokens for example in examples])
    shuffler = random.Random(seed)
    order = [index for _ in range(EPOCHS) for index in shuffler.sample(range(len(examples)), len(examples))]
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    optimiser = Optimiser([(branch.layers, RATE), (branch.heads, HEAD_RATE)], len(batches))
    for batch in progress(batches, "Fine-tuning the question heads"):
        heads = branch([inputs[index] for index in batch]).split([len(SENTENCE_LABELS), len(WANTS)], 1)
        targets = torch.tensor([examples[index][1:] for index in batch]).T
        losses = [
            functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=0.03)
            for logits, labels in zip(heads, targets, strict=True)
        ]
        optimiser.step((losses[0] + 0.5 * losses[1]) / len(batch))
    with torch.no_grad():
        logits = branch.eval()(_trunk_states(trunk, held_out))
    return {f"branch.{name}": value for name, value in weights_of(branch).items()}, logits.numpy()


@torch.no_grad()
def _trunk_states(trunk: Encoder, sequences: Sequence[list[int]]) -> list[Tensor]:
    batches = (sequences[start : start + _BATCH] for start in range(0, len(sequences), _BATCH))
    return [states for batch in batches for states in trunk(batch, BRANCH_DEPTH).split(list(map(len, batch)))]
