"""A thread as the models see it. Training and the judges take their features from here alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from answersift.analyzer.allowance import allowances_for
from answersift.formats.thread import Thread
from answersift.inference.arrays import Floats
from answersift.inference.runtime import Model
from answersift.quality.content import CONTENT_NAMES, content_view
from answersift.quality.semantic import (
    SEMANTIC_NAMES,
    Semantics,
    semantic_view,
    semantics_of,
    stand_in_question,
)
from answersift.quality.social import SOCIAL_NAMES, Conversation, conversation_of, social_view
from answersift.reading import PostReader, ThreadReading
from answersift.text.dates import posting_times
from answersift.text.language import ENGLISH
from answersift.text.parse import source_of, usable

VIEWS = {"content": CONTENT_NAMES, "social": SOCIAL_NAMES, "semantic": SEMANTIC_NAMES}
FEATURE_NAMES = (*CONTENT_NAMES, *SOCIAL_NAMES, *SEMANTIC_NAMES)
_LONGEST_TITLE = 1_000


@dataclass
class Evidence:
    """`features` exist only where the thread has replies."""

    thread: Thread
    reading: ThreadReading
    talk: Conversation
    semantics: Semantics
    warnings: list[str]

    @cached_property
    def features(self) -> Floats:
        """The three views side by side, one row a reply."""
        title, question, replies = self.reading
        content = content_view(
            title.surface.topic, question.surface, [r.surface for r in replies], self.talk.order
        )
        return np.hstack([content, social_view(self.talk), semantic_view(self.semantics, self.talk)])

    def column(self, name: str) -> Floats:
        return self.features[:, FEATURE_NAMES.index(name)]

    @cached_property
    def language(self) -> str | None:
        """That of most of the words; None where no post is long enough to tell."""
        words: dict[str, int] = {}
        for post in (self.reading.title, self.reading.question, *self.reading.replies):
            if post.language:
                words[post.language] = words.get(post.language, 0) + post.word_count
        # A question in English keeps a thread English, whatever is posted under it.
        if (self.reading.question.language or self.reading.title.language) == ENGLISH:
            return ENGLISH
        return max(words, key=words.__getitem__, default=None)


def gather(
    thread: Thread, reader: PostReader, heads: Model, own_openings: frozenset[str] = frozenset()
) -> Evidence:
    allowances, warnings = allowances_for([source_of(post) for post in thread.posts])
    reading = reader.read(usable((thread.title or "")[:_LONGEST_TITLE]), allowances, own_openings)
    times, date_warnings = posting_times(thread.posts)
    talk = conversation_of(thread, times)
    vectors = np.stack([reading.question.vector, *(reply.vector for reply in reading.replies)])
    if reading.replies and not reading.has_question:
        vectors[0] = stand_in_question(vectors[0], vectors[1:])
        warnings.append("No question was given, so the scores are rough.")
    return Evidence(thread, reading, talk, semantics_of(heads, vectors, talk), warnings + date_warnings)
