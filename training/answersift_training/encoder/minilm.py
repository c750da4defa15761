"""MiniLM, whole or pruned, which reads each post alone."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift_training.encoder.attention import attend
from answersift_training.encoder.batch import Stretches, Text
from answersift_training.encoder.pretrained import HEAD_WIDTH, NORM_EPSILON, WIDTH, Weights, depth_of

_DROPOUT = 0.1


class Layer(nn.Module):
    def __init__(self, attention_width: int, units: int) -> None:
        super().__init__()
        self.attend = nn.Linear(WIDTH, 3 * attention_width)
        self.attend_out = nn.Linear(attention_width, WIDTH)
        self.attend_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.widen = nn.Linear(WIDTH, units)
        self.narrow = nn.Linear(units, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)

    def forward(self, states: Tensor, runs: Stretches) -> Tensor:
        query, key, value = self.attend(states).view(len(states), 3, -1, HEAD_WIDTH).unbind(1)
        states = self.attend_norm(states + self.attend_out(attend(query, key, value, runs)))
        output: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output


class MiniLM(nn.Module):
    """`weights` give its shape. The word and position tables stay as they were pretrained."""

    words: Tensor
    positions: Tensor
    width = WIDTH

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.register_buffer("words", torch.empty(weights["words"].shape))
        self.register_buffer("positions", torch.empty(weights["positions"].shape))
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.layers = nn.ModuleList(
            Layer(*(weights[f"layers.{n}.{part}.weight"].shape[1] for part in ("attend_out", "narrow")))
            for n in range(depth_of(weights))
        )

    def forward(self, text: Text) -> Tensor:
        states = self.norm(self.words[text.ids] + self.positions[text.by_row.places])
        states = functional.dropout(states, _DROPOUT, self.training)
        for layer in self.layers:
            states = layer(states, text.by_row)
        return states
