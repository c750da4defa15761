"""How the encoders that we train describe themselves."""

import json
from typing import Any

import msgspec
from tokenizers import Tokenizer

from answersift.inference.digest import Digester
from answersift.inference.heads import HEADS, PAIR_HEADS, TOKEN_HEADS
from answersift.inference.manifest import EncoderSpec, Role
from answersift_training.encoder.pretrained import TEACHER_MODEL, pretrained_file

_BUDGETS: dict[Role, int] = {
    "question": 80,
    "reply": 112,
    "asker": 112,
    "comment": 64,
    "author": 64,
    "lure": 48,
    "sentence": 56,
}
_TEACHER_READS, _COMPARED_TOKENS = 1.5, 254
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


def spec_of(name: str, vocabulary: str) -> EncoderSpec:
    """`vocabulary` is "english" or "multilingual"."""
    files = (f"{vocabulary}-{part}" for part in ("tokenizer.json", "words.npy", "word-scales.npy"))
    tokenizer, table, scales = files
    start, end = (101, 102) if vocabulary == "english" else (0, 2)
    return EncoderSpec(
        model=f"{name}-encoder.onnx",
        tokenizer=tokenizer,
        word_table=table,
        word_scales=scales,
        start=start,
        end=end,
        lower_case=vocabulary == "english",
        budgets=_BUDGETS,
        cost=1,
        markers=_MARKERS,
        heads=list(HEADS),
        token_heads=list(TOKEN_HEADS),
        pair_model="pair-heads.onnx",
        pair_heads=list(PAIR_HEADS),
    )


def stock_spec(name: str, vocabulary: str) -> EncoderSpec:
    """Of an encoder that gives only its pretrained vector."""
    return msgspec.structs.replace(
        spec_of(name, vocabulary),
        budgets={"sentence": _BUDGETS["sentence"], "comparison": _COMPARED_TOKENS},
        markers={},
        heads=[],
        token_heads=[],
        pair_model=None,
        pair_heads=[],
    )


def teacher_digester() -> Digester:
    """The teacher reads more of each post than a student can afford."""
    tokenizer = stock_tokenizer(TEACHER_MODEL)
    tokenizer["pre_tokenizer"]["add_prefix_space"] = True
    start, end = (
        next(each["id"] for each in tokenizer["added_tokens"] if each["content"] == mark)
        for mark in ("[CLS]", "[SEP]")
    )
    budgets = {role: round(_TEACHER_READS * budget) for role, budget in _BUDGETS.items()}
    spec = msgspec.structs.replace(spec_of("teacher", ""), start=start, end=end, budgets=budgets)
    return digester_of(spec, tokenizer)


def digester_of(spec: EncoderSpec, tokenizer: dict[str, Any]) -> Digester:
    return Digester(spec, Tokenizer.from_str(json.dumps(tokenizer)).compile())
