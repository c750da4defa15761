"""MiniLM over sequences laid end to end, so that no time goes to padding."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift_training.encoder.pretrained import HEADS, LAYERS, NORM_EPSILON, WIDTH, Weights

_HEAD_WIDTH = WIDTH // HEADS
_WARM_UP_SHARE = 0.06


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Linear(WIDTH, 3 * WIDTH)
        self.attend_out = nn.Linear(WIDTH, WIDTH)
        self.attend_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.widen = nn.Linear(WIDTH, 4 * WIDTH)
        self.narrow = nn.Linear(4 * WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)

    def forward(self, states: Tensor, lengths: list[int]) -> Tensor:
        with _half_precision():
            projected = self.attend(states)
        attended = []
        for sequence in (
            projected.float().view(-1, 3, HEADS, _HEAD_WIDTH).permute(1, 2, 0, 3).split(lengths, 2)
        ):
            query, key, value = sequence.unbind(0)
            attention = torch.bmm(query * _HEAD_WIDTH**-0.5, key.transpose(1, 2)).softmax(-1)
            attended.append((attention @ value).transpose(0, 1).reshape(-1, WIDTH))
        with _half_precision():
            states = self.attend_norm(states + self.attend_out(torch.cat(attended)))
            output: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output


class Encoder(nn.Module):
    """The word and position tables stay as they were pretrained."""

    words: Tensor
    positions: Tensor

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.register_buffer("words", torch.empty(weights["words"].shape))
        self.register_buffer("positions", torch.empty(weights["positions"].shape))
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.load_state_dict({name: torch.tensor(weights[name]) for name in self.state_dict()})

    def forward(self, sequences: Sequence[list[int]], depth: int = LAYERS) -> Tensor:
        """The state of every token after `depth` layers."""
        tokens = [token for sequence in sequences for token in sequence]
        places = [place for sequence in sequences for place in range(len(sequence))]
        states: Tensor = self.norm(self.words[tokens] + self.positions[places])
        states = functional.dropout(states, 0.1, self.training)
        for layer in self.layers[:depth]:
            states = layer(states, [len(sequence) for sequence in sequences])
        return states


def mean_of_each(states: Tensor, lengths: list[int]) -> Tensor:
    return torch.stack([sequence.mean(0) for sequence in states.split(lengths)])


def weights_of(module: nn.Module) -> Weights:
    return {name: value.detach().numpy().copy() for name, value in module.state_dict().items()}


class Optimiser:
    """AdamW with a short warm-up, then a straight decay to zero."""

    def __init__(self, groups: Iterable[tuple[nn.Module, float]], steps: int) -> None:
        rates = [{"params": list(module.parameters()), "lr": rate} for module, rate in groups]
        self.adam = torch.optim.AdamW(rates, fused=True)
        self.schedule = torch.optim.lr_scheduler.LambdaLR(
            self.adam,
            lambda step: min(
                (step + 1) / (_WARM_UP_SHARE * steps), (steps - step) / ((1 - _WARM_UP_SHARE) * steps)
            ),
        )

    def step(self, loss: Tensor) -> None:
        loss.backward()
        nn.utils.clip_grad_norm_([p for group in self.adam.param_groups for p in group["params"]], 1.0)
        self.adam.step()
        self.schedule.step()
        self.adam.zero_grad()


def _half_precision() -> torch.autocast:
    # Emulated bfloat16 is slower than float32.
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
