"""Cuts the multilingual vocabulary down to what our languages use."""

import json
from collections import Counter
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from answersift_training.encoder.pretrained import MULTILINGUAL_MODEL, Weights, pretrained_weights
from answersift_training.encoder.specs import stock_tokenizer

# The second group gets no badges, but its spam is judged.
_PIECES = dict.fromkeys(("de", "es", "fr", "pt", "ru", "en"), 9_000) | {"zh": 11_000, "ja": 9_000}
_PIECES |= dict.fromkeys(("it", "id"), 3_000) | dict.fromkeys(
    ("nl", "pl", "tr", "vi", "uk", "ar", "hi"), 1_200
)
_WORDS_A_LANGUAGE = 60_000
_SPECIAL_TOKENS = 4
_COMMON_LETTERS = 7_000


def pruned_multilingual() -> tuple[dict[str, Any], Weights]:
    """The pieces that frequent words are split into, and single letters, which spell any other word."""
    from wordfreq import get_frequency_dict

    described, weights = stock_tokenizer(MULTILINGUAL_MODEL), pretrained_weights(MULTILINGUAL_MODEL)
    tokenizer, pieces = Tokenizer.from_str(json.dumps(described)).compile(), described["model"]["vocab"]
    letters = [index for index, (piece, _) in enumerate(pieces) if len(piece.lstrip("▁")) <= 1]
    numbers = [index for index, (piece, _) in enumerate(pieces[:30_000]) if not any(map(str.isalpha, piece))]
    kept = {*range(_SPECIAL_TOKENS), *letters[:_COMMON_LETTERS], *numbers}
    for language, count in _PIECES.items():
        uses: Counter[int] = Counter()
        for word, frequency in Counter(get_frequency_dict(language)).most_common(_WORDS_A_LANGUAGE):
            # German capitalises its nouns, and Chinese and Japanese words follow no space.
            other = f"。{word}" if language in ("zh", "ja") else word.capitalize()
            for form, share in ((word, 1.0), (other, 1.0 if language in ("de", "zh", "ja") else 0.1)):
                for piece in tokenizer.encode(form, add_special_tokens=False).ids:
                    uses[piece] += frequency * share  # type: ignore[assignment]
        kept |= {piece for piece, _ in uses.most_common(count)}
    order = np.array(sorted(kept))
    described["model"]["vocab"] = [pieces[index] for index in order]
    described["added_tokens"] = [
        token for token in described["added_tokens"] if token["id"] < _SPECIAL_TOKENS
    ]
    return described, weights | {"words": weights["words"][order]}
