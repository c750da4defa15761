"""Trains the tagger, the screen, the question heads and the categories."""

import random
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

from answersift.questions.categories import feature_text
from answersift.questions.tagger import Tagger
from answersift.questions.wording import screen_text, tokens_of
from answersift.text.parse import Source, parse
from answersift.text.sentences import sentences_of
from answersift_training.corpora import sentences as corpora
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.sentences import LabelledSentence
from answersift_training.draft import Draft
from answersift_training.export import export_texts, word_counter

QUESTION_LABELS = ("direct", "indirect")
_SCREEN_FEATURES = 3_000
_TAGGER_PASSES = 4
# Smaller weights change almost no tag, and are most of the file.
_SMALLEST_TAGGER_WEIGHT = 1.0


def plain(text: str) -> str:
    """A corpus sentence as the finder would see it in a post."""
    return " ".join(sentence.plain for sentence in sentences_of(parse(Source(text, False)))) or text


def training_sentences(folder: Path) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    """The forum sentences, and the model-written ones. What is not prose counts as a statement."""
    real = [
        row._replace(text=plain(row.text), label=row.label.replace("not-prose", "statement"))
        for row in corpora.read_forum_sentences(folder, "train")
    ]
    return real, [
        LabelledSentence(plain(text), label) for label, text in read_examples("model-written-sentences")
    ]


def fit_screen(rows: list[LabelledSentence]) -> Pipeline:
    """Rhetorical questions pass the screen; the encoder tells them apart."""
    texts = [screen_text(tokens_of(row.text)) for row in rows]
    labels = [row.label != "statement" for row in rows]
    counter = word_counter(ngram_range=(1, 3), min_df=2, binary=True)
    regression = LogisticRegression(C=3, max_iter=1000)
    chooser = SelectFromModel(regression, max_features=_SCREEN_FEATURES, threshold=-np.inf)
    kept = counter.fit(texts).get_feature_names_out()[
        chooser.fit(counter.transform(texts), labels).get_support()
    ]
    # ONNX can count an n-gram only if its words are in the vocabulary too.
    vocabulary = sorted({*kept, *(word for gram in kept for word in gram.split())})
    counter = word_counter(ngram_range=(1, 3), vocabulary=vocabulary, binary=True)
    return make_pipeline(counter, regression).fit(texts, np.array(labels, int))


def train_tagger(folder: Path, draft: Draft, seed: int) -> None:
    from nltk.tag.perceptron import PerceptronTagger

    random.seed(seed)  # NLTK shuffles with the global generator.
    tagger = PerceptronTagger(load=False)
    tagger.train(
        [sentence.tagged for sentence in corpora.read_treebank(folder, "train")], nr_iter=_TAGGER_PASSES
    )
    weights: dict[str, dict[str, float]] = {}
    for feature, by_tag in sorted(tagger.model.weights.items()):
        if kept := {
            tag: round(weight, 1) for tag, weight in by_tag.items() if abs(weight) > _SMALLEST_TAGGER_WEIGHT
        }:
            weights[feature] = kept
    draft.add_json("tagger.json", [weights, tagger.tagdict, sorted(tagger.classes)])


def category_examples(tagger: Tagger) -> tuple[list[str], list[str]]:
    rows = read_examples("model-written-categories")
    return [feature_text(text, tagger) for _, _, text in rows], [category for category, _, _ in rows]


def category_model() -> Any:
    # Equal priors: the number of examples that a category has says nothing of how common it is.
    return make_pipeline(word_counter(), MultinomialNB(alpha=1, fit_prior=False))


def train_categories(draft: Draft) -> None:
    texts, categories = category_examples(Tagger(draft.save().json("tagger.json")))
    model = category_model().fit(texts, categories)
    counts: dict[str, Counter[str]] = {str(name): Counter() for name in model.classes_}
    for text, category in zip(texts, categories, strict=True):
        counts[category].update(text.split())
    draft.add("question-categories.onnx", export_texts(model, texts))
    draft.add_json("question-categories.json", counts)
