"""The pretrained encoders that ours start from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TEACHER_MODEL = "answerdotai/ModernBERT-large"
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WIDTH, HEAD_WIDTH = 384, 32
NORM_EPSILON = 1e-12

Weights = dict[str, NDArray[np.float32]]

_PARTS = {
    "attend_out": "attention.output.dense",
    "attend_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


def pretrained_file(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(model, name))


def pretrained_weights(model: str) -> Weights:
    """Under the names that the network and the graph writer share."""
    from safetensors.numpy import load_file

    stock = load_file(pretrained_file(model, "model.safetensors"))
    segment = stock["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "words": stock["embeddings.word_embeddings.weight"],
        "positions": stock["embeddings.position_embeddings.weight"] + segment,
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = stock[f"embeddings.LayerNorm.{kind}"]
        for layer in range(sum(name.endswith("intermediate.dense.bias") for name in stock)):
            old, new = f"encoder.layer.{layer}", f"layers.{layer}"
            projections = [stock[f"{old}.attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
            weights[f"{new}.attend.{kind}"] = np.concatenate(projections)
            weights |= {
                f"{new}.{ours}.{kind}": stock[f"{old}.{theirs}.{kind}"] for ours, theirs in _PARTS.items()
            }
    return weights


def teacher_weights() -> Weights:
    from safetensors.numpy import load_file

    stock = load_file(pretrained_file(TEACHER_MODEL, "model.safetensors"))
    names = {name: name.removeprefix("model.").removeprefix("embeddings.") for name in stock}
    weights = {names[name]: value for name, value in stock.items() if name.startswith("model.")}
    weights["words"] = weights.pop("tok_embeddings.weight")
    return weights


def depth_of(weights: Weights) -> int:
    return sum(name.endswith(".widen.bias") for name in weights)


def with_layers(weights: Weights, kept: Sequence[int]) -> Weights:
    chosen = {name: value for name, value in weights.items() if not name.startswith("layers.")}
    for new, old in enumerate(kept):
        prefix = f"layers.{old}."
        chosen |= {
            f"layers.{new}.{name.removeprefix(prefix)}": value
            for name, value in weights.items()
            if name.startswith(prefix)
        }
    return chosen
