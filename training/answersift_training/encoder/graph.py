"""Writes the encoders as ONNX graphs of onnxruntime's fused int8 operators."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from answersift_training.encoder.pretrained import HEAD_WIDTH, NORM_EPSILON, WIDTH, Weights, depth_of

_FUSED = "com.microsoft"
_LONGEST_SEQUENCE = 256
_SMALL_BYTES = 1_000
# Seven bits: processors without VNNI overflow on the full eight.
_WEIGHT_RANGE = 63


def quantised_rows(matrix: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(matrix).max(1, keepdims=True), 1e-8) / np.float32(limit)
    return np.round(matrix / scales).astype(np.int8), scales


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, domain: str = "", **attributes: Any) -> str:
        """Inputs are the names of values, or arrays, which become constants."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.nodes.append(helper.make_node(kind, names, [f"v{len(self.nodes)}"], domain=domain, **attributes))
        return str(self.nodes[-1].output[0])

    def exact(self, value: str, name: str) -> str:
        return self.op("Gemm", value, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"], transB=1)

    def norm(self, value: str, name: str) -> str:
        scale, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", value, scale, bias, epsilon=NORM_EPSILON)

    def linear(self, value: str, name: str) -> str:
        matrix, scales = quantised_rows(self.weights[f"{name}.weight"], _WEIGHT_RANGE)
        bias = self.weights[f"{name}.bias"]
        return self.op("DynamicQuantizeMatMul", value, matrix.T.copy(), scales[:, 0], "", bias, domain=_FUSED)

    def layer(self, states: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(
            helper.make_node("Split", [self.linear(states, f"{name}.attend")], parts, axis=2, num_outputs=3)
        )
        heads = self.weights[f"{name}.attend_out.weight"].shape[1] // HEAD_WIDTH
        attended = self.op("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        states = self.norm(
            self.op("Add", states, self.linear(attended, f"{name}.attend_out")), f"{name}.attend_norm"
        )
        widened = self.op("Gelu", self.linear(states, f"{name}.widen"), domain=_FUSED)
        return self.norm(self.op("Add", states, self.linear(widened, f"{name}.narrow")), f"{name}.norm")

    def embedded(self) -> str:
        """The loop's current sequence, cut from the word vectors of all."""
        start, end = (self.op("Gather", "offsets", self.op("Add", "turn", [step])) for step in (0, 1))
        positions = self.op(
            "Slice", self.weights["positions"][:_LONGEST_SEQUENCE], [0], self.op("Sub", end, start)
        )
        summed = self.op("Add", self.op("Slice", "words", start, end), positions)
        return self.norm(self.op("Unsqueeze", summed, [0]), "norm")

    def mean(self, states: str) -> str:
        return self.op("ReduceMean", states, [1], keepdims=0)

    def looped(self, row: str, token_rows: str | None = None) -> bytes:
        """A model that gives `row` for each sequence in turn, and all their `token_rows` end to end."""
        carried = [self.op("Concat", "earlier", token_rows, axis=0)] if token_rows else []
        outputs: list[Any] = [
            (self.op("Identity", "going"), TensorProto.BOOL, []),
            *((name, TensorProto.FLOAT, None) for name in carried),
            (self.op("Squeeze", row, [0]), TensorProto.FLOAT, None),
        ]
        # In the loop's body, onnxruntime would keep a second copy of the weights.
        weights = [constant for constant in self.constants if len(constant.raw_data) > _SMALL_BYTES]
        self.constants = [constant for constant in self.constants if len(constant.raw_data) <= _SMALL_BYTES]
        taken: list[Any] = [("turn", TensorProto.INT64, []), ("going", TensorProto.BOOL, [])]
        body = self.finished(taken + [("earlier", TensorProto.FLOAT, [None, None])] * len(carried), outputs)
        outer = _Graph({})
        outer.constants = [
            numpy_helper.from_array(np.array(1), "one"),
            numpy_helper.from_array(np.array(True), "always"),
            *weights,
        ]
        if token_rows:
            nothing = np.empty((0, len(self.weights["token_heads.bias"])), np.float32)
            outer.constants.append(numpy_helper.from_array(nothing, "nothing"))
        results = ["tokens"] * len(carried) + ["rows"]
        outer.nodes = [
            helper.make_node("Size", ["offsets"], ["edges"]),
            helper.make_node("Sub", ["edges", "one"], ["turns"]),
            helper.make_node("Loop", ["turns", "always", *["nothing"] * len(carried)], results, body=body),
        ]
        inputs = [("words", TensorProto.FLOAT, [None, WIDTH]), ("offsets", TensorProto.INT64, [None])]
        return _serialised(
            outer.finished(inputs, [(name, TensorProto.FLOAT, None) for name in results[::-1]])
        )

    def finished(self, inputs: list[Any], outputs: list[Any]) -> GraphProto:
        taken, given = (
            [helper.make_tensor_value_info(*value) for value in values] for values in (inputs, outputs)
        )
        return helper.make_graph(self.nodes, "answersift", taken, given, self.constants)


def _serialised(graph: GraphProto) -> bytes:
    versions = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())


def encoder_graph(weights: Weights) -> bytes:
    """Stock weights, which have no heads, give the plain embedding."""
    graph = _Graph(weights)
    states = graph.embedded()
    for layer in range(depth_of(weights)):
        states = graph.layer(states, f"layers.{layer}")
    if "heads.weight" not in weights:
        return graph.looped(graph.mean(states))
    vector = graph.exact(graph.mean(states), "project")
    tokens = graph.exact(graph.op("Squeeze", states, [0]), "token_heads")
    return graph.looped(graph.op("Concat", vector, graph.exact(vector, "heads"), axis=1), tokens)
