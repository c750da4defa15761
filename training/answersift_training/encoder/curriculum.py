"""Chooses what the networks learn from, and how often a pass shows it to each."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

import msgspec
import numpy as np

from answersift.formats.thread import Post
from answersift.text.segments import Segment
from answersift_training.corpora.catalogue import FORUMS, Corpora
from answersift_training.corpora.labelled import WRITTEN, LabelledThread
from answersift_training.corpora.outcomes import labelled_key_sentences, labelled_repeats, written_threads
from answersift_training.corpora.sentences import read_key_sentences
from answersift_training.corpora.spam import LonePost, Split, foreign_posts, read_spam_sources, written_posts
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.encoder import examples
from answersift_training.encoder.examples import Example
from answersift_training.encoder.threads import ThreadSample, thread_sample
from answersift_training.folds import (
    SENTENCE_FOLDS,
    summary_teaches_students,
    teaches_students,
    teaches_teacher,
)
from answersift_training.progress import progress
from answersift_training.quality.targets import STRAY_ID, targets_of, written_replies
from answersift_training.spam.planting import dropped_links, teaching_posts

_NAMELESS_SHARE, _UNDATED_SHARE, _STRAY_SHARE = 0.07, 0.2, 0.06
_NOTED_ANSWERS, _MOST_COMMENTS = 2_000, 14
_PLAIN_SENTENCE_SHARE, _ASKING_SENTENCE_SHARE = 0.07, 0.7
# Everyday subjects are scarce beside software.
_STUDENT_TIMES = {"semeval": 3.0, WRITTEN: 3.0, "beer": 2.5, "cardano": 1.5, FAMOUS: 0.8, "monday": 0.6}
# The assistant is large enough to learn labels by heart, and SemEval's are the noisiest.
_SAFE_TIMES = 1.2
_ASSISTANT_TIMES = dict.fromkeys(("beer", "cardano", "docusign", "monday", "urho3d"), _SAFE_TIMES) | {
    "semeval": 0.7
}


class Times(NamedTuple):
    teacher: float
    assistant: float
    english: float
    multilingual: float


class Sample(NamedTuple):
    examples: list[Example]
    times: Times
    thread: ThreadSample | None = None


def lone_posts(corpora: Corpora, split: Split, chooser: random.Random) -> list[LonePost]:
    posts = [post for post in (*read_spam_sources(corpora.folder), *written_posts()) if post.split == split]
    return teaching_posts(posts, real_answers(corpora, chooser), chooser)


def real_answers(corpora: Corpora, chooser: random.Random) -> list[Post]:
    items = [item for item in corpora.sites_train if teaches_students(item)]
    answers = [
        p for i in items for p in i.thread.replies if p.accepted or (i.outcome and p.id in i.outcome.best)
    ]
    return chooser.sample(answers, len(answers))


def curriculum(corpora: Corpora, seed: int) -> list[Sample]:
    """Threads come first, site by site."""
    chooser = random.Random(seed)
    real = [item for item in corpora.train if item.thread.replies]
    items = sorted((*real, *written_threads(), *written_replies()), key=lambda item: item.site)
    threads = list(_threads(items, chooser))
    taught = [each for sample in threads if sample.times.english for each in sample.examples]
    return [
        *threads,
        *_comments(corpora.sites_train),
        *_answers(corpora, chooser),
        *_spam(corpora, taught, chooser),
        *_sentences(corpora, taught, chooser),
        *(Sample([each], Times(0, 0.3, 0.3, 10)) for each in examples.translated_examples()),
    ]


def _times(teacher: float, students: float, most_for_assistant: float = inf) -> Times:
    return Times(teacher, min(students, most_for_assistant), students, students)


def _foreign(times: float) -> Times:
    return Times(0, 0, 0, times)


def _threads(items: Sequence[LabelledThread], chooser: random.Random) -> Iterator[Sample]:
    keyed = {thread for thread, _ in labelled_key_sentences()} | labelled_repeats().keys()
    for number, item in enumerate(progress(items, "Reading the threads")):
        teacher = _teacher_times(item, item.key in keyed)
        students = _STUDENT_TIMES.get(item.site, 1.0) * (1.5 if item.outcome else 1) * teaches_students(item)
        if teacher or students:
            times = _times(teacher * teaches_teacher(item), students, _ASSISTANT_TIMES.get(item.site, inf))
            sample = thread_sample(_varied(item, items[number - 1], chooser))
            yield Sample(sample.examples, times if item.language == "en" else _foreign(3 * students), sample)


def _teacher_times(item: LabelledThread, has_summaries: bool) -> float:
    if item.outcome or item.good:
        return 1.0 + 0.4 * (item.site == "semeval" or any(each.kind != "worked" for each in item.reports))
    if has_summaries:
        return 1.0
    if item.site in FORUMS:
        return 0.7 * bool(item.accepted())
    has_order = np.ptp(np.nan_to_num(targets_of(item).popularity)) > 0
    return (0.25 if item.site == FAMOUS else 1.0) * has_order


def _varied(item: LabelledThread, other: LabelledThread, chooser: random.Random) -> LabelledThread:
    """Some lose their dates or names, as pastes do, and some gain an answer to another question."""
    replies = list(item.thread.replies)
    strays = [p for p, good in zip(other.thread.replies, targets_of(other).good, strict=True) if good == 1]
    if strays and chooser.random() < _STRAY_SHARE:
        place, stray = chooser.randint(0, len(replies)), chooser.choice(strays)
        replies.insert(
            place, Post(STRAY_ID, stray.html, stray.text, STRAY_ID, replies[max(place - 1, 0)].created)
        )
    chance = chooser.random()
    lost = ["author"] * (chance < _NAMELESS_SHARE) + ["created", "parent_id"] * (chance < _UNDATED_SHARE)
    question, *replies = (
        msgspec.structs.replace(p, **dict.fromkeys(lost)) for p in (item.thread.question, *replies)
    )
    return replace(item, thread=msgspec.structs.replace(item.thread, question=question, answers=replies))


def _comments(items: Sequence[LabelledThread]) -> Iterator[Sample]:
    for item in progress(
        [item for item in items if item.site.startswith("stackoverflow")], "Reading the comments"
    ):
        for post in item.thread.replies:
            is_labelled = post.id in item.samples
            times = _times(
                1.2 * (is_labelled and teaches_teacher(item)),
                (0.8 + is_labelled) * teaches_students(item),
                _SAFE_TIMES,
            )
            if is_labelled or (post.comments and times.english):
                yield Sample(examples.commented_answer(item, post)[: 1 + _MOST_COMMENTS], times)


def _answers(corpora: Corpora, chooser: random.Random) -> Iterator[Sample]:
    for each in examples.noted_answers(real_answers(corpora, chooser)[:_NOTED_ANSWERS], chooser):
        yield Sample([each], _times(0.3, 1))
    for answer in read_key_sentences(corpora.folder):
        yield Sample([examples.key_sentence_example(answer)], _times(1, summary_teaches_students(answer)))


def _spam(corpora: Corpora, taught: Sequence[Example], chooser: random.Random) -> Iterator[Sample]:
    hosts = [item for item in corpora.train if teaches_students(item)]
    adverts = [post for post in written_posts() if post.split == "encoder"]
    # Each round dresses the posts anew.
    posts = [post for _ in range(2) for post in lone_posts(corpora, "encoder", chooser)]
    for post in progress(posts + dropped_links(hosts, adverts, chooser), "Reading the spam"):
        times = _times(0.5, 1.5) if post.kind else _times(0.15, 0.6)
        for each in examples.spam_examples(post):
            yield Sample([each], times if each.is_english else _foreign(2))
    for post in teaching_posts([post for post in foreign_posts() if post.split == "encoder"], [], chooser):
        yield from (
            Sample([replace(each, is_english=False)], _foreign(5)) for each in examples.spam_examples(post)
        )
    for each in taught:
        if each.lure and each.role != "question":
            yield Sample(
                [examples.honest_lure(each.lure)], _times(0.15, 1) if each.is_english else _foreign(2)
            )


def _sentences(corpora: Corpora, taught: Sequence[Example], chooser: random.Random) -> Iterator[Sample]:
    real, written = examples.training_sentences(corpora)
    del real[::SENTENCE_FOLDS]
    for row in real + written + examples.wants_sentences(corpora.folder, chooser):
        yield Sample([examples.sentence_example(row)], _times(1.5, 2))
    for post in taught:
        for _, text, sentence in post.segments[:12] if post.is_english else ():
            share = (
                _ASKING_SENTENCE_SHARE
                if "?" in text
                else _PLAIN_SENTENCE_SHARE * (1 + (post.role != "reply"))
            )
            if sentence and chooser.random() < share:
                yield Sample([Example([Segment("prose", sentence.plain)], "sentence")], _times(0, 0.7))
