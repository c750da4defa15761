"""The rows that the quality models learn from."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.formats.thread import Post
from answersift.inference.arrays import Floats
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.observation import Observed, Observer
from answersift_training.progress import progress
from answersift_training.quality.targets import targets_of

_REDUCED_SHARE = 0.6
_FEWEST_TO_CUT, _MOST_KEPT = 5, 4
_STRAY_ANSWERS, _STRAY_ASIDES = 2_000, 700
_ALONE_SHARE = 0.25
_LONGEST_HOST, _LONGEST_ASIDE = 10, 30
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
    """Sites differ in shape. Cut threads and planted replies keep the models from judging by that alone."""
    chooser = random.Random(seed)
    made = []
    for number, entry in enumerate(observed):
        kept = list(range(len(entry.item.thread.replies)))
        if entry.item.site != FAMOUS and chooser.random() < _REDUCED_SHARE:
            cut = len(kept) >= _FEWEST_TO_CUT and chooser.random() < 0.8
            kept = sorted(chooser.sample(kept, chooser.randint(1, _MOST_KEPT))) if cut else kept
            dated = cut and chooser.random() < 0.5
            made.append(
                _data_of(
                    observer.reduced(entry, kept, dated=dated, named=dated or chooser.random() < 0.6), number
                )
            )
    made += _strays(observed, observer, chooser)
    return _joined([real_data(observed), *(part._replace(made=np.ones_like(part.made)) for part in made)])


def _data_of(entry: Observed, number: int) -> QualityData:
    good, aside, standing = targets_of(entry.item)
    gaps = standing[:, None] - standing[None]
    wins = np.full(len(good), np.nan)
    if np.ptp(standing) >= 1:
        wins = ((gaps > 0).sum(1) + ((gaps == 0).sum(1) - 1) / 2) / (len(good) - 1)
    labels = (np.full(len(good), value) for value in (number, entry.item.site, False))
    return QualityData(entry.evidence.features, good, aside, wins, *labels)


def _strays(
    observed: Sequence[Observed], observer: Observer, chooser: random.Random
) -> Iterator[QualityData]:
    """Good answers in another thread of their site, and short asides on sites that have none."""
    hosts = [
        n
        for n, (item, _) in enumerate(observed)
        if item.site != FAMOUS and len(item.thread.replies) <= _LONGEST_HOST
    ]
    answers: dict[str, list[Post]] = {}
    asides: list[Post] = []
    for item, evidence in map(observed.__getitem__, hosts):
        for post, reading, good, aside, _ in zip(
            item.thread.replies, evidence.reading.replies, *targets_of(item), strict=True
        ):
            if good == 1:
                answers.setdefault(item.site, []).append(post)
            elif aside > 0.5 and reading.word_count <= _LONGEST_ASIDE:
                asides.append(post)
    voted = [number for number in hosts if observed[number].item.thread.replies[0].score is not None]
    plans = [(number, False) for number in chooser.choices(hosts, k=_STRAY_ANSWERS)]
    plans += [(number, True) for number in chooser.choices(voted, k=_STRAY_ASIDES)]
    for number, is_aside in progress(plans, "Planting stray replies"):
        item = observed[number].item
        stray, replies = chooser.choice(asides if is_aside else answers[item.site]), list(item.thread.replies)
        if stray in replies:
            continue
        index = chooser.randint(0, len(replies))
        planted = Post(_STRAY_ID, stray.html, stray.text, _STRAY_ID, replies[max(index - 1, 0)].created)
        if chooser.random() < _ALONE_SHARE:
            replies, index = [], 0
        replies.insert(index, planted)
        host = replace(item.with_replies(replies), good={_STRAY_ID: 0.0})
        data = _data_of(Observed(host, observer(host.blind())), number).where(
            np.arange(len(replies)) == index
        )
        yield data._replace(aside=np.full(1, float(is_aside)), wins=np.full(1, np.nan))


def _joined(parts: Sequence[QualityData]) -> QualityData:
    return QualityData(*map(np.concatenate, zip(*parts, strict=True)))
