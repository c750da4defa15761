"""Runs a bundle's encoders across the cores."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from answersift.inference.arrays import Floats
from answersift.inference.bundle import Bundle
from answersift.inference.digest import Digest, Digester
from answersift.inference.heads import UNREAD
from answersift.inference.manifest import EncoderSpec
from answersift.inference.runtime import Model

# Among a manifest's languages, it names the encoder for all that are not listed.
OTHER_LANGUAGES = "*"
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_CHUNK_TOKENS = 48
# Bounds the word vectors that wait in memory.
_BATCH = 256


class Output(NamedTuple):
    """`segments` has a row for each segment up to the last one read: its tokens' highest logits."""

    vector: Floats
    heads: Floats
    segments: Floats


class Vocabulary(NamedTuple):
    """A word's vector is its row of `table` times its scale."""

    tokenizer: CompiledTokenizer
    table: NDArray[np.int8]
    scales: Floats

    @classmethod
    def load(cls, tokenizer: Path, table: Path, scales: Path) -> "Vocabulary":
        return cls(
            Tokenizer.from_file(str(tokenizer)).compile(),
            np.asarray(np.load(table, mmap_mode="r")),
            np.load(scales),
        )


class Encoder:
    def __init__(
        self, owner: Bundle, spec: EncoderSpec, vocabulary: Vocabulary, helpers: ThreadPoolExecutor
    ) -> None:
        self.spec, self._vocabulary, self._helpers = spec, vocabulary, helpers
        self.digester = Digester(spec, vocabulary.tokenizer)
        self._model = Model(owner.path(self.spec.model))
        self._pairs = Model(owner.path(self.spec.pair_model)) if self.spec.pair_model else None

    def start(self, digests: Sequence[Digest]) -> "Encoding":
        return Encoding(self, digests)

    def encode(self, digests: Sequence[Digest]) -> list[Output]:
        batches = (digests[start : start + _BATCH] for start in range(0, len(digests), _BATCH))
        return [output for batch in batches for output in self.start(batch).outputs()]

    def compare(self, question: Floats, replies: Floats, by_asker: Floats) -> Floats:
        """The logits of `pair_heads`, a row a reply."""
        assert self._pairs
        return self._pairs.run(question[None], replies, by_asker.astype(np.float32)[:, None])[0]

    def named(self, output: Output, heads: Sequence[str]) -> Floats:
        return output.heads[[self.spec.heads.index(name) for name in heads]]

    def _inputs(self, digests: Sequence[Digest]) -> tuple[Floats, NDArray[np.int64]]:
        # The graph loops over the sequences, so none is padded or shares int8 scales with another.
        tokens = np.fromiter(chain.from_iterable(digest.tokens for digest in digests), np.intp)
        offsets = np.cumsum([0, *(len(digest.tokens) for digest in digests)], dtype=np.int64)
        return self._vocabulary.table[tokens] * self._vocabulary.scales[tokens], offsets


class Encoding:
    """Work that helper threads begin at once, while the caller does something else."""

    def __init__(self, encoder: Encoder, digests: Sequence[Digest]) -> None:
        self._encoder = encoder
        self._chunks: list[list[Digest]] = []
        room = 0
        for digest in digests:
            if room <= 0:
                self._chunks.append([])
                room = _CHUNK_TOKENS
            self._chunks[-1].append(digest)
            room -= len(digest.tokens)
        self._inputs = list(map(encoder._inputs, self._chunks))
        self._futures = [encoder._helpers.submit(encoder._model.run, *inputs) for inputs in self._inputs]
        self._done: dict[int, list[Floats]] = {}

    def help(self) -> None:
        """The caller takes back what no helper has begun, so it never queues."""
        for index in reversed(range(len(self._chunks))):
            if index not in self._done and self._futures[index].cancel():
                self._done[index] = self._encoder._model.run(*self._inputs[index])

    def outputs(self) -> list[Output]:
        self.help()
        return [
            output
            for index, chunk in enumerate(self._chunks)
            for output in self._unpacked(chunk, self._done.get(index) or self._futures[index].result())
        ]

    def _unpacked(self, chunk: list[Digest], results: list[Floats]) -> list[Output]:
        spec, start = self._encoder.spec, 0
        width = results[0].shape[1] - len(spec.heads)
        outputs = []
        for digest, row in zip(chunk, results[0], strict=True):
            # The row after the last takes the marks around the text.
            segments = np.full((max(digest.segments) + 2, len(spec.token_heads)), UNREAD, np.float32)
            if spec.token_heads:
                np.maximum.at(
                    segments, digest.segments, results[1][start : (start := start + len(digest.tokens))]
                )
            outputs.append(Output(row[:width].copy(), row[width:].copy(), segments[:-1]))
        return outputs


class Encoders:
    """Loads each encoder when it is first needed."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._helpers = ThreadPoolExecutor(min(max(_CORES - 1, 1), 3), "answersift-encoder")
        self._loaded: dict[str, Encoder] = {}
        self._vocabulary = cache(Vocabulary.load)
        self._loading = threading.Lock()

    def __getitem__(self, name: str) -> Encoder:
        if name not in self._loaded:
            with self._loading:
                if name not in self._loaded:
                    owner, spec = self._bundle.encoder(name)
                    files = map(owner.path, (spec.tokenizer, spec.word_table, spec.word_scales))
                    self._loaded[name] = Encoder(owner, spec, self._vocabulary(*files), self._helpers)
        return self._loaded[name]

    def name_for(self, language: str) -> str:
        languages = self._bundle.languages
        return languages.get(language) or languages[OTHER_LANGUAGES]
