"""The rows that the quality models learn from."""

import random
from collections.abc import Sequence

import numpy as np

from answersift.features.reader import PostReader
from answersift.formats.thread import Post
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.cotraining import UNLABELLED
from answersift_training.estimators import Part
from answersift_training.observation import Observed, observe_each
from answersift_training.quality.targets import STRAY_ID, targets_of

_STRAYS_A_THREAD = 0.1
_ALONE_SHARE = 0.25
_LONGEST_HOST = 10
# Only SemEval says how well a reply answers. Other labels say that it does.
_OTHER_WEIGHT = 0.2


def answer_part(each: Observed) -> Part:
    """In famous threads everything is upvoted, so those have no labels."""
    good = targets_of(each.item).good
    labels = np.where(np.isnan(good) | (each.item.site == FAMOUS), UNLABELLED, good > 0.5)
    return Part(each.item.key, each.columns, labels, 1.0 if each.item.site == "semeval" else _OTHER_WEIGHT)


def vote_wins(each: Observed) -> np.ndarray | None:
    """The share of its rivals that each reply outvoted, where the thread has votes that differ."""
    popularity = targets_of(each.item).popularity
    if each.item.outcome or not np.ptp(popularity) >= 1:
        return None
    gaps = popularity[:, None] - popularity[None]
    return np.asarray(((gaps > 0).sum(1) + ((gaps == 0).sum(1) - 1) / 2) / (len(popularity) - 1))


def stray_parts(observed: Sequence[Observed], reader: PostReader, seed: int) -> list[Part]:
    """Good answers in another thread of their site, which keep the models from judging by style alone."""
    chooser = random.Random(seed)
    hosts = [
        e.item
        for e in observed
        if e.item.site != FAMOUS and not e.is_variant and len(e.item.thread.replies) <= _LONGEST_HOST
    ]
    answers: dict[str, list[Post]] = {}
    for item in hosts:
        answers.setdefault(item.site, []).extend(
            p for p, good in zip(item.thread.replies, targets_of(item).good, strict=True) if good == 1
        )
    hosts = [item for item in hosts if answers[item.site]]
    planted_in = []
    for item in chooser.sample(hosts, round(_STRAYS_A_THREAD * len(hosts))):
        stray, replies = chooser.choice(answers[item.site]), list(item.thread.replies)
        if stray not in replies:
            index = chooser.randint(0, len(replies))
            planted = Post(STRAY_ID, stray.html, stray.text, STRAY_ID, replies[max(index - 1, 0)].created)
            replies, index = ([], 0) if chooser.random() < _ALONE_SHARE else (replies, index)
            replies.insert(index, planted)
            planted_in.append(item.with_replies(replies))
    return [
        Part(
            each.item.key,
            each.columns.at(np.equal([p.id for p in each.item.thread.replies], STRAY_ID)),
            [0],
            _OTHER_WEIGHT,
        )
        for each in observe_each(reader, planted_in, "threads with stray answers")
    ]
