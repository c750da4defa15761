"""Chooses what the teacher learns from, and how often."""

import random
from collections.abc import Sequence

import numpy as np

from answersift.formats.thread import Post
from answersift.text.parse import parse
from answersift_training.corpora.catalogue import FORUMS, Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.outcomes import written_threads
from answersift_training.corpora.sentences import read_key_sentences
from answersift_training.corpora.spam import LonePost, Split, read_spam_sources, written_posts
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.encoder import examples
from answersift_training.encoder.examples import Example, ThreadExample
from answersift_training.folds import SENTENCE_FOLDS, teaches_students, teaches_teacher
from answersift_training.quality.targets import targets_of, written_replies
from answersift_training.spam.planting import teaching_posts

_MOST_VOTED_REPLIES, _MOST_REPLIES = 5, 20
_FAMOUS_THREADS, _NOTED_ANSWERS, _LURE_THREADS = 250, 700, 3_000
_NAMELESS_SHARE = 0.06
# The share of labelled threads that is seen a second time.
_SEMEVAL_AGAIN = 0.5


def lone_posts(corpora: Corpora, split: Split, chooser: random.Random) -> list[LonePost]:
    posts = [post for post in (*read_spam_sources(corpora.folder), *written_posts()) if post.split == split]
    return teaching_posts(posts, real_answers(corpora, chooser), chooser)


def real_answers(corpora: Corpora, chooser: random.Random) -> list[Post]:
    items = [item for item in corpora.sites_train if teaches_students(item)]
    answers = [
        p for i in items for p in i.thread.replies if p.accepted or (i.outcome and p.id in i.outcome.best)
    ]
    return chooser.sample(answers, len(answers))


def is_latin(post: LonePost) -> bool:
    words = parse(post.source).words
    return sum(word[0] < "\u0250" for word in words) >= 0.5 * len(words)


def teacher_examples(corpora: Corpora, seed: int) -> tuple[list[ThreadExample], list[Example]]:
    chooser = random.Random(seed)
    sites = list(filter(teaches_teacher, corpora.sites_train))
    return _threads(corpora, sites, chooser), _singles(corpora, sites, chooser)


def _threads(
    corpora: Corpora, sites: Sequence[LabelledThread], chooser: random.Random
) -> list[ThreadExample]:
    # The earliest answers had a like chance of votes.
    voted = [i.with_replies(i.thread.replies[:_MOST_VOTED_REPLIES]) for i in sites if i.site not in FORUMS]
    voted = [item for item in voted if np.ptp(np.nan_to_num(targets_of(item).standing)) >= 1]
    famous = [item for item in voted if item.site == FAMOUS]
    labelled = [item for item in sites if item.outcome]
    written = [item for item in written_threads() if item.language == "en" and teaches_teacher(item)]
    semeval = [item.with_replies(item.thread.replies[:_MOST_REPLIES]) for item in corpora.semeval_train]
    items = [
        *labelled,
        *(item for item in labelled if any(report.kind != "worked" for report in item.reports)),
        *semeval,
        *chooser.sample(semeval, round(_SEMEVAL_AGAIN * len(semeval))),
        *(item for item in voted if item.site != FAMOUS),
        *chooser.sample(famous, min(_FAMOUS_THREADS, len(famous))),
        *written * 3,
        *written_replies(),
    ]
    return [examples.thread_example(item, named=chooser.random() > _NAMELESS_SHARE) for item in items]


def _singles(corpora: Corpora, sites: Sequence[LabelledThread], chooser: random.Random) -> list[Example]:
    singles: list[Example] = []
    for item in sites:
        if read := [post for post in item.thread.replies if post.id in item.samples]:
            comments = list(examples.comment_examples(item, read))
            singles += comments + [comment for comment in comments if comment.marks]
            answers = examples.thread_example(item.with_replies(read)).replies
            singles += [each for each in answers for _ in range(3 if each.marks else chooser.random() < 0.25)]
    singles += examples.noted_answers(real_answers(corpora, chooser)[:_NOTED_ANSWERS], chooser)
    for post in filter(is_latin, lone_posts(corpora, "encoder", chooser)):
        singles += list(examples.spam_examples(post)) * (3 if post.question else 1)
    hosts = [
        item for item in (*sites, *corpora.semeval_train) if teaches_students(item) and item.site != FAMOUS
    ]
    for item in chooser.sample(hosts, min(_LURE_THREADS, len(hosts))):
        singles += examples.honest_lures(item.thread)
    singles += list(examples.key_sentence_examples(read_key_sentences(corpora.folder))) * 2
    real, written = examples.training_sentences(corpora.folder)
    del real[::SENTENCE_FOLDS]
    rows = (real + written) * 3 + examples.wants_sentences(corpora.folder, chooser) * 2
    return singles + list(map(examples.sentence_example, rows))
