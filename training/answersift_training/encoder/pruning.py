"""Makes a MiniLM shallower and narrower, keeping the attention heads and units that add most."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from answersift_training.encoder.attention import half_precision
from answersift_training.encoder.batch import Batch
from answersift_training.encoder.network import Network
from answersift_training.encoder.pretrained import HEAD_WIDTH, Weights, with_layers
from answersift_training.encoder.samples import Samples, Tokens, batches, shuffled_passes

_SAMPLES_READ, _TOKENS_A_BATCH = 1_000, 16_000


class Shape(NamedTuple):
    """The layers to keep, and how many attention heads and feed-forward units of each."""

    layers: Sequence[int]
    heads: int
    units: int


def pruned(weights: Weights, shape: Shape, samples: Samples, tokens: Tokens) -> Weights:
    weights = with_layers(weights, shape.layers)
    inputs = _inputs_seen(weights, samples, tokens)
    for number in range(len(shape.layers)):
        for feeding, fed, size, count in (
            ("attend", "attend_out", HEAD_WIDTH, shape.heads),
            ("widen", "narrow", 1, shape.units),
        ):
            seen, matrix = inputs[f"layers.{number}.{fed}"], weights[f"layers.{number}.{fed}.weight"]
            worth = (seen.var(0) * np.square(matrix).sum(0)).reshape(-1, size).sum(1)
            is_kept = np.repeat(worth.argsort().argsort() >= len(worth) - count, size)
            for name in (f"layers.{number}.{feeding}.{kind}" for kind in ("weight", "bias")):
                weights[name] = weights[name][np.resize(is_kept, len(weights[name]))]
            # What stays makes up for what goes, as far as a linear fit can.
            mean = seen.mean(0)
            gram = np.cov(seen, rowvar=False)
            gram += 1e-3 * gram.diagonal().mean() * np.eye(len(gram))
            refitted = (matrix @ np.linalg.solve(gram[is_kept][:, is_kept], gram[is_kept]).T).astype(
                np.float32
            )
            weights[f"layers.{number}.{fed}.weight"] = refitted
            bias = f"layers.{number}.{fed}.bias"
            weights[bias] = weights[bias] + matrix @ mean - refitted @ mean[is_kept]
    return weights


@torch.no_grad()
def _inputs_seen(weights: Weights, samples: Samples, tokens: Tokens) -> Weights:
    """A sample of what reaches each of the two matrices that write to a layer's states."""
    body, seen = Network(weights, samples).eval().body, defaultdict(list)

    def keep(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[name].append(inputs[0][::8].float().cpu().numpy())

    for name, module in body.named_modules():
        if name.endswith((".attend_out", ".narrow")):
            module.register_forward_pre_hook(partial(keep, name))
    order = shuffled_passes(samples.times["multilingual"], 1, 0)[:_SAMPLES_READ]
    for chosen in batches(samples, tokens, order, _TOKENS_A_BATCH):
        with half_precision():
            body(Batch(samples, chosen).text(tokens))
    return {name: np.concatenate(parts) for name, parts in seen.items()}
