"""Fits the choice of an answer's gist, and the model of which answers say the same."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from answersift.features.reader import PostReader
from answersift.formats.thread import Post, Thread
from answersift.inference.columns import Columns
from answersift.judges.answers.gist import GIST_NAMES, gist_candidates
from answersift.judges.answers.judge import likely_answers
from answersift.judges.answers.repeats import repeat_candidates
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.outcomes import (
    fingerprint,
    labelled_key_sentences,
    labelled_repeats,
    say_the_same,
)
from answersift_training.corpora.sentences import SummarisedAnswer, read_key_sentences
from answersift_training.draft import Draft
from answersift_training.estimators import Part, fit_model, linear, precise_threshold
from answersift_training.folds import summary_teaches_students
from answersift_training.observation import later_threads, observe, observe_each

_REPEATS_PRECISION = 0.9


def summarised_thread(answer: SummarisedAnswer) -> Thread:
    return Thread(
        Post("q", text=answer.question), [Post("a", text="\n\n".join(answer.sentences))], title=answer.title
    )


def is_key(text: str, answer: SummarisedAnswer) -> bool:
    """The corpus splits its sentences in its own way."""
    own, keys = " ".join(text.split()), (" ".join(answer.sentences[index].split()) for index in answer.key)
    return bool(own) and any(own in key or key in own for key in keys)


def train_gist(corpora: Corpora, reader: PostReader, draft: Draft) -> None:
    parts = []

    def add(key: str, thread: Thread, is_right: Callable[[str], bool]) -> None:
        features = observe(reader, thread)
        reply = features.replies[0]
        places, rows = gist_candidates(reply, features.title.surface.topic, features.question.surface.topic)
        if len(places) > 1:
            labels = [is_right(reply.segments[place].quotable) for place in places]
            parts.append(Part(key, Columns(GIST_NAMES, np.array(rows, np.float32)), labels))

    for answer in read_key_sentences(corpora.folder):
        if answer.key and not summary_teaches_students(answer):
            add(str(answer.thread), summarised_thread(answer), partial(is_key, answer=answer))
    for item in later_threads(corpora):
        for post in item.thread.replies:
            if keys := labelled_key_sentences().get((item.key, post.id)):
                add(item.key, item.with_replies([post]).blind(), partial(_is_among, keys))
    fit_model(draft, "gist", linear(0.1), parts)


def _is_among(keys: Sequence[tuple[int, int]], text: str) -> bool:
    return fingerprint(text) in keys


def train_repeats(corpora: Corpora, reader: PostReader, draft: Draft) -> None:
    groups, parts, laters = labelled_repeats(), [], []
    items = [item for item in later_threads(corpora) if item.key in groups]
    for each in observe_each(reader, items, "repeated answers"):
        answers = likely_answers(each.features, each.scores)
        if len(answers) > 1:
            pairs, columns = repeat_candidates(each.features, answers, each.scores.approaches)
            ids = [post.id for post in each.item.thread.replies]
            parts.append(
                Part(
                    each.item.key,
                    columns,
                    [say_the_same(groups[each.item.key], ids[a], ids[b]) for a, b in pairs],
                )
            )
            laters.append([later for later, _ in pairs])
    likeliest = {}
    for part, own, chances in zip(
        parts, laters, fit_model(draft, "repeats", linear(0.3), parts), strict=True
    ):
        for chance, later, label in sorted(zip(chances, own, np.asarray(part.labels), strict=True)):
            likeliest[part.key, later] = (label, chance)
    draft.manifest.thresholds["repeats"] = precise_threshold(likeliest.values(), _REPEATS_PRECISION)
