"""The rows that the quality models learn from."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from answersift.arrays import Floats
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.observation import Observed, Observer
from answersift_training.progress import progress
from answersift_training.quality.targets import targets_of

_UNDATED_SHARE, _ANONYMOUS_SHARE = 0.12, 0.08
_STRAY_ANSWERS = 900
_LONGEST_HOST = 10
_STRAY_ID = "stray"


class QualityData(NamedTuple):
    """One entry a reply; NaN means unlabelled. `wins` is the share of its rivals that a reply outvoted.

    `made` marks the rows that are no real reply as its page showed it.
    """

    rows: Floats
    good: Floats
    aside: Floats
    wins: Floats
    thread: NDArray[np.intp]
    site: NDArray[np.str_]
    made: NDArray[np.bool_]

    def where(self, chosen: NDArray[np.bool_]) -> "QualityData":
        return QualityData(*(column[chosen] for column in self))  # type: ignore[arg-type]


def real_data(observed: Sequence[Observed]) -> QualityData:
    return _joined([_data_of(entry, number) for number, entry in enumerate(observed)])


def training_data(observed: Sequence[Observed], observer: Observer, seed: int) -> QualityData:
    """The real replies, some of them again with fields missing, and good answers in the wrong thread."""
    chooser = random.Random(seed)
    made = []
    for number, (item, evidence) in enumerate(observed):
        if (draw := chooser.random()) < _UNDATED_SHARE + _ANONYMOUS_SHARE:
            stripped = observer.without_metadata(evidence, keep_authors=draw < _UNDATED_SHARE)
            made.append(_data_of(Observed(item, stripped), number))
    made += _stray_answers(observed, observer, chooser)
    return _joined([real_data(observed), *(part._replace(made=np.ones_like(part.made)) for part in made)])


def _data_of(entry: Observed, number: int) -> QualityData:
    good, aside, standing = targets_of(entry.item)
    gaps = standing[:, None] - standing[None]
    wins = np.full(len(good), np.nan)
    if np.ptp(standing) >= 1:
        wins = ((gaps > 0).sum(1) + ((gaps == 0).sum(1) - 1) / 2) / (len(good) - 1)
    labels = (np.full(len(good), value) for value in (number, entry.item.site, False))
    return QualityData(entry.evidence.features, good, aside, wins, *labels)


def _stray_answers(
    observed: Sequence[Observed], observer: Observer, chooser: random.Random
) -> Iterator[QualityData]:
    hosts = [
        n
        for n, (item, _) in enumerate(observed)
        if item.site != FAMOUS and len(item.thread.replies) <= _LONGEST_HOST
    ]
    answers: dict[str, list[tuple[int, int]]] = {}
    for number in hosts:
        item = observed[number].item
        answers.setdefault(item.site, []).extend(
            (number, int(i)) for i in np.flatnonzero(targets_of(item).good == 1)
        )
    for number in progress(chooser.sample(hosts, min(_STRAY_ANSWERS, len(hosts))), "Planting stray answers"):
        item = observed[number].item
        origin, place = chooser.choice(answers[item.site] or [(number, 0)])
        if origin == number:
            continue
        stray, replies = observed[origin].item.thread.replies[place], list(item.thread.replies)
        index = chooser.randrange(len(replies))
        replies[index] = structs.replace(
            stray, id=_STRAY_ID, author=_STRAY_ID, created=replies[index].created
        )
        host = replace(item.with_replies(replies), good={_STRAY_ID: 0.0})
        data = _data_of(Observed(host, observer(host.blind())), number).where(
            np.arange(len(replies)) == index
        )
        yield data._replace(aside=np.zeros(1), wins=np.full(1, np.nan))


def _joined(parts: Sequence[QualityData]) -> QualityData:
    return QualityData(*map(np.concatenate, zip(*parts, strict=True)))
