"""Fits the question detector: screen, encoder heads and their blend, chosen by cross-validation."""

import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from answersift.inference.arrays import Floats
from answersift.inference.digest import sentence_tokens
from answersift.questions.finder import HEAD_OUTPUTS, blend_inputs
from answersift.questions.found import SENTENCE_LABELS, WANTS
from answersift.questions.wording import screen_text, tokens_of
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.sentences import LabelledSentence, read_nfcats, read_trec
from answersift_training.draft import Draft
from answersift_training.encoder.branch import UNLABELLED, Example, finetune_branch
from answersift_training.encoder.graph import sentence_encoder_graph
from answersift_training.encoder.pretrained import Weights, pretrained_tokenizer, pretrained_weights
from answersift_training.export import export_texts
from answersift_training.questions.train import fit_screen, training_sentences

_FOLDS = 3
_SCREEN_RECALL = 0.988
_EXAMPLES_A_KIND = 220
# The training sentences are half questions, and those of a page far fewer.
_STATEMENT_WEIGHT = 1.5


def train_detector(folder: Path, draft: Draft, seed: int) -> None:
    real, written = training_sentences(folder)
    asks = np.array([row.label != "statement" for row in real])
    screen, logits = np.zeros(len(real)), np.zeros((len(real), HEAD_OUTPUTS))
    for fold in range(_FOLDS):
        held_out = real[fold::_FOLDS]
        rest = [row for index, row in enumerate(real) if index % _FOLDS != fold] + written
        screen[fold::_FOLDS] = fit_screen(rest).predict_proba(_screen_texts(held_out))[:, 1]
        logits[fold::_FOLDS] = _finetune(rest, [], held_out, seed)[1]
    floor = float(np.quantile(screen[asks], 1 - _SCREEN_RECALL))
    inputs = blend_inputs(screen, logits)
    blend = LogisticRegression(class_weight={0: _STATEMENT_WEIGHT, 1: 1}).fit(inputs, asks)
    scored = np.array([row.label != "rhetorical" for row in real])
    draft.manifest.scores["question_cross_validated_f1"] = round(
        f1_score(asks[scored], (blend.predict(inputs) & (screen >= floor))[scored]), 4
    )
    draft.manifest.thresholds |= {
        "question_screen": floor,
        "question_screen_weight": float(blend.coef_[0, 0]),
        "question_encoder_weight": float(blend.coef_[0, 1]),
        "question_bias": float(blend.intercept_[0]),
    }
    draft.add("question-screen.onnx", export_texts(fit_screen(real + written), _screen_texts(real)))
    weights, _ = _finetune(real + written, _wants_examples(folder, seed), real[:1], seed)
    draft.add("sentence-encoder.onnx", sentence_encoder_graph(pretrained_weights() | weights))


def _screen_texts(rows: list[LabelledSentence]) -> list[str]:
    return [screen_text(tokens_of(row.text)) for row in rows]


def _wants_examples(folder: Path, seed: int) -> list[LabelledSentence]:
    """The public sets are nearly all questions of fact, so each kind is capped."""
    rows = [LabelledSentence(text, wants) for _, wants, text in read_examples("model-written-categories")]
    rows += [LabelledSentence(text, wants) for wants, text in read_examples("model-written-wants")]
    shuffler = random.Random(seed)
    for public in (read_nfcats(folder, "train"), read_trec(folder, "train")):
        shuffler.shuffle(public)
        for wants in WANTS:
            rows += [row for row in public if row.label == wants][:_EXAMPLES_A_KIND]
    return rows


def _finetune(
    labelled: list[LabelledSentence],
    wanted: list[LabelledSentence],
    held_out: list[LabelledSentence],
    seed: int,
) -> tuple[Weights, Floats]:
    tokenizer = pretrained_tokenizer()
    examples = [
        Example(sentence_tokens(tokenizer, r.text), SENTENCE_LABELS.index(r.label), UNLABELLED)
        for r in labelled
    ]
    examples += [
        Example(sentence_tokens(tokenizer, r.text), UNLABELLED, WANTS.index(r.label)) for r in wanted
    ]
    return finetune_branch(examples, [sentence_tokens(tokenizer, row.text) for row in held_out], seed)
