"""The spam model's inputs: a reply's own signals, its meaning, and its place in the thread."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from answersift.arrays import UNKNOWN, Floats, logit, unit_rows
from answersift.evidence import Evidence
from answersift.spam.signals import SIGNAL_NAMES

_FROM_SEMANTIC_VIEW = ("good", "aside", "off_topic", "question_cosine", "agreement")
_CONTEXT_NAMES = (
    *SIGNAL_NAMES,
    *_FROM_SEMANTIC_VIEW,
    "share_from_question",
    "pitch_cosine",
    "copies",
    "shared_traces",
)
SPAM_NAMES = (*_CONTEXT_NAMES, "meaning", "pitch_meaning")
NO_PITCH = -20.0
# Shorter replies, such as "thanks", repeat innocently.
_FEWEST_WORDS_FOR_A_COPY = 8


class SpamInputs(NamedTuple):
    """`pitches` is zero for a reply with no link or contact."""

    context: Floats
    vectors: Floats
    pitches: Floats


def spam_inputs(evidence: Evidence) -> SpamInputs:
    question, replies = evidence.reading.question, evidence.reading.replies
    vectors = unit_rows(np.stack([reply.vector for reply in replies]))
    pitches = np.zeros_like(vectors)
    for index, reply in enumerate(replies):
        if reply.pitch_vector is not None:
            pitches[index] = unit_rows(reply.pitch_vector)
    wordings = Counter(reply.wording for reply in replies)
    traces = Counter(trace for reply in replies for trace in reply.signals.traces - question.signals.traces)
    repeats = [
        (
            min(wordings[reply.wording] - 1, 3) * (reply.word_count >= _FEWEST_WORDS_FOR_A_COPY),
            min(max((traces[trace] for trace in reply.signals.traces), default=0), 4),
        )
        for reply in replies
    ]
    pitch_cosines = np.where(pitches.any(1), pitches @ unit_rows(question.vector), UNKNOWN)
    borrowed = [evidence.column(name) for name in (*_FROM_SEMANTIC_VIEW, "share_from_question")]
    own = np.stack([reply.signals.values for reply in replies])
    return SpamInputs(
        np.column_stack([own, *borrowed, pitch_cosines, repeats]).astype(np.float32), vectors, pitches
    )


def spam_rows(inputs: SpamInputs, meaning: Floats, pitch_meaning: Floats) -> Floats:
    """`meaning` and `pitch_meaning` are the probabilities of spam that the vectors alone give."""
    pitch = np.where(inputs.pitches.any(1), logit(pitch_meaning), NO_PITCH)
    return np.column_stack([inputs.context, logit(meaning), pitch]).astype(np.float32)
