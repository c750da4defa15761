"""Chooses and orders the threads on which the post encoder is fine-tuned."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from answersift.inference.digest import question_tokens, reply_tokens
from answersift.text.parse import parse, source_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.quality.targets import Targets, targets_of, written_replies

_THREADS_A_GROUP = 2
_GROUPS_A_STEP = 3
_WARM_UP_THREADS = 300
_MOST_VOTED_REPLIES = 6
_MOST_REPLIES = 40


@dataclass(frozen=True)
class Lesson:
    """`tokens` holds the question, then the replies. `whole` is False where replies were left out."""

    key: str
    site: str
    tokens: list[list[int]]
    by_asker: list[bool]
    targets: Targets
    whole: bool


# Threads of one site, whose replies serve as each other's off-topic examples.
Group = list[Lesson]


def lesson_of(item: LabelledThread, tokenizer: Tokenizer) -> Lesson:
    limit = _MOST_REPLIES if item.good or item.roles else _MOST_VOTED_REPLIES
    # The earliest answers had a like chance of votes.
    kept = item.with_replies(item.thread.replies[:limit])
    thread = kept.thread
    tokens = [question_tokens(tokenizer, thread.title or "", parse(source_of(thread.question)))]
    tokens += [reply_tokens(tokenizer, parse(source_of(post))) for post in thread.replies]
    by_asker = [post.author is not None and post.author == thread.question.author for post in thread.replies]
    return Lesson(item.key, item.site, tokens, by_asker, targets_of(kept), len(item.thread.replies) <= limit)


def plan_steps(corpora: Corpora, tokenizer: Tokenizer, seed: int) -> list[list[Group]]:
    """One pass. Famous threads come first: they teach the heads before any outputs are worth keeping."""
    shuffler = random.Random(seed)
    famous = [item for item in corpora.sites_train if item.site == FAMOUS]
    others = [item for item in corpora.sites_train if item.site != FAMOUS and _teaches(item)]
    main = _groups(
        [*corpora.semeval_train, *others, *written_replies(), *written_replies()], tokenizer, shuffler
    )
    warm_up = _groups(shuffler.sample(famous, _WARM_UP_THREADS), tokenizer, shuffler)
    opening = warm_up + main[: len(warm_up)]
    shuffler.shuffle(opening)
    groups = opening + main[len(warm_up) :]
    return [groups[start : start + _GROUPS_A_STEP] for start in range(0, len(groups), _GROUPS_A_STEP)]


def _teaches(item: LabelledThread) -> bool:
    standing = targets_of(item).standing[:_MOST_VOTED_REPLIES]
    return bool(item.roles) or bool(np.ptp(np.nan_to_num(standing)) >= 1)


def _groups(items: Sequence[LabelledThread], tokenizer: Tokenizer, shuffler: random.Random) -> list[Group]:
    by_site: dict[str, list[Lesson]] = {}
    for item in shuffler.sample(items, len(items)):
        by_site.setdefault(item.site, []).append(lesson_of(item, tokenizer))
    groups = [
        lessons[start : start + _THREADS_A_GROUP]
        for lessons in by_site.values()
        for start in range(0, len(lessons), _THREADS_A_GROUP)
    ]
    shuffler.shuffle(groups)
    return groups
