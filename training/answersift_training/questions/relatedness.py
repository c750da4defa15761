"""Fits the similarity above which two questions count as related."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from answersift.features.reader import PostReader
from answersift.inference.arrays import Floats, unit_rows
from answersift.inference.encoders import OTHER_LANGUAGES, Encoder
from answersift.judges.questions.wordnet import WordNetMeasure
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.sentences import Pair
from answersift_training.draft import Draft
from answersift_training.progress import progress

# The questions of one thread share a subject, so only the closer rewordings can be told from the rest.
# The multilingual vectors were not taught to compare questions, so their cut-off is stricter.
_DUPLICATES_KEPT, _OTHER_DUPLICATES_KEPT = 0.5, 0.3
_SCREEN_RECALL, _WORDNET_FALSE_SHARE = 0.93, 0.05


def wordnet_measure(folder: Path) -> WordNetMeasure:
    import nltk

    nltk.data.path.append(str(folder / "nltk_data"))
    return WordNetMeasure()


def similarities_of(measure: Callable[[str, str], float], pairs: Sequence[Pair]) -> list[float]:
    return [measure(pair.first, pair.second) for pair in progress(pairs, "Comparing questions")]


def fit_cutoffs(folder: Path, reader: PostReader, draft: Draft) -> None:
    rows = read_examples("model-written-question-pairs")
    duplicates, others = ([Pair(a, b, int(label)) for label, a, b in rows if label == own] for own in "10")
    stock, english, multilingual = (
        _cosines(encoder, duplicates)
        for encoder in (
            reader.encoders["similarity"],
            reader.english,
            reader.encoders[reader.encoders.name_for(OTHER_LANGUAGES)],
        )
    )
    related = np.quantile(stock, 1 - _DUPLICATES_KEPT)
    cutoffs = {
        "encoder": related,
        "screen": np.quantile(english[stock >= related], 1 - _SCREEN_RECALL),
        "other_languages": np.quantile(multilingual, 1 - _OTHER_DUPLICATES_KEPT),
        # This measure also scores unrelated questions high, so those set its cut-off.
        "wordnet": np.quantile(similarities_of(wordnet_measure(folder), others), 1 - _WORDNET_FALSE_SHARE),
    }
    draft.manifest.thresholds |= {f"related_{name}": float(value) for name, value in cutoffs.items()}


def _cosines(encoder: Encoder, pairs: Sequence[Pair]) -> Floats:
    outputs = encoder.encode(
        [encoder.digester.of_text(text, "sentence") for pair in pairs for text in (pair.first, pair.second)]
    )
    vectors = unit_rows(np.stack([output.vector for output in outputs]))
    return np.asarray((vectors[::2] * vectors[1::2]).sum(1))
