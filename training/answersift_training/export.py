"""Exports scikit-learn models to ONNX, and refuses any whose two forms disagree."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, compose, helper, numpy_helper, parser
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType, StringTensorType
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline

from answersift.inference.arrays import SMALLEST_PROBABILITY, Floats
from answersift.inference.runtime import Model
from answersift.judges.questions.categories import NaiveBayes
from answersift_training.corpora.labelled import TrainingError
from answersift_training.cotraining import AveragedClassifier, CoTrainingClassifier

TOLERANCE = 1e-4
_OPSETS = {"": 18, "ai.onnx.ml": 3}


def word_counter(**settings: Any) -> CountVectorizer:
    """Counts tokens that our own code has split and lower-cased, so that ONNX needs no locale."""
    return CountVectorizer(token_pattern=r"[^ ]+", lowercase=False, **settings)


def export_rows(estimator: Any, rows: Floats) -> bytes:
    """`rows` are real ones, on which both forms must agree."""
    rows = np.asarray(rows, np.float32)
    graph = bytes(_converted(estimator, rows.shape[1]).SerializeToString())
    _require_agreement(
        type(estimator).__name__, Model(graph).predict(rows), estimator.predict_proba(rows)[:, -1]
    )
    return graph


def _converted(estimator: Any, width: int) -> ModelProto:
    if isinstance(estimator, CoTrainingClassifier | AveragedClassifier):
        return _converted_ensemble(estimator, width)
    declared = [("rows", FloatTensorType([None, width]))]
    model: ModelProto = to_onnx(
        estimator, initial_types=declared, options={"zipmap": False}, target_opset=_OPSETS
    )
    return model


def _converted_ensemble(ensemble: CoTrainingClassifier | AveragedClassifier, width: int) -> ModelProto:
    """Each member reads its own columns, and their log-odds are averaged."""
    whole = _empty_model(width)
    logits = [
        _add_member(whole, f"member{number}_", _converted(estimator, len(view)), view)
        for number, (view, estimator) in enumerate(zip(ensemble.views_, ensemble.estimators_, strict=True))
    ]
    _add_nodes(whole, f"mean = Mean({', '.join(logits)})", "probability = Sigmoid(mean)")
    return whole


def _empty_model(width: int) -> ModelProto:
    return parser.parse_model(
        f"""<ir_version: 9, opset_import: ["": {_OPSETS[""]}, "ai.onnx.ml": {_OPSETS["ai.onnx.ml"]}]>
        whole (float[N, {width}] rows) => (float[N, 1] probability)
        <int64[1] last = {{-1}}, float one = {{1}}, float low = {{{SMALLEST_PROBABILITY:.9f}}},
         float high = {{{1 - SMALLEST_PROBABILITY:.9f}}}> {{}}"""
    )


def _add_member(whole: ModelProto, name: str, model: ModelProto, columns: NDArray[np.intp]) -> str:
    """Returns the name of the member's log-odds."""
    member = compose.add_prefix(model, name).graph
    whole.graph.initializer.extend(
        [*member.initializer, numpy_helper.from_array(columns.astype(np.int64), f"{name}view")]
    )
    _add_nodes(whole, f"{name}rows = Gather<axis = 1>(rows, {name}view)")
    whole.graph.node.extend(member.node)
    _add_nodes(
        whole,
        f"{name}raw = Gather<axis = 1>({member.output[-1].name}, last)",
        f"{name}yes = Clip({name}raw, low, high)",
        f"{name}no = Sub(one, {name}yes)",
        f"{name}odds = Div({name}yes, {name}no)",
        f"{name}logit = Log({name}odds)",
    )
    return f"{name}logit"


def _add_constants(model: ModelProto, **values: ArrayLike) -> None:
    model.graph.initializer.extend(
        numpy_helper.from_array(np.asarray(value, np.float32), name) for name, value in values.items()
    )


def _add_nodes(model: ModelProto, *lines: str) -> None:
    model.graph.node.extend(map(parser.parse_node, lines))


def export_naive_bayes(pipeline: Pipeline, texts: list[str]) -> bytes:
    """A multinomial model with equal priors, which takes further counts and classes as inputs.

    `placement` maps the built-in classes to all classes. A feature that no class has is ignored.
    """
    vocabulary, bayes = pipeline[0].get_feature_names_out().tolist(), pipeline[-1]
    whole = parser.parse_model(
        f"""<ir_version: 9, opset_import: ["": {_OPSETS[""]}, "ai.onnx.ml": {_OPSETS["ai.onnx.ml"]}]>
        bayes (string[F] features, float[N, F] membership, float[B, C] placement, float[F, C] own_counts,
               float[C] own_totals) => (float[N, C] probabilities) <int64[1] last = {{-1}}> {{
            built_in = Gather(table, rows)
            placed = MatMul(built_in, placement)
            counts = Add(placed, own_counts)
            uses = ReduceSum(counts, last)
            known = Sign(uses)
            smoothed = Add(counts, alpha)
            placed_totals = MatMul(totals, placement)
            all_totals = Sum(placed_totals, own_totals, smoothing)
            likelihoods = Div(smoothed, all_totals)
            logs = Log(likelihoods)
            terms = Mul(logs, known)
            joint = MatMul(membership, terms)
            probabilities = Softmax(joint)
        }}"""
    )
    places = {"keys_strings": vocabulary, "values_int64s": range(len(vocabulary)), "default_int64": -1}
    whole.graph.node.insert(
        0, helper.make_node("LabelEncoder", ["features"], ["rows"], domain="ai.onnx.ml", **places)
    )
    table = np.vstack([bayes.feature_count_.T, np.zeros(len(bayes.classes_))])
    _add_constants(
        whole, table=table, totals=table.sum(0), alpha=bayes.alpha, smoothing=bayes.alpha * len(vocabulary)
    )
    graph = bytes(whole.SerializeToString())
    exported = NaiveBayes(Model(graph), bayes.classes_, {}).chances([text.split() for text in texts[::5]])
    _require_agreement("Naive Bayes", exported, pipeline.predict_proba(texts[::5]))
    return graph


def export_texts(pipeline: Pipeline, texts: list[str]) -> bytes:
    options = {id(pipeline[0]): {"separators": [" "]}, id(pipeline[-1]): {"zipmap": False}}
    declared = [("texts", StringTensorType([None, 1]))]
    graph = bytes(
        to_onnx(pipeline, initial_types=declared, options=options, target_opset=_OPSETS).SerializeToString()
    )
    _require_agreement("the text model", Model(graph).classify(texts), pipeline.predict_proba(texts))
    return graph


def _require_agreement(name: str, exported: Floats, expected: Floats) -> None:
    if not (difference := float(np.abs(exported - expected).max())) <= TOLERANCE:
        raise TrainingError(f"The ONNX form of {name} differs from scikit-learn's by {difference:.2g}.")
