"""All the feature rows that the quality and spam models learn from."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from answersift.inference.arrays import Floats
from answersift.inference.bundle import Bundle
from answersift.quality.crowd import crowd_view
from answersift.quality.semantic import Semantics
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.spam import read_spam_sources
from answersift_training.observation import Observer, observe_training
from answersift_training.quality.dataset import QualityData, real_data, training_data
from answersift_training.spam.dataset import SpamData, build_spam_data


class Material(NamedTuple):
    """`crowd` has a row for each real row of `quality`."""

    quality: QualityData
    crowd: Floats
    dev: QualityData
    spam: SpamData


def gather_material(
    bundle: Bundle, corpora: Corpora, unseen: Mapping[str, Semantics | None], seed: int
) -> Material:
    observer = Observer(bundle)
    observed = observe_training(corpora, observer, unseen, seed)
    return Material(
        training_data(observed, observer, seed),
        np.vstack([crowd_view(item.thread) for item, _ in observed]),
        real_data(observer.each(corpora.semeval_dev, "the dev threads")),
        build_spam_data(observed, read_spam_sources(corpora.folder), observer, seed),
    )
