"""Parses and encodes each post of a thread once, and remembers the result."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from answersift.features.content import surface_of
from answersift.features.lure import lure_of
from answersift.features.post import Encoded, PostFeatures
from answersift.features.spam_measures import Lexicon, load_lexicon
from answersift.features.spam_signals import signals_of
from answersift.inference.bundle import Bundle
from answersift.inference.cache import Cache, cache_key
from answersift.inference.encoders import Encoder, Encoders, Output
from answersift.inference.manifest import Role
from answersift.inference.runtime import Model
from answersift.text.document import Document
from answersift.text.language import ENGLISH, language_of
from answersift.text.parse import Source, parse
from answersift.text.quotes import NOT_ON_PAGE, Outline, outline_of, with_excerpts
from answersift.text.segments import Segment, is_wordy, own_sentences, segments_of
from answersift.text.words import word_count, words_of

Checkpoint = Callable[[], object]
_FEATURE_BYTES, _SKIM_BYTES = 7 * 2**20, 3 * 2**20
# Long threads have a cache of their own, so that everyday reading does not fill one of that size.
_LONG_THREAD_POSTS, _LONG_THREAD_BYTES = 200, 24 * 2**20
# Between batches, the caller may give up.
_BATCH = 48
_FEWEST_OWN_WORDS = 5
NO_OUTPUT = Output(np.empty(0, np.float32), np.empty(0, np.float32), np.empty((0, 0), np.float32))


class Skim(NamedTuple):
    """What must be known of every post before any is encoded."""

    key: bytes
    outline: Outline
    language: str | None
    word_count: int
    question_marks: int


class Job(NamedTuple):
    """`document` is None where the skim came from the cache.

    A title has no role: it is encoded with its question.
    """

    source: Source
    skim: Skim
    document: Document | None
    quotes: tuple[int, ...]
    role: Role | None
    encoder: str
    title: str = ""


class PostReader:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.encoders = bundle, Encoders(bundle)
        self._skims: Cache[Skim] = Cache(_SKIM_BYTES, _size_of_skim)
        self._encoded: Cache[Encoded] = Cache(_FEATURE_BYTES, _size_of)
        self._of_long_threads: Cache[Encoded] = Cache(_LONG_THREAD_BYTES, _size_of)

    @cached_property
    def english(self) -> Encoder:
        return self.encoders[self.encoders.name_for(ENGLISH)]

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.bundle)

    def skim(self, source: Source) -> tuple[Skim, Document | None]:
        if skim := self._skims.get(key := cache_key(*source)):
            return skim, None
        document = parse(source)
        words = document.words
        if len(words) < _FEWEST_OWN_WORDS:
            words = words_of(
                " ".join(b.text[:2_000] for b in document.blocks[:20] if b.kind != "code" or is_wordy(b.text))
            )
        language = language_of(words, self.english.digester.tokenizer)
        skim = Skim(key, outline_of(document), language, word_count(document.words), document.question_marks)
        self._skims.put(key, skim)
        return skim, document

    def read(self, jobs: Sequence[Job], checkpoint: Checkpoint) -> list[PostFeatures]:
        keys = [
            (job.skim.key, job.skim.language, tuple(q == NOT_ON_PAGE for q in job.quotes), *job[4:])
            for job in jobs
        ]
        cached = ((key, self._of_long_threads.get(key) or self._encoded.get(key)) for key in keys)
        known = {key: post for key, post in cached if isinstance(post, PostFeatures)}
        cache = self._of_long_threads if len(jobs) > _LONG_THREAD_POSTS else self._encoded
        new = list({key: job for key, job in zip(keys, jobs, strict=True) if key not in known}.items())
        for start in range(0, len(new), _BATCH):
            checkpoint()
            batch = new[start : start + _BATCH]
            for (key, _), post in zip(batch, self._read_batch([job for _, job in batch]), strict=True):
                cache.put(key, known.setdefault(key, post))
        return [known[key] for key in keys]

    def _read_batch(self, jobs: list[Job]) -> list[PostFeatures]:
        # The helper threads encode each post while this one goes on with the work that holds Python's lock.
        started = []
        for job in jobs:
            encoder = self.encoders[job.encoder]
            document = with_excerpts(job.document or parse(job.source), job.quotes)
            segments = segments_of(document)
            lure = lure_of(document, segments)
            titled = [Segment("prose", job.title), *segments] if job.role == "question" else segments
            digests = [encoder.digester.of_segments(titled, job.role)] if job.role else []
            if lure.text and job.role in ("reply", "asker"):
                digests.append(encoder.digester.of_text(lure.text, "lure"))
            started.append((document, segments, lure, digests, encoder.start(digests)))
        posts = [
            PostFeatures(
                segments,
                NO_OUTPUT,
                job.encoder,
                job.skim.language,
                job.skim.word_count,
                hash(tuple(document.words[:30])),
                surface_of(document, len(own_sentences(segments))),
                signals_of(document, lure, self.lexicon, self.english.digester.tokenizer),
                None,
                np.array(digests[0].tokens if digests else (), np.float32),
            )
            for job, (document, segments, lure, digests, _) in zip(jobs, started, strict=True)
        ]
        for *_, encoding in started[::-1]:
            encoding.help()
        for post, (*_, encoding) in zip(posts, started, strict=True):
            outputs = iter(encoding.outputs())
            post.output, post.lure = next(outputs, NO_OUTPUT), next(outputs, None)
        return posts

    @cached_property
    def _comment_screen(self) -> Model:
        owner, spec = self.bundle.model("comment-screen")
        return Model(owner.path(spec.file))

    def read_comments(
        self, comments: Sequence[tuple[Source, Role, str]], checkpoint: Checkpoint
    ) -> list[Encoded | None]:
        """Each comes with its role and encoder.

        None where a word screen finds that an English one reports nothing.
        """
        keys = [(cache_key(*source), role, name) for source, role, name in comments]
        found = list(map(self._encoded.get, keys))
        new = [index for index, known in enumerate(found) if known is None]
        for start in range(0, len(new), 4 * _BATCH):
            checkpoint()
            batch = new[start : start + 4 * _BATCH]
            documents = [parse(comments[index][0]) for index in batch]
            chances = self._comment_screen.classify([screen_words(document) for document in documents])[:, 1]
            started = []
            for index, document, chance in zip(batch, documents, chances, strict=True):
                _, role, name = comments[index]
                encoder = self.encoders[name]
                passes = encoder is not self.english or chance >= self.bundle.threshold("comment_screen")
                segments = segments_of(document) if passes else []
                started.append(
                    (
                        segments,
                        encoder.start([encoder.digester.of_segments(segments, role)] if segments else []),
                    )
                )
            for _, encoding in started[::-1]:
                encoding.help()
            for index, (segments, encoding) in zip(batch, started, strict=True):
                found[index] = read = Encoded(segments, next(iter(encoding.outputs()), NO_OUTPUT))
                self._encoded.put(keys[index], read)
        return [each if each and each.segments else None for each in found]


def screen_words(document: Document) -> str:
    return " ".join(["^", *document.words[:120], "$"])


def thread_language(title: Skim, question: Skim, replies: Sequence[Skim]) -> str | None:
    """The question's, whatever is posted under it. Failing that, the language of most of the words."""
    words: Counter[str] = Counter()
    for skim in replies:
        if skim.language:
            words[skim.language] += skim.word_count
    common = max(words, key=words.__getitem__, default=None)
    asked_in = question.language or title.language
    # A short question is easily mistaken for a kindred language.
    return asked_in if asked_in in (ENGLISH, *words) or (asked_in and not common) else common


def _size_of_skim(skim: Skim) -> int:
    return sum(
        700 + part.trigrams.nbytes + 100 * len(part.targets)
        for part in (skim.outline.own, *skim.outline.quotes)
    )


def _size_of(read: Encoded) -> int:
    """An estimate, in bytes."""
    # A question keeps two vectors of its own.
    question = 1_000 + 2 * read.output.vector.nbytes
    text = sum(250 + 3 * len(segment.text) + question * ("?" in segment.text) for segment in read.segments)
    return (
        600
        + read.output.vector.nbytes
        + text
        + (3_000 + 60 * len(read.surface.topic) if isinstance(read, PostFeatures) else 0)
    )
