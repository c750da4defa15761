"""Runs the encoders across the cores."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
from tokenizers import Tokenizer

from answersift.inference.arrays import Floats
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_CHUNK_TOKENS = 96


class Encoders:
    """The post and sentence encoders share one tokenizer and one table of word vectors."""

    def __init__(self, bundle: Bundle) -> None:
        self._helpers = ThreadPoolExecutor(min(max(_CORES - 1, 1), 3), "answersift-encoder")
        self.tokenizer = Tokenizer.from_file(str(bundle.path("tokenizer.json"))).compile()
        self._word_table = np.load(bundle.path("word-table.npy"))
        self._word_scales = np.load(bundle.path("word-scales.npy"))
        self._posts = Model(bundle.path("post-encoder.onnx"))
        self._sentences = Model(bundle.path("sentence-encoder.onnx"))

    def start_posts(self, sequences: Sequence[list[int]]) -> "Encoding":
        return Encoding(self, self._posts, sequences)

    def start_sentences(self, sequences: Sequence[list[int]]) -> "Encoding":
        return Encoding(self, self._sentences, sequences)

    def _encode(self, model: Model, sequences: list[list[int]]) -> Floats:
        # The graph loops over the sequences, so none is padded or shares int8 scales with another.
        tokens = np.fromiter(chain.from_iterable(sequences), np.intp)
        offsets = np.cumsum([0, *map(len, sequences)], dtype=np.int64)
        return model.run(self._word_table[tokens] * self._word_scales[tokens], offsets)[0]


class Encoding:
    """Work that helper threads begin at once, while the caller does something else."""

    def __init__(self, encoders: Encoders, model: Model, sequences: Sequence[list[int]]) -> None:
        self._encoders, self._model = encoders, model
        self._chunks: list[list[list[int]]] = []
        room = 0
        for sequence in sequences:
            if room <= 0:
                self._chunks.append([])
                room = _CHUNK_TOKENS
            self._chunks[-1].append(sequence)
            room -= len(sequence)
        self._futures = [encoders._helpers.submit(encoders._encode, model, chunk) for chunk in self._chunks]

    def rows(self) -> list[Floats]:
        """One row a sequence. The caller takes back what no helper has begun, so it never queues."""
        own = {
            index: self._encoders._encode(self._model, self._chunks[index])
            for index in reversed(range(len(self._chunks)))
            if self._futures[index].cancel()
        }
        results = (
            own[index] if index in own else future.result() for index, future in enumerate(self._futures)
        )
        return [row for result in results for row in result]
