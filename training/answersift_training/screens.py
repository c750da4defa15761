"""The word n-gram models that screen sentences and comments, and weigh the wording of spam."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from answersift_training.export import word_counter


def fit_screen(
    texts: Sequence[str], labels: Sequence[bool], strength: float = 3, features: int = 3_000, longest: int = 3
) -> Pipeline:
    counter = word_counter(ngram_range=(1, longest), min_df=2, binary=True)
    counts, regression = counter.fit_transform(texts), LogisticRegression(C=strength, max_iter=1000)
    chooser = SelectFromModel(regression, max_features=min(features, counts.shape[1]), threshold=-np.inf)
    kept = counter.get_feature_names_out()[chooser.fit(counts, labels).get_support()]
    # ONNX can count an n-gram only if its words are in the vocabulary too.
    vocabulary = sorted({*kept, *(word for gram in kept for word in gram.split())})
    counter = word_counter(ngram_range=(1, longest), vocabulary=vocabulary, binary=True)
    return make_pipeline(counter, regression).fit(texts, np.array(labels, int))
