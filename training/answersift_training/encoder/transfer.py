"""Chooses the texts on which the students imitate the teacher. Most have no label."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from answersift.formats.thread import Post
from answersift.inference.manifest import Role
from answersift.text.parse import source_of
from answersift.text.segments import Segment, segments_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread, read_examples
from answersift_training.corpora.outcomes import STUDENT_THREADS, written_threads
from answersift_training.corpora.sentences import read_key_sentences
from answersift_training.corpora.spam import LonePost, foreign_posts, student_posts
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.encoder import examples
from answersift_training.encoder.curriculum import is_latin, lone_posts, real_answers
from answersift_training.encoder.examples import Example
from answersift_training.folds import SENTENCE_FOLDS, teaches_students
from answersift_training.quality.targets import written_replies
from answersift_training.spam.planting import teaching_posts

_THREADS_A_SITE = {"monday": 3_000, FAMOUS: 900}
_MOST_REPLIES = 12
_COMMENTED_ANSWERS, _NOTED_ANSWERS = 5_000, 1_500
_PLAIN_SENTENCE_SHARE, _ASKING_SENTENCE_SHARE = 0.03, 0.6
_REVISED_SHARE, _SHORT_POST = 0.12, 500
_SEMEVAL_TIMES, _OUTCOME_TIMES = 3, 2


class Imitation(NamedTuple):
    """The student reads `shown` and must give what the teacher gives for `original`, under `question`."""

    shown: Example
    original: Example
    question: Example | None = None


def english_imitations(corpora: Corpora, seed: int) -> list[Imitation]:
    chooser = random.Random(seed)
    by_site: dict[str, list[LabelledThread]] = {}
    written = [item for item in written_threads() if item.language == "en"]
    for item in filter(teaches_students, (*corpora.semeval_train, *corpora.sites_train, *written)):
        by_site.setdefault(item.site, []).append(item)
    imitations: list[Imitation] = []
    singles: list[Example] = []
    for site, items in by_site.items():
        items = sorted(chooser.sample(items, len(items)), key=lambda item: item.outcome is None)
        for item in items[: _THREADS_A_SITE.get(site)]:
            item = item.with_replies(item.thread.replies[: _MOST_REPLIES // (2 if site == FAMOUS else 1)])
            thread = examples.thread_example(item)
            times = (
                _SEMEVAL_TIMES
                if site == "semeval" or item in written
                else _OUTCOME_TIMES
                if item.reports
                else 1
            )
            imitations += [Imitation(e, e, thread.question) for e in thread.replies] * times
            singles += [thread.question] * times + list(examples.honest_lures(item.thread))
            singles += _sentences_in([thread.question, *thread.replies], chooser)
    for item in written_replies():
        thread = examples.thread_example(item)
        singles += [thread.question, *thread.replies]
    singles += _comments(by_site[FAMOUS] + by_site["stackoverflow"], chooser)
    singles += examples.noted_answers(real_answers(corpora, chooser)[:_NOTED_ANSWERS], chooser)
    # Each round dresses the posts anew.
    for post in filter(
        is_latin, lone_posts(corpora, "encoder", chooser) + lone_posts(corpora, "encoder", chooser)
    ):
        singles += list(examples.spam_examples(post)) * (2 if post.question else 1)
    singles += examples.key_sentence_examples(read_key_sentences(corpora.folder))
    real, model_written = examples.training_sentences(corpora.folder)
    del real[::SENTENCE_FOLDS]
    singles += map(
        examples.sentence_example,
        (real + model_written + examples.wants_sentences(corpora.folder, chooser)) * 2,
    )
    return imitations + [Imitation(single, single) for single in singles]


def _sentences_in(posts: Sequence[Example], chooser: random.Random) -> Iterator[Example]:
    for post in posts:
        for _, _, sentence in post.segments[:12]:
            if sentence and chooser.random() < (
                _ASKING_SENTENCE_SHARE if "?" in sentence.plain else _PLAIN_SENTENCE_SHARE
            ):
                yield Example([Segment("prose", sentence.plain)], "sentence")


def _comments(items: Sequence[LabelledThread], chooser: random.Random) -> Iterator[Example]:
    answers = [(item, post) for item in items for post in item.thread.replies if post.comments]
    chooser.shuffle(answers)
    answers.sort(key=lambda pair: pair[1].id not in pair[0].samples)
    for item, post in answers[:_COMMENTED_ANSWERS]:
        for example in list(examples.comment_examples(item, [post]))[:8]:
            yield from [example] * (3 if example.marks else 1)


def translated_imitations() -> list[Imitation]:
    """Model-written posts in seven languages, each of which must read as its English form does."""
    imitations = []
    for role, *texts in read_examples("model-written-parallel"):
        english, *others = (_example_of(text, role) for text in texts)  # type: ignore[arg-type]
        imitations += [Imitation(other, english) for other in others]
    return imitations


def _example_of(text: str, role: Role) -> Example:
    segments = (
        [Segment("prose", text)]
        if role == "sentence"
        else segments_of(examples.documents_of([Post("", text=text)])[0])
    )
    return Example(segments, role)


def direct_examples(seed: int) -> list[Example]:
    """Labelled English posts of kinds that real threads seldom hold."""
    posts = teaching_posts(
        [post for post in student_posts() if post.split == "encoder"], [], random.Random(seed)
    )
    threads = filter(teaches_students, written_threads(STUDENT_THREADS))
    return [
        *(example for post in posts for example in examples.spam_examples(post)),
        *(reply for item in threads for reply in examples.thread_example(item).replies),
    ]


def second_pass(
    corpora: Corpora, first: Sequence[Imitation], seed: int
) -> tuple[list[Imitation], list[Example]]:
    """More of what three layers learn slowest: ranking everyday answers, and that a link alone is no spam."""
    chooser = random.Random(seed)
    imitations = chooser.sample(first, round(_REVISED_SHARE * len(first)))
    for item in filter(teaches_students, corpora.semeval_train):
        thread = examples.thread_example(item.with_replies(item.thread.replies[:_MOST_REPLIES]))
        own = [Imitation(reply, reply, thread.question) for reply in thread.replies]
        imitations += [Imitation(thread.question, thread.question), *own] * 2
    linked = [
        LonePost(item.site, source, False)
        for item in filter(teaches_students, (*corpora.semeval_train, *corpora.sites_train))
        for source in map(source_of, item.thread.replies[:_MOST_REPLIES])
        if item.site not in ("monday", FAMOUS)
        and "http" in source.content
        and len(source.content) < _SHORT_POST
    ]
    spam = [post for post in lone_posts(corpora, "encoder", chooser) if is_latin(post)]
    posts = [*linked, *(post for post in spam if post.kind or chooser.random() < _REVISED_SHARE)]
    return imitations, [
        example for post in posts for example in examples.spam_examples(post)
    ] + direct_examples(seed) * 2


def foreign_examples(corpora: Corpora, seed: int) -> list[Example]:
    """Labelled posts that the teacher cannot read."""
    chooser = random.Random(seed)
    real = [post for post in lone_posts(corpora, "encoder", chooser) if not is_latin(post)]
    written = teaching_posts([post for post in foreign_posts() if post.split == "encoder"], [], chooser)
    labelled = [example for post in real + written * 3 for example in examples.spam_examples(post)]
    for item in filter(teaches_students, written_threads()):
        if item.language != "en":
            labelled += examples.thread_example(item).replies * 3
    return labelled + direct_examples(seed)
