"""Puts trained networks into a draft bundle."""

import warnings
from typing import Any

import msgspec
import torch
from torch import Tensor, nn

from answersift.features.thread_inputs import CANDIDATES, LINK_NAMES, MEASURE_NAMES, NEIGHBOUR_NAMES
from answersift.inference.encoders import OTHER_LANGUAGES
from answersift.inference.heads import REPLY_TYPES, REPORT_HEADS
from answersift.inference.manifest import EncoderSpec
from answersift.text.language import ENGLISH
from answersift_training.draft import Draft
from answersift_training.encoder.graph import encoder_graph, quantised_rows
from answersift_training.encoder.network import PairHeads
from answersift_training.encoder.pretrained import ENGLISH_MODEL, WIDTH, Weights, pretrained_weights
from answersift_training.encoder.specs import spec_of, stock_spec, stock_tokenizer
from answersift_training.encoder.thread_model import ThreadModel

# The languages in which badges are measured.
OTHER_BADGED_LANGUAGES = ("de", "es", "fr", "ja", "pt", "ru", "zh")
# The unit of an encoder's cost is a layer of this many weights.
_WEIGHTS_A_LAYER = 12 * WIDTH**2
_POSTS = 5


def add_encoder(
    draft: Draft, name: str, spec: EncoderSpec, tokenizer: dict[str, Any], weights: Weights
) -> None:
    table, scales = quantised_rows(weights["words"], 127)
    draft.add_json(spec.tokenizer, tokenizer)
    draft.add_array(spec.word_table, table)
    draft.add_array(spec.word_scales, scales)
    draft.add(spec.model, encoder_graph(weights))
    size = sum(value.size for part, value in weights.items() if part.startswith("layers."))
    draft.manifest.encoders[name] = msgspec.structs.replace(spec, cost=round(size / _WEIGHTS_A_LAYER + 0.4))


def add_english(draft: Draft, weights: Weights) -> None:
    """With the models that all languages share, and the stock encoder that compares questions."""
    tokenizer, spec = stock_tokenizer(ENGLISH_MODEL), spec_of("english", "english")
    add_encoder(
        draft, "similarity", stock_spec("similarity", "english"), tokenizer, pretrained_weights(ENGLISH_MODEL)
    )
    add_encoder(draft, "english", spec, tokenizer, weights)
    draft.add(str(spec.pair_model), pair_graph(weights))
    draft.add_model("thread", thread_graph(weights), MEASURE_NAMES)
    draft.manifest.languages = {OTHER_LANGUAGES: "english"} | draft.manifest.languages | {ENGLISH: "english"}


def add_multilingual(draft: Draft, tokenizer: dict[str, Any], weights: Weights) -> None:
    add_encoder(draft, "multilingual", spec_of("multilingual", "multilingual"), tokenizer, weights)
    draft.manifest.languages |= dict.fromkeys((*OTHER_BADGED_LANGUAGES, OTHER_LANGUAGES), "multilingual")


def pair_graph(weights: Weights) -> bytes:
    inputs = {
        "questions": torch.ones(1, WIDTH),
        "replies": torch.ones(_POSTS, WIDTH),
        "by_asker": torch.ones(_POSTS, 1),
    }
    return _exported(PairHeads(), weights, "pairs.", inputs)


def thread_graph(weights: Weights) -> bytes:
    inputs = {
        "vectors": torch.ones(_POSTS, WIDTH),
        "types": torch.ones(_POSTS, len(REPLY_TYPES)),
        "reports": torch.ones(_POSTS, len(REPORT_HEADS)),
        "measures": torch.ones(_POSTS, len(MEASURE_NAMES)),
        "neighbours": torch.ones(_POSTS, len(NEIGHBOUR_NAMES)).long(),
        "candidates": torch.ones(_POSTS, CANDIDATES).long(),
        "links": torch.ones(_POSTS, CANDIDATES, len(LINK_NAMES)),
        "openers": torch.zeros(_POSTS).long(),
    }
    return _exported(
        ThreadModel(len(MEASURE_NAMES), len(NEIGHBOUR_NAMES), len(LINK_NAMES)), weights, "thread.", inputs
    )


def _exported(module: nn.Module, weights: Weights, prefix: str, inputs: dict[str, Tensor]) -> bytes:
    """Any number of posts may stand in place of _POSTS."""
    module.load_state_dict({name: torch.from_numpy(weights[prefix + name]) for name in module.state_dict()})
    posts = torch.export.Dim("posts")
    shapes = {name: {0: posts} if len(value) == _POSTS else None for name, value in inputs.items()}
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.eval(), kwargs=inputs, dynamic_shapes=shapes, opset_version=20, verbose=False
        )
    model = program.model_proto
    # The exporter notes where each node came from, with the paths of this machine.
    for part in (
        *model.graph.node,
        *model.graph.value_info,
        *model.graph.input,
        *model.graph.output,
        model.graph,
    ):
        part.ClearField("metadata_props")
    return bytes(model.SerializeToString())
