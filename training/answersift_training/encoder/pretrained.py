"""The pretrained encoder that both of ours start from."""

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, WIDTH, HEADS, VOCABULARY = 6, 384, 12, 30_522
NORM_EPSILON = 1e-12

Weights = dict[str, NDArray[np.float32]]

_PARTS = {
    "attend_out": "attention.output.dense",
    "attend_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


def pretrained_tokenizer() -> Tokenizer:
    from huggingface_hub import hf_hub_download

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def pretrained_weights() -> Weights:
    """Under the names that the network and the graph writer share."""
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    stock = load_file(hf_hub_download(MODEL, "model.safetensors"))
    segment = stock["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "words": stock["embeddings.word_embeddings.weight"],
        "positions": stock["embeddings.position_embeddings.weight"] + segment,
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = stock[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            old, new = f"encoder.layer.{layer}", f"layers.{layer}"
            projections = [stock[f"{old}.attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
            weights[f"{new}.attend.{kind}"] = np.concatenate(projections)
            weights |= {
                f"{new}.{ours}.{kind}": stock[f"{old}.{theirs}.{kind}"] for ours, theirs in _PARTS.items()
            }
    return weights
