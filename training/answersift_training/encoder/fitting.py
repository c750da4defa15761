"""The training loop."""

from collections.abc import Callable, Iterable
from pathlib import Path

import torch
from torch import Tensor, nn

from answersift_training.progress import progress

_STEPS_A_CHECKPOINT = 2_000
_WARM_UP_SHARE = 0.06


def fit(
    network: nn.Module,
    rates: Iterable[tuple[nn.Module, float]],
    steps: int,
    loss_at: Callable[[int], Tensor],
    checkpoint: Path,
    seed: int,
) -> None:
    """AdamW with a short warm-up, then a straight decay. Resumes from `checkpoint` where there is one."""
    groups = [{"params": list(module.parameters()), "lr": rate} for module, rate in rates]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda step: min((step + 1) / _WARM_UP_SHARE, (steps - step) / (1 - _WARM_UP_SHARE)) / steps
    )
    parts, done = (network, adam, schedule), 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    trained = [each for group in adam.param_groups for each in group["params"]]
    for step in progress(range(done, steps), f"Training the {checkpoint.stem}"):
        torch.manual_seed(seed + step)
        loss_at(step).backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        adam.step()
        schedule.step()
        adam.zero_grad()
        if (step + 1) % _STEPS_A_CHECKPOINT == 0:
            draft = checkpoint.with_suffix(".draft")
            torch.save((step + 1, [part.state_dict() for part in parts]), draft)
            draft.replace(checkpoint)
