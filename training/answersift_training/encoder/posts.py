"""Fine-tunes the post encoder, and the heads that judge a reply's vector beside its question's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift.quality.semantic import HEAD_NAMES, Semantics
from answersift_training.encoder.graph import SCALAR_GAIN
from answersift_training.encoder.lessons import Group, Lesson
from answersift_training.encoder.network import Encoder, Optimiser, mean_of_each, weights_of
from answersift_training.encoder.pretrained import WIDTH, Weights, pretrained_weights
from answersift_training.progress import progress

RATE, HEAD_RATE = 1.2e-4, 1e-3
HIDDEN_UNITS = 64
# Outputs from before this share of the steps are too raw to train later models on.
_SETTLED_SHARE = 0.15
_REPLIES_A_STEP = 36
_STEPS_A_CHECKPOINT = 100
_GOOD, _ASIDE, _OFF_TOPIC, _STANDING = map(HEAD_NAMES.index, ("good", "aside", "off_topic", "standing"))


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = 2 * WIDTH + 2
        self.direct = nn.Linear(inputs, len(HEAD_NAMES))
        self.hidden = nn.Linear(inputs, HIDDEN_UNITS)
        self.output = nn.Linear(HIDDEN_UNITS, len(HEAD_NAMES))
        with torch.no_grad():
            self.direct.weight *= 0.2
            self.output.weight *= 0.2
            # Start from what the pretrained cosine already knows.
            self.direct.weight[:, -2] = torch.tensor([0.4, -0.2, -1.0, 0.1])
            self.direct.weight[:, -1] = torch.tensor([-0.15, 0.15, 0.0, 0.0])
            self.direct.bias[:] = torch.tensor([-1.2, 0.3, 2.0, 0.0])

    def forward(self, question: Tensor, replies: Tensor, by_asker: Tensor) -> Tensor:
        scalars = torch.stack([functional.cosine_similarity(replies, question[None]), by_asker], 1)
        inputs = torch.cat([replies, replies * question, SCALAR_GAIN * scalars], 1)
        logits: Tensor = self.direct(inputs) + self.output(functional.relu(self.hidden(inputs)))
        return logits


def finetune_posts(
    steps: Sequence[list[Group]], checkpoint: Path, seed: int
) -> tuple[Weights, dict[str, Semantics]]:
    """Returns the weights, and each thread's outputs from just before the encoder learned from it.

    Those outputs are as honest as a held-out set's, so the models built on the encoder can train on them.
    """
    torch.manual_seed(seed)
    encoder, heads = Encoder(pretrained_weights()), Heads()
    optimiser = Optimiser([(encoder, RATE), (heads, HEAD_RATE)], len(steps))
    parts = (encoder, heads, optimiser.adam, optimiser.schedule)
    done = 0
    unseen: dict[str, tuple[Tensor, Tensor]] = {}
    if checkpoint.exists():
        done, states, unseen, random_state = torch.load(checkpoint)
        torch.set_rng_state(random_state)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for step in progress(range(done, len(steps)), "Fine-tuning the post encoder"):
        lessons = [lesson for group in steps[step] for lesson in group]
        sequences = [sequence for lesson in lessons for sequence in lesson.tokens]
        pooled = mean_of_each(encoder(sequences), [len(sequence) for sequence in sequences])
        vectors = pooled.split([len(lesson.tokens) for lesson in lessons])
        loss = torch.zeros(())
        for lesson, own in zip(lessons, vectors, strict=True):
            logits = heads(own[0], own[1:], torch.tensor(lesson.by_asker).float())
            if lesson.whole and step >= _SETTLED_SHARE * len(steps):
                unseen[lesson.key] = (own.detach().clone(), logits.detach())
            loss = loss + _own_loss(lesson, logits)
            for other, foreign in zip(lessons, vectors, strict=True):
                if other.key != lesson.key:
                    weight = (0.25 if other.site == lesson.site else 0.03) * min(1, 4 / len(lesson.by_asker))
                    loss = loss + weight * _foreign_loss(
                        lesson, heads(foreign[0], own[1:], own.new_zeros(len(own) - 1))
                    )
        optimiser.step(loss / _REPLIES_A_STEP)
        if (step + 1) % _STEPS_A_CHECKPOINT == 0:
            draft = checkpoint.with_suffix(".draft")
            torch.save(
                (step + 1, [part.state_dict() for part in parts], unseen, torch.get_rng_state()), draft
            )
            draft.replace(checkpoint)
    weights = weights_of(encoder) | {f"heads.{name}": value for name, value in weights_of(heads).items()}
    return weights, {key: Semantics(own.numpy(), logits.numpy()) for key, (own, logits) in unseen.items()}


def _log_loss(logits: Tensor, targets: Tensor) -> Tensor:
    known = ~targets.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")


def _own_loss(lesson: Lesson, logits: Tensor) -> Tensor:
    good, aside, standing = map(torch.tensor, lesson.targets)
    loss = _log_loss(logits[:, _GOOD], good) + 0.5 * _log_loss(logits[:, _ASIDE], aside)
    loss = loss + 0.15 * _log_loss(logits[:, _OFF_TOPIC], torch.zeros(len(logits)))
    # Within a thread, the better reply must score higher.
    for head, order, weight in ((_STANDING, standing, 1.5), (_GOOD, good, 0.5)):
        better = order[:, None] - order[None] >= 0.7
        gaps = logits[:, None, head] - logits[None, :, head]
        loss = loss + weight * functional.softplus(-gaps[better]).sum() * 2 / len(logits)
    return loss


def _foreign_loss(lesson: Lesson, logits: Tensor) -> Tensor:
    """A good answer, set beside another thread's question, is off topic and no good, yet no aside."""
    answers = logits[torch.tensor(np.nan_to_num(lesson.targets.good) > 0.7)]
    no = torch.zeros(len(answers))
    return (
        _log_loss(answers[:, _OFF_TOPIC], 1 - no)
        + _log_loss(answers[:, _GOOD], no)
        + 0.3 * _log_loss(answers[:, _ASIDE], no)
    )
