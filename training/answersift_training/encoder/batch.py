"""One step's samples, as tensors on the device that trains."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from answersift_training.encoder.samples import ROW_LABELS, SLOTS, Indexes, Samples, Tokens, ranges

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def tensor(array: NDArray[Any]) -> Tensor:
    moved = torch.from_numpy(np.ascontiguousarray(array)).to(DEVICE, non_blocking=True)
    return moved.float() if moved.is_floating_point() else moved


class Stretches(NamedTuple):
    """Runs of tokens that attend to each other. `places` holds each token's place in its run."""

    lengths: list[int]
    bounds: Tensor
    places: Tensor

    @classmethod
    def of(cls, lengths: Indexes) -> "Stretches":
        bounds = np.append(0, lengths.cumsum())
        places = np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths)
        return cls(lengths.tolist(), tensor(bounds.astype(np.int32)), tensor(places))


class Text(NamedTuple):
    """Tokens end to end. `cells` numbers each one's row and slot. What has no slot goes in a last cell."""

    ids: Tensor
    rows: Tensor
    cells: Tensor
    by_row: Stretches
    by_sample: Stretches


class Batch:
    """`peers` lists, for each row of a thread, all the rows of that thread. -1 pads it."""

    def __init__(self, samples: Samples, chosen: Indexes) -> None:
        self.rows, self._sizes = ranges(samples.starts, chosen)
        self.thread_rows = self.rows[self.rows < samples.thread_rows]
        count = len(self.thread_rows)
        openers = np.repeat(self._sizes.cumsum() - self._sizes, self._sizes)[:count]
        self.inputs = {"openers": tensor(openers)}
        for name, array in samples.inputs.items():
            own = array[self.thread_rows]
            is_index = own.dtype.kind == "i"
            self.inputs[name] = tensor(np.where(own < 0, -1, own + openers[:, None]) if is_index else own)
        places = np.arange(samples.labels["repeats"].shape[1])
        is_post = places < np.repeat(self._sizes, self._sizes)[:count, None]
        self.peers = tensor(np.where(is_post, openers[:, None] + places, -1))
        # Samples of one site stand together, so the next thread is mostly on a like subject.
        self.other_openers = tensor(
            np.append(np.unique(openers), 0)[np.unique(openers, return_inverse=True)[1] + 1]
        )
        self.by_asker = tensor((samples.roles[self.thread_rows] == "asker").astype(np.float32))
        self.is_english = tensor(samples.is_english[self.rows])
        self.labels = {
            name: tensor(array[self.rows if name in ROW_LABELS else self.thread_rows])
            for name, array in samples.labels.items()
        }

    def text(self, tokens: Tokens) -> Text:
        members, lengths = ranges(tokens.starts, self.rows)
        rows, slots = np.repeat(np.arange(len(lengths)), lengths), tokens.slots[members]
        return Text(
            tensor(tokens.ids[members].astype(np.int64)),
            tensor(rows),
            tensor(rows * (SLOTS + 2) + slots % (SLOTS + 2)),
            Stretches.of(lengths),
            Stretches.of(np.add.reduceat(lengths, self._sizes.cumsum() - self._sizes)),
        )
