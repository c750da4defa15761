"""Attention over sequences laid end to end, so that no time goes to padding.

transformers pads, and does not accept the release of tokenizers that the product needs.
"""

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention.varlen import varlen_attn

from answersift_training.encoder.batch import DEVICE, Stretches

EVERYWHERE = -1


def half_precision() -> torch.autocast:
    # Emulated bfloat16 is slower than float32.
    is_fast = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=is_fast)


def attend(query: Tensor, key: Tensor, value: Tensor, runs: Stretches, reach: int = EVERYWHERE) -> Tensor:
    """Each is shaped tokens by heads by width. A token sees `reach` others on each side."""
    if query.is_cuda:
        longest = max(runs.lengths)
        attended: Tensor = varlen_attn(
            query, key, value, runs.bounds, runs.bounds, longest, longest, window_size=(reach, reach)
        )
        return attended.flatten(1)
    parts = []
    for own in zip(
        *(each.transpose(0, 1).split(runs.lengths, 1) for each in (query, key, value)), strict=True
    ):
        places = torch.arange(own[0].shape[1])
        is_near = None if reach == EVERYWHERE else (places[:, None] - places).abs() <= reach
        parts.append(functional.scaled_dot_product_attention(*own, is_near))
    return torch.cat(parts, 1).transpose(0, 1).flatten(1)
