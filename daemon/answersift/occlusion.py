"""Finds what moved a score, by scoring again with one group of features set to typical values."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from answersift.inference.arrays import Floats

_MOST_REASONS = 3


class Cause(NamedTuple):
    """A group of features. `raises` is said where the first one is above typical and the group raised the
    score, and `lowers` where it is below and the group lowered it. `inverse` swaps above and below, and
    an empty phrase is never said. So a reason is both true of the post and a real cause of its score.
    """

    features: tuple[str, ...]
    raises: str
    lowers: str = ""
    inverse: bool = False


class Occlusion:
    def __init__(self, causes: Sequence[Cause], names: Sequence[str], typical: Floats) -> None:
        self._causes, self._typical = causes, typical.astype(np.float32)
        self._masks = np.array([[name in cause.features for name in names] for cause in causes])
        self._witnesses = [names.index(cause.features[0]) for cause in causes]
        self._directions = np.array([-1 if cause.inverse else 1 for cause in causes])
        self._can_say = np.array([[bool(cause.lowers), False, bool(cause.raises)] for cause in causes])

    def effects(
        self, rows: Floats, logits: Floats, score: Callable[[Floats], Floats], moot: Sequence[Cause] = ()
    ) -> list[list[tuple[float, str]]]:
        """For each row, the reasons that hold and how far each moved the log-odds that `score` gives.

        `moot` causes would make no sense in this thread.
        """
        leanings = (
            np.sign(rows[:, self._witnesses] - self._typical[self._witnesses]).astype(int) * self._directions
        )
        leanings *= [cause not in moot for cause in self._causes]
        row_of, cause_of = np.nonzero(self._can_say[np.arange(len(self._causes)), leanings + 1])
        found: list[list[tuple[float, str]]] = [[] for _ in rows]
        if len(row_of):
            moves = logits[row_of] - score(np.where(self._masks[cause_of], self._typical, rows[row_of]))
            real = moves * leanings[row_of, cause_of] > 0
            for row, cause, move in zip(
                row_of[real].tolist(), cause_of[real].tolist(), moves[real].tolist(), strict=True
            ):
                found[row].append(
                    (move, self._causes[cause].raises if move > 0 else self._causes[cause].lowers)
                )
        return found


def strongest(effects: list[tuple[float, str]], smallest_move: float, direction: int = 1) -> list[str]:
    """`direction` is 1 to explain a high score, -1 a low one, and 0 for both sides of a middling one."""
    ranked = sorted(
        (effect for effect in effects if effect[0] * direction >= 0), key=lambda effect: -abs(effect[0])
    )
    return [
        reason
        for rank, (move, reason) in enumerate(ranked[:_MOST_REASONS])
        if not rank or abs(move) >= smallest_move
    ]
