"""Lays the curriculum out as arrays, and reads it with each network's tokenizer."""

from collections.abc import Callable, Sequence

import numpy as np

from answersift.inference.digest import Digest, Digester
from answersift.inference.heads import FORM_HEADS, HEADS, REPORT_HEADS, TOKEN_HEADS, TYPE_HEADS, WANTS_HEADS
from answersift.text.segments import Segment
from answersift_training.encoder.curriculum import Sample, Times
from answersift_training.encoder.examples import Example
from answersift_training.encoder.samples import (
    NO_SLOT,
    SLOTS,
    THREAD_LABELS,
    Arrays,
    Samples,
    Tokens,
    slot_of,
)
from answersift_training.progress import progress

_NAME_TOKENS = 6


def tabulated(samples: Sequence[Sample]) -> Samples:
    rows = rows_of(samples)
    threads = [sample.thread for sample in samples if sample.thread]
    inputs = {
        name: np.concatenate(parts, dtype=np.int8 if parts[0].dtype.kind == "i" else np.float16)
        for name, *parts in zip(threads[0].inputs._fields, *(each.inputs for each in threads), strict=True)
    }
    labels = {
        name: np.concatenate([each.labels[name] for each in threads], dtype=np.float16)
        for name in THREAD_LABELS
    }
    return Samples(
        np.cumsum([0, *(len(sample.examples) for sample in samples)]),
        dict(zip(Times._fields, np.array([sample.times for sample in samples], np.float32).T, strict=True)),
        np.array([row.role for row in rows]),
        np.array([row.is_english for row in rows]),
        inputs,
        _row_labels(rows) | labels,
    )


def rows_of(samples: Sequence[Sample]) -> list[Example]:
    return [example for sample in samples for example in sample.examples]


def _row_labels(rows: Sequence[Example]) -> Arrays:
    heads = np.array([[row.heads.get(name, np.nan) for name in HEADS] for row in rows], np.float16)
    for names in (TYPE_HEADS, FORM_HEADS, WANTS_HEADS):
        choices = heads[:, (columns := list(map(HEADS.index, names)))]
        heads[:, columns] = np.where((choices == 1).any(1, keepdims=True), choices == 1, np.nan)
    marks = np.full((len(rows), SLOTS + 1, len(TOKEN_HEADS)), np.nan, np.float16)
    for own, row in zip(marks, rows, strict=True):
        for (index, name), label in row.marks.items():
            own[slot_of(index, len(row.segments)), TOKEN_HEADS.index(name)] = label
    reports = np.array([[row.reports.get(name, np.nan) for name in REPORT_HEADS] for row in rows], np.float16)
    return {"heads": heads, "reports": reports, "marks": marks[:, :SLOTS]}


def tokens_of(
    rows: Sequence[Example],
    digester: Digester,
    shown: Callable[[Example], list[Segment]] = lambda row: row.segments,
    *,
    named: bool = False,
) -> Tokens:
    """With `named`, a post opens with its author, so that the teacher can follow mentions."""
    ids, slots = [], []
    for row in progress(rows, "Tokenising"):
        segments = shown(row)
        digest = digester.of_segments(segments, row.role)
        if named and row.author:
            name = digester.of_text(row.author, "sentence").tokens[1:-1][:_NAME_TOKENS]
            digest = Digest(
                [digest.tokens[0], *name, *digest.tokens[1:]], [NO_SLOT] * len(name) + digest.segments
            )
        own = [
            slot_of(index, len(segments)) if segment.kind in ("prose", "excerpt") else NO_SLOT
            for index, segment in enumerate(segments)
        ] + [NO_SLOT]
        ids.append(np.array(digest.tokens, np.uint16))
        slots.append(np.array([own[index] for index in digest.segments], np.int8))
    return Tokens(np.concatenate(ids), np.concatenate(slots), np.cumsum([0, *map(len, ids)]))
