"""Turns each site's labels, votes and marks into what the quality models learn. NaN means unlabelled."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.formats.thread import Post, Thread
from answersift_training.corpora.catalogue import FORUMS
from answersift_training.corpora.labelled import WRITTEN, LabelledThread, read_examples

ANSWERING_ROLES = ("answer", "solved")
# An answer to another question, planted in a thread.
STRAY_ID = "stray"
_CLEAR_UPVOTES = 2


class Targets(NamedTuple):
    """For each reply. `popularity` orders the replies of one thread, and means nothing across threads."""

    good: NDArray[np.float32]
    aside: NDArray[np.float32]
    popularity: NDArray[np.float32]


def targets_of(item: LabelledThread) -> Targets:
    rows = [_targets(item, post) for post in item.thread.replies]
    return Targets(*np.array(rows, np.float32).reshape(-1, 3).T)


def _targets(item: LabelledThread, post: Post) -> tuple[float, float, float]:
    role = item.roles.get(post.id)
    by_asker = post.author is not None and post.author == item.thread.question.author
    good = aside = popularity = math.nan
    if post.id == STRAY_ID:
        return 0.0, aside, popularity
    if item.outcome and post.id in item.outcome.types and not item.good:
        is_best, aside = post.id in item.outcome.best, float(item.outcome.types[post.id] != "answer")
        return (0.0, aside, math.nan) if aside else (1.0 if is_best else 0.7, aside, float(is_best))
    if post.id in item.good:
        good = item.good[post.id]
        # Most rejected replies are talk, not failed answers. The shares are those of the labelled roles.
        aside = 0.0 if good == 1 else 0.95 if by_asker else 0.35 if good else 0.88
    elif post.score is not None and item.site not in FORUMS:
        popularity, aside = post.score + 0.5 * bool(post.accepted), 0.0
        if post.accepted or post.score >= _CLEAR_UPVOTES:
            good = 1.0
        elif post.score < 0:
            good = 0.4
    elif item.accepted():
        popularity = float(bool(post.accepted))
        # Askers often mark their own thanks as the solution.
        if post.accepted and not by_asker:
            good, aside = 1.0, 0.0
    if role and item.good.get(post.id) != 1:
        aside = float(role not in ANSWERING_ROLES)
        if post.id not in item.good:
            good = 0.0 if aside else 1.0 if post.accepted else 0.8
    if item.outcome and post.id in item.outcome.types:
        aside = float(item.outcome.types[post.id] != "answer")
    return good, aside, popularity


def best_of(item: LabelledThread) -> list[str]:
    """The replies to read first, by the best evidence that the site has."""
    if item.outcome:
        return item.outcome.best
    if item.good:
        return [post_id for post_id, good in item.good.items() if good == 1]
    if item.site in FORUMS:
        targets = zip(item.thread.replies, targets_of(item).good, strict=True)
        return [post.id for post, good in targets if post.accepted and good == 1]
    return list(filter(None, [item.top_voted()]))


def written_replies() -> Iterator[LabelledThread]:
    """Model-written replies, which supply what the corpora lack: answers that are short and right."""
    for number, (role, by_asker, question, reply) in enumerate(read_examples("model-written-replies")):
        answer = Post("a", text=reply, author="asker" if by_asker == "1" else "helper")
        thread = Thread(Post(f"q{number}", text=question, author="asker"), [answer])
        yield LabelledThread(WRITTEN, thread, {"a": float(role in ANSWERING_ROLES)}, roles={"a": role})
