"""Reads each post once, into all that the judges need of it. A reading does not depend on other posts."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from answersift.analyzer.allowance import Allowance
from answersift.analyzer.cache import Cache, cache_key
from answersift.inference.arrays import Floats
from answersift.inference.digest import REPLY_TOKENS, pitch_tokens, question_tokens, reply_tokens, token_set
from answersift.inference.encoders import Encoders
from answersift.quality.content import Surface, surface_of
from answersift.questions.finder import Passage, QuestionFinder, has_question_mark
from answersift.questions.found import Found
from answersift.spam.measures import Lexicon
from answersift.spam.signals import Signals, signals_of
from answersift.text.document import Document
from answersift.text.language import ENGLISH, language_of
from answersift.text.parse import Source, parse
from answersift.text.sentences import Sentence, sentences_of

_CACHE_BYTES = 16 * 2**20
_BRIEF_TOKENS = 16
# About how often a sentence that ends in a question mark really asks.
MARK_ALONE_SCORE = 0.9
# Posts are read in lots, so that a huge thread's documents are never all in memory.
_LOT = 128
_PENDING = np.empty(0, np.float32)


@dataclass(slots=True)
class Reading:
    """`questions` serve English posts; `marked` holds the sentences with a question mark, for the rest."""

    surface: Surface
    signals: Signals
    language: str | None
    word_count: int
    is_empty: bool
    wording: int
    marked: list[Found]
    questions: list[Found] = field(default_factory=list)
    vector: Floats = field(default_factory=lambda: _PENDING)
    pitch_vector: Floats | None = None
    tokens: Floats = field(default_factory=lambda: _PENDING)


class ThreadReading(NamedTuple):
    title: Reading
    question: Reading
    replies: list[Reading]

    @property
    def has_question(self) -> bool:
        return not (self.title.is_empty and self.question.is_empty)


class _Job(NamedTuple):
    """`title` is set for the opening post, which the encoder reads together with it."""

    source: Source
    closely: bool
    is_title: bool = False
    title: str | None = None

    @property
    def is_opening(self) -> bool:
        return self.is_title or self.title is not None


class PostReader:
    """Without a `finder`, as in training, it leaves the questions out."""

    def __init__(self, encoders: Encoders, lexicon: Lexicon, finder: QuestionFinder | None) -> None:
        self._encoders, self._lexicon, self._finder = encoders, lexicon, finder
        self._cache: Cache[Reading] = Cache(_CACHE_BYTES)
        self._checkpoint: Callable[[], object] = lambda: None

    def stopping_at(self, checkpoint: Callable[[], object]) -> "PostReader":
        """A reader with the same cache, which calls `checkpoint` before each batch of posts."""
        reader = copy.copy(self)
        reader._checkpoint = checkpoint
        return reader

    def read(
        self, title: str, posts: Sequence[Allowance], own_openings: frozenset[str] = frozenset()
    ) -> ThreadReading:
        jobs = [_Job(Source(title, False), True, is_title=True), _Job(*posts[0], title=title)]
        jobs += [_Job(*post) for post in posts[1:]]
        openings = hash(own_openings)
        keys = [cache_key(*job.source, *job[1:], openings) for job in jobs]
        known = {key: reading for key in keys if (reading := self._cache.get(key))}
        new = list({key: job for key, job in zip(keys, jobs, strict=True) if key not in known}.items())
        for start in range(0, len(new), _LOT):
            self._checkpoint()
            lot = dict(new[start : start + _LOT])
            for (key, job), reading in zip(
                lot.items(), self._read_lot(list(lot.values()), own_openings), strict=True
            ):
                known[key] = reading
                self._cache.put(key, reading, _size_of(reading, job))
        readings = [known[key] for key in keys]
        return ThreadReading(readings[0], readings[1], readings[2:])

    def _read_lot(self, jobs: list[_Job], own_openings: frozenset[str]) -> list[Reading]:
        documents = [parse(job.source) for job in jobs]
        # The helper threads encode the posts while this one does the work that holds Python's lock.
        posts = [index for index, job in enumerate(jobs) if not job.is_title]
        tokens = [self._tokens(jobs[index], documents[index]) for index in posts]
        encoding = self._encoders.start_posts(tokens)
        sentences = list(map(sentences_of, documents))
        readings = list(map(self._described, documents, sentences))
        pitching = [
            reading
            for job, reading in zip(jobs, readings, strict=True)
            if reading.signals.pitch and job.closely and not job.is_opening
        ]
        pitches = self._encoders.start_posts(
            [pitch_tokens(self._encoders.tokenizer, r.signals.pitch) for r in pitching]
        )
        if self._finder:
            passages = [
                Passage(
                    own if reading.language in (ENGLISH, None) else [],
                    job.is_opening,
                    job.closely,
                )
                for job, own, reading in zip(jobs, sentences, readings, strict=True)
            ]
            for reading, questions in zip(readings, self._finder.find(passages, own_openings), strict=True):
                reading.questions = questions
        for reading, vector in zip(pitching, pitches.rows(), strict=True):
            reading.pitch_vector = vector.copy()
        for index, own_tokens, vector in zip(posts, tokens, encoding.rows(), strict=True):
            readings[index].vector, readings[index].tokens = vector.copy(), token_set(own_tokens)
        return readings

    def _tokens(self, job: _Job, document: Document) -> list[int]:
        if job.title is not None:
            return question_tokens(self._encoders.tokenizer, job.title, document)
        return reply_tokens(
            self._encoders.tokenizer, document, REPLY_TOKENS if job.closely else _BRIEF_TOKENS
        )

    def _described(self, document: Document, sentences: list[Sentence]) -> Reading:
        tokenizer = self._encoders.tokenizer
        language = language_of(document.words, tokenizer)
        marked = [] if language == ENGLISH else [s for s in sentences if has_question_mark(s, language)]
        return Reading(
            surface_of(document, len(sentences)),
            signals_of(document, sentences, self._lexicon, tokenizer),
            language,
            len(document.words),
            not document.blocks,
            hash(tuple(document.words[:30])),
            [Found(sentence, "direct", MARK_ALONE_SCORE) for sentence in marked],
        )


def _size_of(reading: Reading, job: _Job) -> int:
    """A generous estimate, in bytes."""
    questions = len(reading.questions) + len(reading.marked)
    return 4_500 + 150 * len(reading.surface.topic) + 3_000 * questions + len(job.source.content)
