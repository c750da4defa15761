"""How a bundle describes itself, and how an older description is brought up to date."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

FORMAT_VERSION = 2
# Who speaks in a sequence. A "lure" is the text around a post's links, contacts and risky advice.
Role = Literal["question", "reply", "asker", "comment", "author", "lure", "sentence", "comparison"]
Budget = Annotated[int, Meta(ge=8, le=254)]


class EncoderSpec(Struct, omit_defaults=True):
    """An ONNX encoder. A sequence is `start`, its role's marker, up to `budgets[role]` tokens, and `end`.

    It gives a row a sequence (the vector, then `heads`) and, with `token_heads`, a row a token.
    `pair_model` compares a reply's vector with its question's. `cost` is its time a token, in layers.
    """

    model: str
    tokenizer: str
    word_table: str
    word_scales: str
    start: int
    end: int
    lower_case: bool
    budgets: dict[Role, Budget]
    cost: int
    markers: dict[Role, str] = {}
    heads: list[str] = []
    token_heads: list[str] = []
    pair_model: str | None = None
    pair_heads: list[str] = []


class ModelSpec(Struct, omit_defaults=True):
    """An ONNX classifier of the named `columns`, which come from `encoder` or else the language's."""

    file: str
    columns: list[str] = []
    classes: list[str] = []
    encoder: str | None = None


class Manifest(Struct, omit_defaults=True):
    """`files` maps names to SHA-256. `languages` maps each language that gets badges to its encoder."""

    format: int
    version: str
    files: dict[str, str]
    encoders: dict[str, EncoderSpec] = {}
    languages: dict[str, str] = {}
    models: dict[str, ModelSpec] = {}
    thresholds: dict[str, float] = {}
    sources: list[str] = []
    scores: dict[str, float] = {}


class _Versioned(Struct):
    format: int


class _Format1(Struct):
    version: str
    files: dict[str, str]
    features: dict[Literal["quality", "spam"], list[str]]
    thresholds: dict[str, float]
    sources: list[str]
    scores: dict[str, float]


def format_of(document: bytes) -> int:
    return msgspec.json.decode(document, type=_Versioned).format


def read_manifest(document: bytes) -> Manifest:
    if format_of(document) > 1:
        return msgspec.json.decode(document, type=Manifest)
    return _migrated(msgspec.json.decode(document, type=_Format1))


def _migrated(old: _Format1) -> Manifest:
    """Format 1 left its encoder to the code. It keeps that, and the models that `adapt` could correct.

    Its spam models join the shipped ones as `own-spam`. Its other models and cut-offs read features that have
    changed their meaning, so the shipped ones serve.
    """
    encoder = EncoderSpec(
        *("post-encoder.onnx", "tokenizer.json", "word-table.npy", "word-scales.npy"),
        start=101,
        end=102,
        lower_case=True,
        budgets={"question": 88, "reply": 128, "asker": 128, "lure": 40},
        cost=6,
        pair_model="post-heads.onnx",
        pair_heads=["good", "aside", "off_topic", "popularity"],
    )
    models = {
        _renamed(name): ModelSpec(
            f"{name}.onnx", list(map(_renamed, old.features.get("quality", []))), encoder="own"
        )
        for name in ("quality-answers", "quality-standing")
    }
    models["own-spam"] = ModelSpec(
        "spam.onnx", list(map(_renamed, old.features.get("spam", []))), encoder="own"
    )
    models |= {
        f"own-{_renamed(name)}": ModelSpec(f"{name}.onnx")
        for name in ("spam-meaning", "spam-pitch-meaning", "spam-wording")
    }
    kept = ("quality_slope", "quality_intercept", "related_encoder", "related_wordnet")
    thresholds = {name: value for name, value in old.thresholds.items() if name in kept}
    thresholds |= {f"own_{name}": value for name, value in old.thresholds.items() if name.startswith("spam_")}
    thresholds["quality_type_weight"] = 0
    files = {
        name: checksum for name, checksum in old.files.items() if name not in ("lexicon.json", "trigrams.npy")
    }
    return Manifest(
        FORMAT_VERSION, old.version, files, {"own": encoder}, {}, models, thresholds, old.sources, old.scores
    )


def _renamed(name: str) -> str:
    return name.replace("standing", "popularity").replace("pitch", "lure")
