"""The array type that features and scores share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

# Stands for a feature that the page does not give. Every real value is zero or more.
UNKNOWN = -1.0
SMALLEST_PROBABILITY = 1e-6


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def logit(probabilities: Floats) -> Floats:
    bounded = np.clip(probabilities, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY)
    return np.asarray(np.log(bounded / (1 - bounded)))


def unit_rows(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def dots(rows: Floats, others: Floats) -> Floats:
    """Each row times one vector, or times each row of a matrix.

    On a long thread, `@` would wake BLAS's threads, which then spin and take a core from the encoders.
    """
    return np.asarray(np.einsum("ik,...k->i...", rows, others))
