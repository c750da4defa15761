"""Named feature columns, and the ONNX classifiers that pick theirs by name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from answersift.inference.arrays import Floats
from answersift.inference.bundle import Bundle
from answersift.inference.runtime import Model


class Columns(NamedTuple):
    names: tuple[str, ...]
    rows: Floats

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike]) -> "Columns":
        return cls(tuple(columns), np.array(list(columns.values()), np.float32).T)

    def column(self, name: str) -> Floats:
        return self.rows[:, _places(self.names, (name,))[0]]

    def pick(self, names: Sequence[str]) -> Floats:
        return self.rows[:, _places(self.names, tuple(names))]

    def subset(self, names: Sequence[str], prefix: str = "") -> "Columns":
        return Columns(_prefixed(prefix, tuple(names)), self.pick(names))

    def at(self, indexes: Sequence[int] | NDArray[np.intp] | NDArray[np.bool_]) -> "Columns":
        return Columns(self.names, self.rows[indexes])


def side_by_side(*parts: Columns) -> Columns:
    names = sum((part.names for part in parts), ())
    return Columns(names, np.concatenate([part.rows for part in parts], axis=1, dtype=np.float32))


@lru_cache(512)
def _places(known: tuple[str, ...], wanted: tuple[str, ...]) -> NDArray[np.intp]:
    return np.array(list(map(known.index, wanted)), np.intp)


@lru_cache(64)
def _prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(prefix + name for name in names)


class Classifier:
    """One of a bundle's `models`."""

    def __init__(self, bundle: Bundle, name: str) -> None:
        self._owner, self.spec = bundle.model(name)
        self._name, self.model = name, Model(self._owner.path(self.spec.file))
        self._columns = tuple(self.spec.columns)

    def chances(self, columns: Columns) -> Floats:
        """For each row, the probability of each class."""
        try:
            rows = columns.pick(self._columns)
        except ValueError:
            raise self._owner.damaged(
                f"its {self._name} model expects other features than this release computes"
            ) from None
        return self.model.run(rows)[-1].astype(np.float64)

    def chance(self, columns: Columns) -> Floats:
        """For each row, the probability of the last class."""
        return self.chances(columns)[:, -1] if len(columns.rows) else np.empty(0)
