"""Fits the similarity above which two questions count as related."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_curve

from answersift.features.reader import PostReader
from answersift.inference.arrays import Floats, unit_rows
from answersift.inference.encoders import OTHER_LANGUAGES, Encoder
from answersift.judges.questions.wordnet import WordNetMeasure
from answersift_training.corpora.sentences import Pair, read_similarity_sets
from answersift_training.draft import Draft
from answersift_training.progress import progress

_FITTED_PAIRS, _TESTED_PAIRS = 1_000, 2_000
# Quora's other pairs are near misses, which a reader would also call related, so only duplicates count.
_DUPLICATES_KEPT, _DUPLICATES_SCREENED, _OTHER_DUPLICATES_KEPT = 0.95, 0.97, 0.75


def similarity_sets(folder: Path) -> tuple[list[Pair], dict[str, list[Pair]]]:
    """The Quora pairs that set the cut-offs, and the sets to test on."""
    sets = read_similarity_sets(folder)
    quora = random.Random(0).sample(sets["Quora"], _FITTED_PAIRS + _TESTED_PAIRS)
    return quora[:_FITTED_PAIRS], sets | {"Quora": quora[_FITTED_PAIRS:]}


def wordnet_measure(folder: Path) -> WordNetMeasure:
    import nltk

    nltk.data.path.append(str(folder / "nltk_data"))
    return WordNetMeasure()


def similarities_of(measure: Callable[[str, str], float], pairs: Sequence[Pair]) -> list[float]:
    return [measure(pair.first, pair.second) for pair in progress(pairs, "Comparing questions")]


def fit_cutoffs(folder: Path, reader: PostReader, draft: Draft) -> None:
    pairs = similarity_sets(folder)[0]
    duplicates = [pair for pair in pairs if pair.similarity]
    stock = _cosines(reader.encoders["similarity"], duplicates)
    thresholds = draft.manifest.thresholds
    thresholds["related_encoder"] = float(np.quantile(stock, 1 - _DUPLICATES_KEPT))
    thresholds["related_screen"] = float(
        np.quantile(_cosines(reader.english, duplicates), 1 - _DUPLICATES_SCREENED)
    )
    # Those vectors were not taught to compare questions, so their cut-off is stricter.
    multilingual = reader.encoders[reader.encoders.name_for(OTHER_LANGUAGES)]
    thresholds["related_other_languages"] = float(
        np.quantile(_cosines(multilingual, duplicates), 1 - _OTHER_DUPLICATES_KEPT)
    )
    # This measure also scores unrelated questions high, so its cut-off must part the two classes.
    scores = similarities_of(wordnet_measure(folder), pairs)
    false_rate, true_rate, cutoffs = roc_curve([pair.similarity for pair in pairs], scores)
    draft.manifest.thresholds["related_wordnet"] = float(cutoffs[np.argmax(true_rate - false_rate)])


def _cosines(encoder: Encoder, pairs: Sequence[Pair]) -> Floats:
    outputs = encoder.encode(
        [encoder.digester.of_text(text, "sentence") for pair in pairs for text in (pair.first, pair.second)]
    )
    vectors = unit_rows(np.stack([output.vector for output in outputs]))
    return np.asarray((vectors[::2] * vectors[1::2]).sum(1))
