"""Turns a labelled thread into its sequences, the thread model's inputs, and the labels of both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from answersift.features.content import surface_of
from answersift.features.lure import lure_of
from answersift.features.place import MOST_REPLIES
from answersift.features.post import Encoded
from answersift.features.reaction import addressees_of
from answersift.features.reader import NO_OUTPUT
from answersift.features.social import conversation_of
from answersift.features.thread import shallow_views
from answersift.features.thread_inputs import CANDIDATES, Layout, ThreadInputs
from answersift.formats.thread import Post
from answersift.inference.columns import side_by_side
from answersift.inference.heads import KINDS, STATUSES, TYPE_HEADS
from answersift.text.dates import posting_times
from answersift.text.parse import parse, source_of
from answersift.text.quotes import outline_of, quote_sources, with_excerpts
from answersift.text.segments import Segment, own_sentences, segments_of
from answersift.text.words import topic_words, words_of
from answersift_training.corpora.catalogue import FORUMS
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.outcomes import (
    fingerprint,
    labelled_key_sentences,
    labelled_repeats,
    say_the_same,
)
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.encoder.examples import ANSWERS, HONEST, Example, add_reports, head_of
from answersift_training.encoder.samples import Arrays
from answersift_training.quality.targets import ANSWERING_ROLES, STRAY_ID, best_of, targets_of

_DOES_NOT_ANSWER = {name: 1.0 for name in TYPE_HEADS if name != "type_answer"}
# In famous threads, only the earliest answers had a like chance of votes.
_FAIRLY_VOTED = 6
_LOGITS_A_VOTE = 2.2


class ThreadSample(NamedTuple):
    key: str
    examples: list[Example]
    inputs: ThreadInputs
    labels: Arrays


def thread_sample(item: LabelledThread) -> ThreadSample:
    item = item.with_replies(item.thread.replies[:MOST_REPLIES])
    thread = item.thread
    parsed = [parse(source_of(post)) for post in thread.posts]
    quotes = quote_sources(list(map(outline_of, parsed)))
    documents = list(map(with_excerpts, parsed, quotes))
    segments = list(map(segments_of, documents))
    surfaces = [
        surface_of(each, len(own_sentences(own))) for each, own in zip(documents, segments, strict=True)
    ]
    conversation = conversation_of(thread, posting_times(thread.posts)[0])
    views = side_by_side(*shallow_views(topic_words(words_of(thread.title or "")), surfaces, conversation))
    addressees = addressees_of(
        thread, conversation, [Encoded(own, NO_OUTPUT) for own in segments[1:]], quotes[1:]
    )
    layout = Layout(thread, conversation, addressees, [surface.topic for surface in surfaces])
    inputs = layout.inputs(views, range(len(thread.replies)))
    asks = {"asks": float(item.outcome.status is not None)} if item.outcome else {}
    examples = [Example([Segment("prose", thread.title or ""), *segments[0]], "question", asks)]
    examples += (
        _reply(item, *own) for own in zip(thread.replies, segments[1:], conversation.by_asker, strict=True)
    )
    for example, post, document, own in zip(examples, thread.posts, documents, segments, strict=True):
        example.author, example.lure = post.author or "", lure_of(document, own).text
        example.is_english = item.language == "en"
    return ThreadSample(item.key, examples, inputs, _ranking_labels(item) | _outcome_labels(item, inputs))


def _reply(item: LabelledThread, post: Post, segments: list[Segment], by_asker: bool) -> Example:
    example = Example(segments, "asker" if by_asker else "reply", _types_of(item, post) | HONEST)
    if (item.outcome and post.id != STRAY_ID) or post.id in item.samples:
        add_reports(example, [report for report in item.reports if report.by == post.id])
    if keys := labelled_key_sentences().get((item.key, post.id)):
        example.marks |= {
            (index, "key"): float(fingerprint(segment.sentence.text) in keys)
            for index, segment in enumerate(segments)
            if segment.sentence
        }
    return example


def _types_of(item: LabelledThread, post: Post) -> dict[str, float]:
    if item.outcome and post.id in item.outcome.types:
        return {f"type_{item.outcome.types[post.id]}": 1.0}
    if role := item.roles.get(post.id):
        return ANSWERS if role in ANSWERING_ROLES else _DOES_NOT_ANSWER
    is_voted_answer = post.score is not None and item.site not in FORUMS
    return ANSWERS if item.good.get(post.id) == 1 or is_voted_answer else {}


def _ranking_labels(item: LabelledThread) -> Arrays:
    ids, (good, aside, popularity) = [post.id for post in item.thread.replies], targets_of(item)
    popularity[:] = _LOGITS_A_VOTE * np.arcsinh(popularity)
    if item.site == FAMOUS:
        popularity[_FAIRLY_VOTED:] = np.nan
    is_best = np.isin(ids, best_of(item))
    columns = {
        "good": good,
        "aside": aside,
        "popularity": popularity,
        "best": np.where(is_best.any(), is_best, np.nan),
    }
    repeats = np.full((len(ids) + 1, MOST_REPLIES + 1), np.nan)
    if (groups := labelled_repeats().get(item.key)) is not None:
        for later, earlier in zip(*np.tril_indices(len(ids), -1), strict=True):
            repeats[later + 1, earlier + 1] = say_the_same(groups, ids[later], ids[earlier])
    return {name: np.append(np.nan, values) for name, values in columns.items()} | {"repeats": repeats}


def _outcome_labels(item: LabelledThread, inputs: ThreadInputs) -> Arrays:
    ids: Sequence[str | None] = [post.id for post in item.thread.posts]
    says, status = np.full((len(ids), len(KINDS)), np.nan), np.full((len(ids), len(STATUSES)), np.nan)
    about = np.zeros((len(ids), CANDIDATES + 1, len(KINDS)))
    if item.outcome:
        says[1:], status[0] = 0, np.equal(STATUSES, item.outcome.status or "none")
        for report in item.reports:
            if report.by in ids[1:] and head_of(report) != "superseded":
                row, kind = ids.index(report.by), KINDS.index(report.kind)
                options = [ids[each] for each in inputs.candidates[row] if each >= 0]
                says[row, kind] = 1
                about[row, options.index(report.about) if report.about in options else -1, kind] = 1
    elif item.site not in FORUMS and (item.site != "semeval" or 1 in item.good.values()):
        # Where there is an answer and the asker stays away, the thread is answered.
        asker = item.thread.question.author
        if item.good.get("a") != 0 and asker and all(post.author != asker for post in item.thread.replies):
            status[0] = np.equal(STATUSES, "answered")
    totals = about.sum(1, keepdims=True)
    return {"says": says, "about": about / np.where(totals, totals, np.nan), "status": status}
