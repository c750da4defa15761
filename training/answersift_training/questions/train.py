"""Trains the tagger, the question detector and the categories."""

import random
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from answersift.features.reader import PostReader
from answersift.inference.heads import FORM_HEADS
from answersift.judges.questions.categories import features_of
from answersift.judges.questions.finder import blend_inputs
from answersift.judges.questions.tagger import Tagger
from answersift.judges.questions.wording import screen_text, tokens_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.sentences import LabelledSentence, read_treebank
from answersift_training.draft import Draft
from answersift_training.encoder.examples import training_sentences
from answersift_training.export import export_naive_bayes, export_texts, word_counter
from answersift_training.folds import SENTENCE_FOLDS
from answersift_training.screens import fit_screen

QUESTION_LABELS = ("direct", "indirect")
_SCREEN_RECALL, _HIGHEST_FLOOR = 0.988, 0.1
# The training sentences are half questions, and those of a page far fewer.
_STATEMENT_WEIGHT = 1.5
_TAGGER_PASSES = 4
# Smaller weights change almost no tag, and are most of the file.
_SMALLEST_TAGGER_WEIGHT = 1.0


def train_detector(corpora: Corpora, reader: PostReader, draft: Draft) -> None:
    """Rhetorical questions pass the screen; the encoder tells them apart."""
    real, written = training_sentences(corpora)
    held_out = real[::SENTENCE_FOLDS]
    rest = [row for index, row in enumerate(real) if index % SENTENCE_FOLDS] + written
    asks = np.array([row.label != "statement" for row in held_out])
    screen = fit_screen(*_screen_rows(rest)).predict_proba(_screen_rows(held_out)[0])[:, 1]
    encoder = reader.english
    outputs = encoder.encode([encoder.digester.of_text(row.text, "sentence") for row in held_out])
    inputs = blend_inputs(screen, np.stack([encoder.named(output, FORM_HEADS) for output in outputs]))
    blend = LogisticRegression(class_weight={0: _STATEMENT_WEIGHT, 1: 1}).fit(inputs, asks)
    draft.manifest.thresholds |= {
        "question_screen": min(float(np.quantile(screen[asks], 1 - _SCREEN_RECALL)), _HIGHEST_FLOOR),
        "question_screen_weight": float(blend.coef_[0, 0]),
        "question_encoder_weight": float(blend.coef_[0, 1]),
        "question_bias": float(blend.intercept_[0]),
    }
    texts, labels = _screen_rows(real + written)
    draft.add_model("question-screen", export_texts(fit_screen(texts, labels), texts))


def _screen_rows(rows: list[LabelledSentence]) -> tuple[list[str], list[bool]]:
    return [screen_text(tokens_of(row.text)) for row in rows], [row.label != "statement" for row in rows]


def train_tagger(folder: Path, draft: Draft, seed: int) -> None:
    from nltk.tag.perceptron import PerceptronTagger

    random.seed(seed)  # NLTK shuffles with the global generator.
    tagger = PerceptronTagger(load=False)
    tagger.train([sentence.tagged for sentence in read_treebank(folder, "train")], nr_iter=_TAGGER_PASSES)
    weights: dict[str, dict[str, float]] = {}
    for feature, by_tag in sorted(tagger.model.weights.items()):
        if kept := {
            tag: round(weight, 1) for tag, weight in by_tag.items() if abs(weight) > _SMALLEST_TAGGER_WEIGHT
        }:
            weights[feature] = kept
    draft.add_json("tagger.json", [weights, tagger.tagdict, sorted(tagger.classes)])


def category_examples(tagger: Tagger) -> tuple[list[str], list[str]]:
    rows = read_examples("model-written-categories")
    return [" ".join(features_of(text, tagger)) for _, _, text in rows], [category for category, _, _ in rows]


def category_model() -> Any:
    # Equal priors: the number of examples that a category has says nothing of how common it is.
    return make_pipeline(word_counter(), MultinomialNB(alpha=1, fit_prior=False))


def train_categories(draft: Draft) -> None:
    texts, categories = category_examples(Tagger(draft.save().json("tagger.json")))
    model = category_model().fit(texts, categories)
    draft.add_model("question-categories", export_naive_bayes(model, texts), classes=model.classes_.tolist())
