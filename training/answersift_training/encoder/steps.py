"""Trains the teacher, the assistant and the two students, and puts the students into a draft bundle."""

from functools import cached_property
from pathlib import Path

import numpy as np

from answersift.inference.encoders import Encoders
from answersift_training.corpora.catalogue import Corpora
from answersift_training.draft import Draft
from answersift_training.encoder.curriculum import Sample, curriculum
from answersift_training.encoder.distilling import train_assistant, train_student
from answersift_training.encoder.glossary import Glossary
from answersift_training.encoder.packing import (
    OTHER_BADGED_LANGUAGES,
    add_encoder,
    add_english,
    add_multilingual,
)
from answersift_training.encoder.pretrained import (
    ENGLISH_MODEL,
    Weights,
    pretrained_weights,
    teacher_weights,
    with_layers,
)
from answersift_training.encoder.pruning import Shape, pruned
from answersift_training.encoder.samples import Samples, Tokens
from answersift_training.encoder.schedules import Schedule, Schedules
from answersift_training.encoder.specs import (
    digester_of,
    spec_of,
    stock_spec,
    stock_tokenizer,
    teacher_digester,
)
from answersift_training.encoder.tabulating import rows_of, tabulated, tokens_of
from answersift_training.encoder.teaching import only_labelled, predictions, train_teacher, with_predictions
from answersift_training.encoder.vocabulary import pruned_multilingual

_ENGLISH_SHAPE, _MULTILINGUAL_LAYERS = Shape((0, 1, 3, 5), 6, 512), range(7)


class EncoderSteps:
    def __init__(self, corpora: Corpora, draft: Draft, work: Path, seed: int, schedules: Schedules) -> None:
        self._corpora, self._draft, self._work, self._seed = corpora, draft, work, seed
        self._schedules = schedules

    def teacher(self) -> None:
        samples, tokens = self._samples, tokens_of(rows_of(self._curriculum), teacher_digester(), named=True)
        network = train_teacher(
            teacher_weights(), samples, tokens, self._work / "teacher.checkpoint", self._seed
        )
        self._save(
            "teacher-labels", predictions(network, samples, tokens, np.flatnonzero(samples.times["english"]))
        )

    def assistant(self) -> None:
        stock, checkpoint = pretrained_weights(ENGLISH_MODEL), self._work / "assistant.checkpoint"
        self._save(
            "assistant",
            train_assistant(
                stock, self._taught, self._english, self._schedules.assistant, checkpoint, self._seed
            ),
        )

    def english(self) -> None:
        start = pruned(self._load("assistant"), _ENGLISH_SHAPE, self._samples, self._english)
        add_english(self._draft, self._student("english", start, [], self._schedules.english))

    def multilingual(self) -> None:
        tokenizer, stock = pruned_multilingual()
        add_encoder(
            draft := Draft(self._work / "stock"),
            "stock",
            stock_spec("stock", "multilingual"),
            tokenizer,
            stock,
        )
        glossary = Glossary(Encoders(draft.save())["stock"], OTHER_BADGED_LANGUAGES, self._seed)
        rows, digester = (
            rows_of(self._curriculum),
            digester_of(spec_of("multilingual", "multilingual"), tokenizer),
        )
        plain = tokens_of(rows, digester, lambda row: row.translation or row.segments)
        translated = tokens_of(rows, digester, glossary.translated)
        start = with_layers(stock, _MULTILINGUAL_LAYERS)
        weights = self._student(
            "multilingual", start, [translated, plain, translated], self._schedules.multilingual
        )
        add_multilingual(self._draft, tokenizer, weights)

    def _student(self, name: str, start: Weights, readings: list[Tokens], schedule: Schedule) -> Weights:
        checkpoint = self._work / f"{name} student.checkpoint"
        return train_student(
            start,
            self._load("assistant"),
            self._taught,
            self._english,
            readings,
            schedule,
            checkpoint,
            self._seed,
        )

    def _save(self, name: str, arrays: Weights) -> None:
        np.savez_compressed(self._work / f"{name}.npz", allow_pickle=False, **arrays)

    def _load(self, name: str) -> Weights:
        return dict(np.load(self._work / f"{name}.npz"))

    @cached_property
    def _curriculum(self) -> list[Sample]:
        return curriculum(self._corpora, self._seed)

    @cached_property
    def _samples(self) -> Samples:
        return tabulated(self._curriculum)

    @cached_property
    def _taught(self) -> Samples:
        if not self._schedules.has_teacher:
            return only_labelled(self._samples)
        return with_predictions(self._samples, self._load("teacher-labels"))

    @cached_property
    def _english(self) -> Tokens:
        return tokens_of(
            rows_of(self._curriculum),
            digester_of(spec_of("english", "english"), stock_tokenizer(ENGLISH_MODEL)),
        )
