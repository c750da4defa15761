"""MiniLM over sequences laid end to end, so that no time goes to padding.

transformers pads, and does not accept the release of tokenizers that the product needs.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift.inference.digest import Digest
from answersift.inference.encoders import UNREAD
from answersift.inference.heads import HEADS, PAIR_HEADS, TOKEN_HEADS
from answersift_training.encoder.graph import SCALAR_GAIN
from answersift_training.encoder.pretrained import ATTENTION_HEADS, NORM_EPSILON, WIDTH, Weights, depth_of

_HEAD_WIDTH = WIDTH // ATTENTION_HEADS
_WARM_UP_SHARE = 0.05
_HIDDEN_UNITS = 64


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
            projected.float().view(-1, 3, ATTENTION_HEADS, _HEAD_WIDTH).permute(1, 2, 0, 3).split(lengths, 2)
        ):
            query, key, value = sequence.unbind(0)
            attention = torch.bmm(query * _HEAD_WIDTH**-0.5, key.transpose(1, 2)).softmax(-1)
            attended.append((attention @ value).transpose(0, 1).reshape(-1, WIDTH))
        with _half_precision():
            states = self.attend_norm(states + self.attend_out(torch.cat(attended)))
            output: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output


class Outputs(NamedTuple):
    """A row a sequence, but `segments` has one for each segment of each; `owners` says whose it is."""

    vectors: Tensor
    heads: Tensor
    segments: Tensor
    owners: Tensor
    starts: list[int]


class PairHeads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = 2 * WIDTH + 2
        self.direct = nn.Linear(inputs, len(PAIR_HEADS))
        self.hidden = nn.Linear(inputs, _HIDDEN_UNITS)
        self.output = nn.Linear(_HIDDEN_UNITS, len(PAIR_HEADS))
        with torch.no_grad():
            self.direct.weight *= 0.2
            self.output.weight *= 0.2
            # Start from what the pretrained cosine already knows.
            self.direct.weight[:, -2] = torch.tensor([0.4, -0.2, -1.0, 0.1])
            self.direct.weight[:, -1] = torch.tensor([-0.15, 0.15, 0.0, 0.0])
            self.direct.bias[:] = torch.tensor([-1.2, 0.3, 2.0, 0.0])

    def forward(self, questions: Tensor, replies: Tensor, by_asker: Tensor) -> Tensor:
        scalars = torch.stack([functional.cosine_similarity(replies, questions), by_asker], 1)
        inputs = torch.cat([replies, replies * questions, SCALAR_GAIN * scalars], 1)
        logits: Tensor = self.direct(inputs) + self.output(functional.relu(self.hidden(inputs)))
        return logits


class Network(nn.Module):
    """Parts that `weights` lacks start afresh. The word and position tables stay as they were pretrained."""

    words: Tensor
    positions: Tensor

    def __init__(self, weights: Weights, frozen_layers: int = 0) -> None:
        super().__init__()
        self.register_buffer("words", torch.empty(weights["words"].shape))
        self.register_buffer("positions", torch.empty(weights["positions"].shape))
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON).requires_grad_(not frozen_layers)
        self.layers = nn.ModuleList(
            Layer().requires_grad_(n >= frozen_layers) for n in range(depth_of(weights))
        )
        self.project = nn.Linear(WIDTH, WIDTH)
        self.heads = nn.Linear(WIDTH, len(HEADS))
        self.token_heads = nn.Linear(WIDTH, len(TOKEN_HEADS))
        self.pairs = PairHeads()
        nn.init.eye_(self.project.weight)
        nn.init.zeros_(self.project.bias)
        nn.init.constant_(self.token_heads.bias, -4.0)
        self.load_state_dict({name: torch.tensor(value) for name, value in weights.items()}, strict=False)

    def forward(self, digests: Sequence[Digest]) -> Outputs:
        lengths = [len(digest.tokens) for digest in digests]
        tokens = [token for digest in digests for token in digest.tokens]
        places = [place for length in lengths for place in range(length)]
        states = functional.dropout(
            self.norm(self.words[tokens] + self.positions[places]), 0.05, self.training
        )
        for layer in self.layers:
            states = layer(states, lengths)
        vectors = self.project(torch.stack([sequence.mean(0) for sequence in states.split(lengths)]))
        counts = [max(digest.segments) + 1 for digest in digests]
        *starts, total = accumulate(counts, initial=0)
        rows = [
            start + segment if segment >= 0 else total
            for start, digest in zip(starts, digests, strict=True)
            for segment in digest.segments
        ]
        segments = torch.full((total + 1, len(TOKEN_HEADS)), UNREAD).index_reduce(
            0, torch.tensor(rows), self.token_heads(states), "amax"
        )
        owners = torch.repeat_interleave(torch.tensor(counts))
        return Outputs(vectors, self.heads(vectors), segments[:-1], owners, starts)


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
