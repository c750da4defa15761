"""What is known of a whole thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from answersift.features.content import CONTENT_NAMES, Surface, content_view
from answersift.features.crowd import votes_of
from answersift.features.place import level_places
from answersift.features.post import Encoded, PostFeatures
from answersift.features.reaction import Addressees, addressees_of, reaction_view, words_view
from answersift.features.reader import Checkpoint, Job, PostReader, Skim, thread_language
from answersift.features.semantic import SEMANTIC_NAMES, semantic_view, stand_in_question
from answersift.features.social import SOCIAL_NAMES, Conversation, author_of, conversation_of, social_view
from answersift.formats.thread import Comment, Thread
from answersift.inference.arrays import Floats, unit_rows
from answersift.inference.columns import Columns, side_by_side
from answersift.inference.manifest import Role
from answersift.text.dates import posting_times
from answersift.text.document import Document
from answersift.text.language import ENGLISH
from answersift.text.parse import Source, source_of, usable
from answersift.text.quotes import quote_sources

_LONGEST_TITLE = 1_000
_POSTS_A_CHECKPOINT = 256


class CommentFeatures(NamedTuple):
    comment: Comment
    read: Encoded | None


def shallow_views(
    title: frozenset[str], surfaces: Sequence[Surface], conversation: Conversation
) -> list[Columns]:
    """Those that need no encoder. `surfaces` holds the question's, then each reply's."""
    content = content_view(title, surfaces[0], surfaces[1:], conversation.order)
    return [Columns(CONTENT_NAMES, content), Columns(SOCIAL_NAMES, social_view(conversation))]


@dataclass
class ThreadFeatures:
    """Indexes count replies, in the page's order. The views exist only where there are replies.

    `quotes` holds the sources of each reply's quotes, as `quote_sources` gives them.
    """

    thread: Thread
    reader: PostReader
    checkpoint: Checkpoint
    language: str | None
    conversation: Conversation
    title: PostFeatures
    question: PostFeatures
    replies: list[PostFeatures]
    quotes: Sequence[Sequence[int]]
    warnings: list[str]
    read_by: Callable[[str], "ThreadFeatures"]

    @property
    def has_question(self) -> bool:
        return bool(self.title.segments or self.question.segments)

    def language_of(self, post: PostFeatures) -> str:
        return post.language or self.language or ENGLISH

    @cached_property
    def is_english(self) -> bool:
        return all(self.language_of(post) == ENGLISH for post in (self.question, *self.replies))

    def for_encoder(self, name: str | None) -> "ThreadFeatures":
        """The thread as a model with an encoder of its own sees it."""
        return (
            self
            if name is None
            else self._by_encoder.get(name) or self._by_encoder.setdefault(name, self.read_by(name))
        )

    @cached_property
    def _by_encoder(self) -> dict[str, "ThreadFeatures"]:
        return {}

    @cached_property
    def votes(self) -> list[float]:
        return votes_of(self.thread)

    @cached_property
    def addressees(self) -> list[Addressees]:
        return addressees_of(self.thread, self.conversation, self.replies, self.quotes)

    @cached_property
    def vectors(self) -> Floats:
        """The question's, then each reply's. All of a bundle's languages share one space."""
        vectors = np.stack([post.output.vector for post in (self.question, *self.replies)])
        if self.replies and not self.has_question:
            vectors[0] = stand_in_question(vectors[0], vectors[1:])
        return vectors

    @cached_property
    def unit_vectors(self) -> Floats:
        """Each reply's."""
        return unit_rows(self.vectors[1:])

    def unlevelled_views(self) -> list[Columns]:
        """The shallow ones, with each reply's true place even in a long thread."""
        surfaces = [post.surface for post in (self.question, *self.replies)]
        return shallow_views(self.title.surface.topic, surfaces, self.conversation)

    @cached_property
    def views(self) -> Columns:
        """The content, social and semantic views, and words and reaction where the encoder gives them."""
        conversation, encoder = self.conversation, self.reader.encoders[self.question.encoder]
        pair_logits = encoder.compare(self.vectors[0], self.vectors[1:], np.array(conversation.by_asker))
        views = [
            *self.unlevelled_views(),
            Columns(SEMANTIC_NAMES, semantic_view(self.vectors, pair_logits, conversation)),
        ]
        if encoder.spec.token_heads:
            words = words_view(self.replies)
            views += [words, reaction_view(words, conversation, self.addressees)]
        return level_places(side_by_side(*views))

    @cached_property
    def comments(self) -> list[list[CommentFeatures]]:
        """Under each reply. A comment is taken to be in its post's language."""
        jobs: list[tuple[Source, Role, str]] = [
            (
                source_of(comment),
                "author" if author and author_of(comment) == author else "comment",
                read.encoder,
            )
            for post, read, author in zip(
                self.thread.replies, self.replies, self.conversation.authors, strict=True
            )
            for comment in post.comments or []
        ]
        reads = iter(self.reader.read_comments(jobs, self.checkpoint))
        return [
            [CommentFeatures(comment, next(reads)) for comment in post.comments or []]
            for post in self.thread.replies
        ]


class SkimmedThread:
    """A thread whose posts are parsed, and not yet encoded. `sources` are what to read of each post."""

    def __init__(
        self,
        thread: Thread,
        reader: PostReader,
        sources: Sequence[Source] | None = None,
        checkpoint: Checkpoint = lambda: None,
    ) -> None:
        self.thread, self._reader, self._checkpoint = thread, reader, checkpoint
        self._title = usable((thread.title or "")[:_LONGEST_TITLE])
        self._sources = [Source(self._title, False), *(sources or map(source_of, thread.posts))]
        self._skimmed: list[tuple[Skim, Document | None]] = []
        for index, source in enumerate(self._sources):
            if not index % _POSTS_A_CHECKPOINT:
                checkpoint()
            self._skimmed.append(reader.skim(source))
        title, *self.skims = (skim for skim, _ in self._skimmed)
        self.language = thread_language(title, self.skims[0], self.skims[1:])
        # A title of jargon passes for any language, so it takes its question's.
        title = title._replace(language=self.skims[0].language)
        self._skimmed[0] = (title, self._skimmed[0][1])
        self._encoders = [
            reader.encoders.name_for(s.language or self.language or ENGLISH) for s in (title, *self.skims)
        ]

    @property
    def encoders(self) -> list[str]:
        """Each post's."""
        return self._encoders[1:]

    def features(self, thread: Thread | None = None, encoder: str | None = None) -> ThreadFeatures:
        """`thread` may be the skimmed one with its last replies left out."""
        thread = thread or self.thread
        times, warnings = posting_times(thread.posts)
        conversation = conversation_of(thread, times)
        quotes = [(), *quote_sources([skim.outline for skim in self.skims[: len(thread.posts)]])]
        roles: list[Role | None] = [
            None,
            "question",
            *("asker" if own else "reply" for own in conversation.by_asker),
        ]
        jobs = [
            Job(
                source,
                skim,
                document,
                own_quotes,
                role,
                encoder or name,
                self._title if role == "question" else "",
            )
            for source, (skim, document), own_quotes, role, name in zip(
                self._sources, self._skimmed, quotes, roles, self._encoders, strict=False
            )
        ]
        title, question, *replies = self._reader.read(jobs, self._checkpoint)
        if replies and not (title.segments or question.segments):
            warnings.insert(0, "No question was given, so the scores are rough.")
        return ThreadFeatures(
            thread,
            self._reader,
            self._checkpoint,
            self.language,
            conversation,
            title,
            question,
            replies,
            quotes[2:],
            warnings,
            lambda name: self.features(thread, name),
        )
