"""ModernBERT (Warner et al. 2024), the teacher's body, which reads a whole thread at once."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift_training.encoder.attention import EVERYWHERE, attend
from answersift_training.encoder.batch import Stretches, Text
from answersift_training.encoder.pretrained import Weights

_HEAD_WIDTH = 64
# Every third layer sees the whole sequence. Each kind turns its positions at its own rate.
_GLOBAL_EVERY, _LOCAL_REACH = 3, 64
_PERIODS = {EVERYWHERE: 160_000.0, _LOCAL_REACH: 10_000.0}


class Layer(nn.Module):
    def __init__(self, width: int, units: int, number: int) -> None:
        super().__init__()
        self.reach = _LOCAL_REACH if number % _GLOBAL_EVERY else EVERYWHERE
        self.attn_norm = nn.LayerNorm(width, bias=False) if number else nn.Identity()
        self.attn = nn.ModuleDict(
            {"Wqkv": nn.Linear(width, 3 * width, False), "Wo": nn.Linear(width, width, False)}
        )
        self.mlp_norm = nn.LayerNorm(width, bias=False)
        self.mlp = nn.ModuleDict(
            {"Wi": nn.Linear(width, 2 * units, False), "Wo": nn.Linear(units, width, False)}
        )

    def forward(self, states: Tensor, angles: Tensor, runs: Stretches) -> Tensor:
        attended = attend(*self.projected(states, angles), runs, self.reach)
        return self.updated(states, attended)

    def projected(self, states: Tensor, angles: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        query, key, value = (
            self.attn["Wqkv"](self.attn_norm(states)).unflatten(1, (3, -1, _HEAD_WIDTH)).unbind(1)
        )
        return _rotated(query, angles), _rotated(key, angles), value

    def updated(self, states: Tensor, attended: Tensor) -> Tensor:
        states = states + self.attn["Wo"](attended)
        units, gates = self.mlp["Wi"](self.mlp_norm(states)).chunk(2, -1)
        output: Tensor = states + self.mlp["Wo"](functional.gelu(units) * gates)
        return output


def _rotated(vectors: Tensor, angles: Tensor) -> Tensor:
    (first, second), (cosine, sine) = vectors.chunk(2, -1), angles.to(vectors.dtype)
    return torch.cat([first * cosine - second * sine, second * cosine + first * sine], -1)


class ModernBert(nn.Module):
    """Its parts have the published names. `weights` give its shape."""

    words: Tensor

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.width, units = weights["layers.0.mlp.Wo.weight"].shape
        self.register_buffer("words", torch.empty(weights["words"].shape))
        self.norm, self.final_norm = (nn.LayerNorm(self.width, bias=False) for _ in range(2))
        depth = sum(name.endswith("mlp.Wo.weight") for name in weights)
        self.layers = nn.ModuleList(Layer(self.width, units, number) for number in range(depth))

    def forward(self, text: Text) -> Tensor:
        states, runs = self.norm(self.words[text.ids]), text.by_sample
        shares = torch.arange(0, _HEAD_WIDTH, 2, device=states.device) / _HEAD_WIDTH
        turns = {reach: runs.places[:, None, None] * period**-shares for reach, period in _PERIODS.items()}
        angles = {reach: torch.stack([own.cos(), own.sin()]) for reach, own in turns.items()}
        for layer in self.layers:
            states = layer(states, angles[layer.reach], runs)
        output: Tensor = self.final_norm(states)
        return output
