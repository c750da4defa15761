"""Trains the teacher and its two students, and puts the encoders into a draft bundle."""

import random
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from answersift.inference.encoders import OTHER_LANGUAGES, Encoders, Output
from answersift.text.language import ENGLISH
from answersift_training.corpora.catalogue import Corpora
from answersift_training.draft import Draft
from answersift_training.encoder import transfer
from answersift_training.encoder.curriculum import teacher_examples
from answersift_training.encoder.graph import encoder_graph, pair_graph
from answersift_training.encoder.pretrained import (
    ENGLISH_MODEL,
    Weights,
    depth_of,
    pretrained_weights,
    with_layers,
)
from answersift_training.encoder.specs import digester_of, spec_of, stock_tokenizer
from answersift_training.encoder.student import ask_teacher, projection_onto_teacher, train_student
from answersift_training.encoder.teacher import train_teacher
from answersift_training.encoder.vocabulary import add_vocabulary, pruned_multilingual

# The languages in which badges are measured.
OTHER_BADGED_LANGUAGES = ("de", "es", "fr", "ja", "pt", "ru", "zh")
_ENGLISH_LAYERS = (0, 2, 5)
# The lower layers stay as they are, since they are what the languages have in common.
_MULTILINGUAL_LAYERS, _FROZEN_LAYERS = range(8), 4
_MULTILINGUAL_SHARE, _TRANSLATION_TIMES, _PROJECTION_SAMPLE = 0.36, 3, 3_000
_DIRECT_TIMES = 4
_COMPARED_TOKENS = 254


class EncoderSteps:
    def __init__(self, corpora: Corpora, draft: Draft, work: Path, seed: int) -> None:
        self._corpora, self._draft, self._work, self._seed = corpora, draft, work, seed

    def teacher(self) -> None:
        digester = digester_of(spec_of("teacher", "english", 6), stock_tokenizer(ENGLISH_MODEL))
        threads, singles = teacher_examples(self._corpora, self._seed)
        checkpoint = self._work / "teacher.checkpoint"
        weights = train_teacher(
            pretrained_weights(ENGLISH_MODEL), digester, threads, singles, checkpoint, self._seed
        )
        np.savez(self._work / "teacher.npz", allow_pickle=False, **weights)

    def english(self) -> None:
        start = with_layers(self._teacher, _ENGLISH_LAYERS)
        digester = digester_of(
            spec_of("english", "english", len(_ENGLISH_LAYERS)), stock_tokenizer(ENGLISH_MODEL)
        )
        weights = train_student(
            start,
            digester,
            self._imitations,
            self._taught,
            transfer.direct_examples(self._seed) * _DIRECT_TIMES,
            self._work / "english.checkpoint",
            rate=4e-4,
            frozen_layers=0,
            seed=self._seed,
        )
        np.savez(self._work / "english.npz", allow_pickle=False, **weights)

    def english_again(self) -> None:
        start = dict(np.load(self._work / "english.npz"))
        digester = digester_of(spec_of("english", "english", depth_of(start)), stock_tokenizer(ENGLISH_MODEL))
        imitations, labelled = transfer.second_pass(self._corpora, self._imitations, self._seed)
        checkpoint = self._work / "revised.checkpoint"
        weights = train_student(
            start,
            digester,
            imitations,
            self._ask_teacher(imitations),
            labelled,
            checkpoint,
            rate=2e-4,
            frozen_layers=0,
            seed=self._seed,
        )
        add_english(self._draft, weights)

    def multilingual(self) -> None:
        tokenizer, stock = pruned_multilingual()
        spec = spec_of("multilingual", "multilingual", len(_MULTILINGUAL_LAYERS))
        digester, chooser = digester_of(spec, tokenizer), random.Random(self._seed)
        imitations = chooser.sample(self._imitations, round(_MULTILINGUAL_SHARE * len(self._imitations)))
        start = with_layers(stock, _MULTILINGUAL_LAYERS)
        start |= {
            name: value for name, value in self._teacher.items() if name.startswith(("heads.", "pairs."))
        }
        start |= projection_onto_teacher(start, digester, imitations[:_PROJECTION_SAMPLE], self._taught)
        weights = train_student(
            start,
            digester,
            imitations + self._translations * _TRANSLATION_TIMES,
            self._taught,
            transfer.foreign_examples(self._corpora, self._seed),
            self._work / "multilingual.checkpoint",
            rate=3e-4,
            frozen_layers=_FROZEN_LAYERS,
            seed=self._seed,
        )
        add_vocabulary(self._draft, spec, tokenizer, weights)
        self._draft.add(spec.model, encoder_graph(weights))
        self._draft.manifest.encoders["multilingual"] = spec
        self._draft.manifest.languages |= dict.fromkeys(
            (*OTHER_BADGED_LANGUAGES, OTHER_LANGUAGES), "multilingual"
        )

    @cached_property
    def _teacher(self) -> Weights:
        return dict(np.load(self._work / "teacher.npz"))

    @cached_property
    def _imitations(self) -> list[transfer.Imitation]:
        return transfer.english_imitations(self._corpora, self._seed)

    @cached_property
    def _translations(self) -> list[transfer.Imitation]:
        return transfer.translated_imitations()

    @cached_property
    def _taught(self) -> dict[int, Output]:
        return self._ask_teacher(self._imitations + self._translations)

    def _ask_teacher(self, imitations: list[transfer.Imitation]) -> dict[int, Output]:
        add_english(draft := Draft(self._work / "teacher"), self._teacher)
        return ask_teacher(Encoders(draft.save())["english"], imitations)


def add_english(draft: Draft, weights: Weights) -> None:
    """With the stock encoder that compares questions, which shares its vocabulary."""
    spec = spec_of("english", "english", depth_of(weights))
    add_vocabulary(draft, spec, stock_tokenizer(ENGLISH_MODEL), weights)
    stock_weights = pretrained_weights(ENGLISH_MODEL)
    stock = msgspec.structs.replace(
        spec_of("similarity", "english", depth_of(stock_weights)),
        budgets={"sentence": spec.budgets["sentence"], "comparison": _COMPARED_TOKENS},
        markers={},
        heads=[],
        token_heads=[],
        pair_model=None,
        pair_heads=[],
    )
    draft.add(spec.model, encoder_graph(weights))
    draft.add(str(spec.pair_model), pair_graph(weights))
    draft.add(stock.model, encoder_graph(stock_weights))
    draft.manifest.encoders |= {"english": spec, "similarity": stock}
    draft.manifest.languages = {OTHER_LANGUAGES: "english"} | draft.manifest.languages | {ENGLISH: "english"}
