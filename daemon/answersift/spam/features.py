"""The spam model's inputs: a reply's own signals, its meaning, and its place in the thread."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from answersift.evidence import Evidence
from answersift.inference.arrays import UNKNOWN, Floats, logit, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model
from answersift.spam.signals import SIGNAL_NAMES

# The last two tell a stray post in an orderly thread from one in a thread of chatter.
_BORROWED = (
    "good",
    "aside",
    "off_topic",
    "question_cosine",
    "agreement",
    "share_from_question",
    "thread_good",
    "question_cosine_lead",
)
_CONTEXT_NAMES = (*SIGNAL_NAMES, *_BORROWED, "pitch_cosine", "copies", "shared_traces")
# Each reads one of the last three parts of SpamInputs, and gives the trees one feature.
TEXT_MODELS = ("meaning", "pitch_meaning", "wording")
SPAM_NAMES = (*_CONTEXT_NAMES, *TEXT_MODELS)
NO_PITCH = -20.0
# Shorter replies, such as "thanks", repeat innocently.
_FEWEST_WORDS_FOR_A_COPY = 8


class SpamInputs(NamedTuple):
    """`pitches` is zero for a reply with no link or contact."""

    context: Floats
    vectors: Floats
    pitches: Floats
    tokens: Floats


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
    borrowed = [evidence.column(name) for name in _BORROWED]
    own = np.stack([reply.signals.values for reply in replies])
    context = np.column_stack([own, *borrowed, pitch_cosines, repeats]).astype(np.float32)
    return SpamInputs(context, vectors, pitches, np.stack([reply.tokens for reply in replies]))


def spam_rows(inputs: SpamInputs, text_models: Sequence[Callable[[Floats], Floats]]) -> Floats:
    meaning, pitch, wording = (
        logit(model(part)) for model, part in zip(text_models, inputs[1:], strict=True)
    )
    pitch = np.where(inputs.pitches.any(1), pitch, NO_PITCH)
    return np.column_stack([inputs.context, meaning, pitch, wording]).astype(np.float32)


def load_text_models(bundle: Bundle) -> list[Callable[[Floats], Floats]]:
    return [Model(bundle.path(model_file(name))).predict for name in TEXT_MODELS]


def model_file(name: str) -> str:
    return f"spam-{name.replace('_', '-')}.onnx"
