"""What the page itself shows, and the bundle's thresholds: all that a verdict needs beside the scores."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from answersift.features.filler import is_filler
from answersift.features.post import PostFeatures
from answersift.features.thread import ThreadFeatures
from answersift.formats.thread import Post
from answersift.judges.scores import Scores

Thresholds = Callable[[str], float]

_NEWS_SITES = re.compile(r"//(?:news\.ycombinator\.com|lobste\.rs)(?:/|$)")
_ASKS = re.compile(r"^ask\b|\?", re.IGNORECASE)
_FEWEST_WORDS_BESIDE_A_LINK = 4
_SOLVED_TAG = re.compile(
    r"[\[(【]\s*(?:(?:re)?solved|gelöst|résolu|resuelto|solucionado|resolvido|решено|已解决|解決済み?)\s*[\])】]|^solved\s*[:-]",
    re.IGNORECASE,
)
_BOT = re.compile(r"\[bot\]$|^(?:automoderator|github-actions)$", re.IGNORECASE)
# The whole rank, since people choose titles such as "Team Player" for themselves.
_STAFF = re.compile(
    r"(?:(?:global|super|community|site|forum|senior) )?"
    r"(?:mod|moderator|admin|administrator|staff|staff member|employee)|owner|maintainer|collaborator",
    re.IGNORECASE,
)


class ReplyFacts(NamedTuple):
    """`note` says why a reply can have no badge.

    `new_words` counts its content words that the question lacks.
    """

    id: str
    votes: float = 0
    accepted: bool = False
    by_asker: bool = False
    is_staff: bool = False
    reputation: float = 0
    new_words: int = 10
    old_words: int = 0
    note: str | None = None
    is_bot: bool = False
    is_filler: bool = False


class ThreadFacts(NamedTuple):
    question_id: str
    replies: list[ReplyFacts]
    marked_solved: bool = False
    is_partial: bool = False
    has_question: bool = True
    # Why nothing can be said of the thread as a whole.
    note: str | None = None
    is_link: bool = False


def facts_of(
    thread: ThreadFeatures, scores: Scores, languages: Container[str], unread: Sequence[Post] = ()
) -> ThreadFacts:
    """`languages` are those that get badges, and `unread` the replies that there was no time for."""
    page = thread.thread
    link_note = (
        "This is a link or news thread, so its replies are not answers."
        if _is_link_thread(thread, scores)
        else None
    )
    asked = thread.title.surface.topic | thread.question.surface.topic

    def language_note(post: PostFeatures) -> str | None:
        return (
            None
            if thread.language_of(post) in languages
            else "Badges are not measured in this language, so it gets none."
        )

    def reply_facts(post: Post, read: PostFeatures, votes: float, by_asker: bool) -> ReplyFacts:
        note = link_note or (language_note(read) if read.segments else "This reply has no text to judge.")
        topic, links = read.surface.topic, len(read.signals.links)
        old_words = len(topic & asked)
        return ReplyFacts(
            id=post.id,
            votes=votes,
            accepted=bool(post.accepted),
            by_asker=by_asker,
            is_staff=bool(post.role and _STAFF.fullmatch(post.role.strip())),
            reputation=post.reputation or 0,
            new_words=len(topic) - old_words + links,
            old_words=old_words,
            note=note,
            is_bot=bool(_BOT.search(post.author or "")),
            is_filler=not links and is_filler(topic, asked),
        )

    return ThreadFacts(
        page.question.id,
        list(map(reply_facts, page.replies, thread.replies, thread.votes, thread.conversation.by_asker)),
        any(post.accepted for post in (*page.replies, *unread))
        or bool(_SOLVED_TAG.search((page.title or "")[:1_000])),
        bool(page.partial or unread),
        thread.has_question,
        link_note or language_note(thread.question),
        bool(link_note),
    )


def _is_link_thread(thread: ThreadFeatures, scores: Scores) -> bool:
    page, question = thread.thread, thread.question
    if page.kind:
        return page.kind.lower() in ("link", "news")
    only_a_link = question.word_count < _FEWEST_WORDS_BESIDE_A_LINK and question.surface.measure("links") > 0
    looks_like_news = (only_a_link or _NEWS_SITES.search(page.url or "")) and not page.partial
    return bool(looks_like_news and not (_ASKS.search(page.title or "") or scores.questions[0]))
