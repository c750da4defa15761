"""Turns labelled posts and sentences into the sequences that an encoder learns from."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from answersift.features.lure import lure_of
from answersift.formats.thread import Comment, Post
from answersift.inference.heads import DANGER_HEADS, FORM_HEADS, REPORT_HEADS, WANTS, WANTS_HEADS
from answersift.inference.manifest import Role
from answersift.text.document import Document
from answersift.text.parse import Source, parse, source_of
from answersift.text.quotes import outline_of, quote_sources, with_excerpts
from answersift.text.segments import Segment, segments_of, sentences_of
from answersift_training.corpora import sentences
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread, Report, read_examples
from answersift_training.corpora.outcomes import segment_that_says
from answersift_training.corpora.sentences import LabelledSentence
from answersift_training.corpora.spam import LonePost

HONEST = dict.fromkeys(("spam", *DANGER_HEADS), 0.0)
ANSWERS = {"type_answer": 1.0}
_WITHDRAWN = 0.2
_EXAMPLES_A_KIND = 220


@dataclass(slots=True)
class Example:
    """Labels are keyed by head. Of heads that exclude each other, any that is listed is right.

    `reports` labels the post as a whole, and `marks` single segments, by their index.
    The multilingual student reads `translation`, where there is one.
    """

    segments: list[Segment]
    role: Role
    heads: Mapping[str, float] = field(default_factory=dict)
    reports: Mapping[str, float] = field(default_factory=dict)
    marks: dict[tuple[int, str], float] = field(default_factory=dict)
    author: str = ""
    lure: str = ""
    is_english: bool = True
    translation: list[Segment] | None = None


def document_of(source: Source) -> Document:
    """Of a post that stands alone."""
    return _alone(Post("", html=source.content) if source.is_html else Post("", text=source.content))


def _alone(post: Post) -> Document:
    document = parse(source_of(post))
    return with_excerpts(document, quote_sources([outline_of(document)])[0])


def head_of(report: Report) -> str:
    own = {"worked": "fixed", "outdated": "superseded"} if report.about in (report.by, None) else {}
    return own.get(report.kind, report.kind)


def add_reports(example: Example, reports: Sequence[Report]) -> None:
    labels, marks = dict.fromkeys(REPORT_HEADS, 0.0), {}
    for report in reports:
        labels[head := head_of(report)] = 1.0 if report.stands else _WITHDRAWN
        if (index := segment_that_says(report.says, example.segments)) is not None:
            marks[index, head] = labels[head]
    example.reports, example.marks = labels, marks


def commented_answer(item: LabelledThread, answer: Post) -> list[Example]:
    """The answer, then its comments."""
    found = [Example(segments_of(_alone(answer)), "reply", ANSWERS)]
    for comment in answer.comments or []:
        is_own = comment.author is not None and comment.author == answer.author
        found.append(Example(segments_of(parse(source_of(comment))), "author" if is_own else "comment"))
    sources: list[Post | Comment] = [answer, *(answer.comments or [])]
    for example, source in zip(found, sources, strict=True):
        example.author = source.author or ""
        if answer.id in item.samples:
            add_reports(example, [report for report in item.reports if report.by == source.id])
    return found


def noted_answers(answers: Sequence[Post], chooser: random.Random) -> Iterator[Example]:
    """Real answers under or above a model-written edit note, since few real ones are labelled."""
    notes = read_examples("model-written-edit-notes")
    for answer in answers:
        label, note = chooser.choice(notes)
        segments = segments_of(_alone(answer))[: chooser.randint(1, 3)]
        place = chooser.choice((0, len(segments)))
        segments.insert(place, Segment(chooser.choice(("prose", "prose", "excerpt")), note))
        yield Example(segments, "reply", ANSWERS, marks={(place, "superseded"): float(label == "superseded")})


def spam_examples(post: LonePost) -> Iterator[Example]:
    """The post, and its lure where it has one."""
    document = document_of(post.source)
    segments = segments_of(document)
    heads = {**HONEST, "spam": float(post.is_spam)}
    if post.danger:
        heads |= {f"danger_{post.danger}": 1.0, "spam": math.nan}
    elif post.is_spam and not post.question:
        heads = {"spam": 1.0}
    is_latin = sum(word[0] < "\u0250" for word in document.words) >= 0.5 * len(document.words)
    yield Example(segments, "reply", heads, is_english=is_latin)
    if text := lure_of(document, segments).text:
        yield Example([Segment("prose", text)], "lure", heads, is_english=is_latin)


def honest_lure(text: str) -> Example:
    return Example([Segment("prose", text)], "lure", HONEST)


def key_sentence_example(answer: sentences.SummarisedAnswer) -> Example:
    marks = {(index, "key"): float(index in answer.key) for index in range(len(answer.sentences))}
    return Example([Segment("prose", text) for text in answer.sentences], "reply", ANSWERS, marks=marks)


def translated_examples() -> Iterator[Example]:
    """Model-written posts in seven languages, each of which must read as its English form does."""
    for role, *texts in read_examples("model-written-parallel"):
        english, *others = (
            [Segment("prose", text)] if role == "sentence" else segments_of(document_of(Source(text, False)))
            for text in texts
        )
        yield from (Example(english, cast(Role, role), translation=other) for other in others)


def plain(text: str) -> str:
    """A corpus sentence as the finder would see it in a post."""
    return " ".join(sentence.plain for sentence in sentences_of(parse(Source(text, False)))) or text


def training_sentences(corpora: Corpora) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    """The forum sentences, and the model-written ones. What is not prose counts as a statement."""
    real = [
        row._replace(text=plain(row.text), label=row.label.replace("not-prose", "statement"))
        for row in corpora.sentences("train")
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
