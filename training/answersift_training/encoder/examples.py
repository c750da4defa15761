"""Turns labelled posts and sentences into the sequences that an encoder learns from."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from answersift.features.lure import lure_of
from answersift.formats.thread import Post, Thread
from answersift.inference.heads import DANGER_HEADS, FORM_HEADS, REPORT_HEADS, TYPE_HEADS, WANTS, WANTS_HEADS
from answersift.inference.manifest import Role
from answersift.text.document import Document
from answersift.text.parse import Source, parse, source_of
from answersift.text.quotes import outline_of, quote_sources, with_excerpts
from answersift.text.segments import Segment, segments_of, sentences_of
from answersift_training.corpora import sentences
from answersift_training.corpora.catalogue import FORUMS
from answersift_training.corpora.labelled import LabelledThread, Report, read_examples
from answersift_training.corpora.outcomes import segment_that_says
from answersift_training.corpora.sentences import LabelledSentence
from answersift_training.corpora.spam import LonePost
from answersift_training.quality.targets import ANSWERING_ROLES, Targets, targets_of

_HONEST = dict.fromkeys(("spam", *DANGER_HEADS), 0.0)
_ANSWERS = {"type_answer": 1.0}
_DOES_NOT_ANSWER = {name: 1.0 for name in TYPE_HEADS if name != "type_answer"}
_WITHDRAWN = 0.5
_EXAMPLES_A_KIND = 220


@dataclass(slots=True)
class Example:
    """Labels are keyed by head. Of heads that exclude each other, any that is listed is right.

    `reports` labels the post as a whole, and `marks` single segments, by their index.
    """

    segments: list[Segment]
    role: Role
    heads: Mapping[str, float] = field(default_factory=dict)
    reports: Mapping[str, float] = field(default_factory=dict)
    marks: Mapping[tuple[int, str], float] = field(default_factory=dict)
    weight: float = 1.0


class ThreadExample(NamedTuple):
    site: str
    question: Example
    replies: list[Example]
    targets: Targets


def documents_of(posts: Sequence[Post]) -> list[Document]:
    documents = [parse(source_of(post)) for post in posts]
    return list(map(with_excerpts, documents, quote_sources(list(map(outline_of, documents)))))


def document_of(source: Source) -> Document:
    """Of a post that stands alone."""
    post = Post("", html=source.content) if source.is_html else Post("", text=source.content)
    return documents_of([post])[0]


def thread_example(item: LabelledThread, *, named: bool = True) -> ThreadExample:
    """Without `named`, as on a page that shows no authors."""
    thread, targets = item.thread, targets_of(item)
    opening, *others = map(segments_of, documents_of(thread.posts))
    asks = {"asks": float(item.outcome.status is not None)} if item.outcome else {}
    question = Example([Segment("prose", thread.title or ""), *opening], "question", asks)
    replies = []
    for post, segments in zip(thread.replies, others, strict=True):
        by_asker = named and post.author is not None and post.author == thread.question.author
        types, weight = _types_of(item, post)
        example = Example(segments, "asker" if by_asker else "reply", {**types, **_HONEST}, weight=weight)
        if item.outcome or post.id in item.samples:
            _add_reports(example, [report for report in item.reports if report.by == post.id])
        replies.append(example)
    return ThreadExample(item.site, question, replies, targets)


def _types_of(item: LabelledThread, post: Post) -> tuple[Mapping[str, float], float]:
    if item.outcome and post.id in item.outcome.types:
        return {f"type_{item.outcome.types[post.id]}": 1.0}, 1.0
    if role := item.roles.get(post.id):
        return _ANSWERS if role in ANSWERING_ROLES else _DOES_NOT_ANSWER, 1.0
    if post.id in item.good:
        return {1: _ANSWERS, 0: _DOES_NOT_ANSWER}.get(item.good[post.id], {}), 0.5  # type: ignore[call-overload]
    return _ANSWERS if post.score is not None and item.site not in FORUMS else {}, 0.5


def head_of(report: Report) -> str:
    own = {"worked": "fixed", "outdated": "superseded"} if report.about in (report.by, None) else {}
    return own.get(report.kind, report.kind)


def _add_reports(example: Example, reports: Sequence[Report]) -> None:
    labels, marks = dict.fromkeys(REPORT_HEADS, 0.0), {}
    for report in reports:
        labels[head := head_of(report)] = 1.0 if report.stands else _WITHDRAWN
        if (index := segment_that_says(report.says, example.segments)) is not None:
            marks[index, head] = labels[head]
    example.reports, example.marks = labels, marks


def comment_examples(item: LabelledThread, answers: Sequence[Post]) -> Iterator[Example]:
    for answer in answers:
        for comment in answer.comments or []:
            own = comment.author is not None and comment.author == answer.author
            example = Example(segments_of(parse(source_of(comment))), "author" if own else "comment")
            if answer.id in item.samples:
                _add_reports(example, [report for report in item.reports if report.by == comment.id])
            yield example


def noted_answers(answers: Sequence[Post], chooser: random.Random) -> Iterator[Example]:
    """Real answers under or above a model-written edit note, since few real ones are labelled."""
    notes = read_examples("model-written-edit-notes")
    for answer in answers:
        label, note = chooser.choice(notes)
        segments = segments_of(documents_of([answer])[0])[: chooser.randint(1, 3)]
        place = chooser.choice((0, len(segments)))
        segments.insert(place, Segment(chooser.choice(("prose", "prose", "excerpt")), note))
        yield Example(
            segments, "reply", _ANSWERS, marks={(place, "superseded"): float(label == "superseded")}
        )


def spam_examples(post: LonePost) -> Iterator[Example]:
    """The post, and its lure where it has one."""
    document = document_of(post.source)
    segments = segments_of(document)
    heads = {**_HONEST, "spam": float(post.is_spam)}
    if post.danger:
        heads |= {f"danger_{post.danger}": 1.0, "spam": math.nan}
    elif post.is_spam and not post.question:
        heads = {"spam": 1.0}
    yield Example(segments, "reply", heads)
    if text := lure_of(document, segments).text:
        yield Example([Segment("prose", text)], "lure", heads)


def honest_lures(thread: Thread) -> Iterator[Example]:
    for document in documents_of(thread.posts)[1:]:
        if text := lure_of(document, segments_of(document)).text:
            yield Example([Segment("prose", text)], "lure", _HONEST)


def key_sentence_examples(answers: Sequence[sentences.SummarisedAnswer]) -> Iterator[Example]:
    for answer in answers:
        marks = {(index, "key"): float(index in answer.key) for index in range(len(answer.sentences))}
        yield Example([Segment("prose", text) for text in answer.sentences], "reply", marks=marks)


def plain(text: str) -> str:
    """A corpus sentence as the finder would see it in a post."""
    return " ".join(sentence.plain for sentence in sentences_of(parse(Source(text, False)))) or text


def training_sentences(folder: Path) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    """The forum sentences, and the model-written ones. What is not prose counts as a statement."""
    real = [
        row._replace(text=plain(row.text), label=row.label.replace("not-prose", "statement"))
        for row in sentences.read_forum_sentences(folder, "train")
    ]
    return real, [
        LabelledSentence(plain(text), label) for label, text in read_examples("model-written-sentences")
    ]


def sentence_example(row: LabelledSentence) -> Example:
    head = next(name for name in (*FORM_HEADS, *WANTS_HEADS) if name.partition("_")[2] == row.label)
    return Example([Segment("prose", row.text)], "sentence", {head: 1.0})


def wants_sentences(folder: Path, chooser: random.Random) -> list[LabelledSentence]:
    """The public sets are nearly all questions of fact, so each kind is capped."""
    rows = [LabelledSentence(text, wants) for _, wants, text in read_examples("model-written-categories")]
    rows += [LabelledSentence(text, wants) for wants, text in read_examples("model-written-wants")]
    for public in (sentences.read_nfcats(folder, "train"), sentences.read_trec(folder, "train")):
        chooser.shuffle(public)
        for wants in WANTS:
            rows += [row for row in public if row.label == wants][:_EXAMPLES_A_KIND]
    return rows
