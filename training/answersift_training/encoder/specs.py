"""How the encoders that we train describe themselves."""

import json
from typing import Any

from tokenizers import Tokenizer

from answersift.inference.digest import Digester
from answersift.inference.heads import HEADS, PAIR_HEADS, TOKEN_HEADS
from answersift.inference.manifest import EncoderSpec, Role
from answersift_training.encoder.pretrained import pretrained_file

_BUDGETS: dict[Role, int] = {
    "question": 80,
    "reply": 112,
    "asker": 112,
    "comment": 64,
    "author": 64,
    "lure": 48,
    "sentence": 56,
}
# Ordinary words, since the word table is frozen.
_MARKERS: dict[Role, str] = {
    "asker": "me",
    "reply": "reply",
    "comment": "comment",
    "author": "author",
    "lure": "link",
}


def stock_tokenizer(model: str) -> dict[str, Any]:
    described: dict[str, Any] = json.loads(pretrained_file(model, "tokenizer.json").read_bytes())
    return described | {"padding": None, "truncation": None}


def spec_of(name: str, vocabulary: str, depth: int) -> EncoderSpec:
    """`vocabulary` is "english" or "multilingual"."""
    files = (f"{vocabulary}-{part}" for part in ("tokenizer.json", "words.npy", "word-scales.npy"))
    tokenizer, table, scales = files
    start, end = (101, 102) if vocabulary == "english" else (0, 2)
    return EncoderSpec(
        f"{name}-encoder.onnx",
        tokenizer,
        table,
        scales,
        start,
        end,
        vocabulary == "english",
        _BUDGETS,
        depth,
        _MARKERS,
        list(HEADS),
        list(TOKEN_HEADS),
        "pair-heads.onnx",
        list(PAIR_HEADS),
    )


def digester_of(spec: EncoderSpec, tokenizer: dict[str, Any]) -> Digester:
    return Digester(spec, Tokenizer.from_str(json.dumps(tokenizer)).compile())
