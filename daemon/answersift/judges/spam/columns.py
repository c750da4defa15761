"""The spam model's inputs: a reply's own signals, its meaning, and its place in the thread."""

from collections import Counter

import numpy as np

from answersift.features.post import PostFeatures
from answersift.features.spam_signals import ENGLISH_ONLY, LINK_NAMES, SIGNAL_NAMES, is_familiar, link_values
from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import UNKNOWN, unit_rows
from answersift.inference.columns import Columns, side_by_side
from answersift.inference.heads import HEADS
from answersift.text.addresses import site_of
from answersift.text.document import Link
from answersift.text.language import ENGLISH
from answersift.text.words import topic_words, words_of

# The last two tell a stray post in an orderly thread from one in a thread of chatter.
_BORROWED = (
    "good",
    "aside",
    "off_topic",
    "question_cosine",
    "agreement",
    "share_from_question",
    "thread_good",
    "question_cosine_lead",
)
_CONTEXT_NAMES = ("lure_cosine", "copies", "shared_traces", "alien_anchor_words")
_ENGLISH_COLUMNS = list(map(SIGNAL_NAMES.index, ENGLISH_ONLY))
NO_LURE = -20.0
# Shorter replies, such as "thanks", repeat innocently.
_FEWEST_WORDS_FOR_A_COPY = 8


def spam_columns(thread: ThreadFeatures) -> Columns:
    """All but the encoder's spam heads."""
    replies, authors = thread.replies, thread.conversation.authors
    own_site = site_of(Link(thread.thread.url or "", "").host)
    asked_about = {link.host for link in thread.question.signals.links}
    strange = [
        [link for link in r.signals.links if not is_familiar(link, thread.reader.lexicon, own_site)]
        for r in replies
    ]
    targets = [
        ({link.host for link in links} | reply.signals.contacts) - asked_about
        for links, reply in zip(strange, replies, strict=True)
    ]
    target_counts = Counter(target for own in targets for target in own)
    # A double post is one author's slip. Copies under several names are a campaign.
    wordings = Counter(
        wording
        for wording, _ in {
            (r.wording, author or n) for n, (r, author) in enumerate(zip(replies, authors, strict=True))
        }
    )
    question = unit_rows(thread.vectors[0])
    context = [
        (
            float(unit_rows(reply.lure.vector) @ question) if reply.lure else UNKNOWN,
            min(wordings[reply.wording] - 1, 3) * (reply.word_count >= _FEWEST_WORDS_FOR_A_COPY),
            min(max(map(target_counts.__getitem__, own), default=0), 4),
            _alien_anchor_words(links, reply, thread),
            *link_values(reply.signals.links, links),
        )
        for reply, own, links in zip(replies, targets, strange, strict=True)
    ]
    signals = np.stack([reply.signals.values for reply in replies])
    signals[np.ix_([thread.language_of(reply) != ENGLISH for reply in replies], _ENGLISH_COLUMNS)] = UNKNOWN
    return side_by_side(
        Columns(SIGNAL_NAMES, signals),
        thread.views.subset(_BORROWED),
        Columns((*_CONTEXT_NAMES, *LINK_NAMES), np.array(context)),
    )


def _alien_anchor_words(links: list[Link], reply: PostFeatures, thread: ThreadFeatures) -> float:
    """A link that was dropped in for search engines is worded with keywords that nothing around it uses."""
    if not (anchors := [words_of(link.anchor[:200]) for link in links[-5:] if link.anchor]):
        return UNKNOWN
    known = thread.question.surface.topic | thread.title.surface.topic
    own = Counter(words_of(reply.text))
    alien = (
        topic_words([word for word in words if own[word] <= 1]) - thread.reader.lexicon.popular_topics
        for words in anchors
        if known.isdisjoint(topic_words(words))
    )
    return min(max(map(len, alien), default=0), 3)


def head_columns(thread: ThreadFeatures) -> Columns:
    """The encoder's logits for each reply, and for its lure."""
    posts = np.stack([reply.output.heads for reply in thread.replies])
    lures = np.stack(
        [reply.lure.heads if reply.lure else np.full(len(HEADS), NO_LURE) for reply in thread.replies]
    )
    spam = HEADS.index("spam")
    either = np.where(lures[:, spam] > NO_LURE, (posts[:, spam] + lures[:, spam]) / 2, posts[:, spam])
    return Columns(
        (*HEADS, *(f"lure_{name}" for name in HEADS), "mean_spam"), np.column_stack([posts, lures, either])
    )
