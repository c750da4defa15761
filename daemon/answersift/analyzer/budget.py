"""Bounds the work that one thread can cause. Ordinary threads are far below every bound."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from msgspec.structs import replace

from answersift.features.thread import SkimmedThread
from answersift.formats.thread import Post, Thread
from answersift.text.parse import Source, source_of, usable
from answersift.text.sentences import SENTENCE_ENDS

# Costs are in bytes of UTF-8. A tag, line or sentence takes as long to read as this many.
_MARK_COST = 30
_MARKS = SENTENCE_ENDS + ";<[`\n\r\v\f\x85\u2028\u2029"
_MARK = re.compile(f"[{re.escape(_MARKS)}]")
TEXT_BUDGET = 4_000_000
POST_BUDGET = 2_000_000
COMMENT_BUDGET, _COMMENT_CHARACTERS = 1_000, 2_000
# In tokens times layers: what the encoders may do for one thread.
ENCODING_BUDGET = 1_000_000
_CHARACTERS_A_TOKEN, _TOKENS_A_WORD = 4, 1.4
_LONGEST_DIGEST, _LONGEST_COMMENT = 112, 64
# A link or a question is encoded a second time, alone.
_TOKENS_AN_EXTRA, _MOST_EXTRAS = 32, 40
_OVERHEAD_A_POST, _OVERHEAD_A_WORD = 60, 0.6


def readable_sources(sources: Sequence[Source]) -> tuple[list[Source], list[str]]:
    """What to read of each post, and a warning that says what was left out."""
    # A post costs no more than its bytes and marks together, and those are quicker to count all at once.
    if 2 * _cost_of("".join(source.content for source in sources)) <= POST_BUDGET:
        return list(sources), []
    costs = [_cost_of(source.content) for source in sources]
    ceiling = min(_fair_ceiling(costs, TEXT_BUDGET), POST_BUDGET)
    cut = sum(cost > ceiling for cost in costs)
    kept = [
        source if cost <= ceiling else _shortened(source, ceiling)
        for source, cost in zip(sources, costs, strict=True)
    ]
    return kept, [
        f"This thread is very long, so only the start of its {cut:,} longest post(s) was read."
    ] * bool(cut)


def with_affordable_comments(thread: Thread) -> tuple[Thread, list[str]]:
    """Every reply keeps its first comments, and each comment its start. The question's are never read."""
    if not any(post.comments for post in thread.posts):
        return thread, []
    counts = [len(post.comments or []) for post in thread.replies]
    most = max(_fair_ceiling(counts, COMMENT_BUDGET), 1)

    def cut(post: Post, count: int) -> Post:
        comments = [
            replace(
                each,
                html=each.html and each.html[:_COMMENT_CHARACTERS],
                text=each.text and each.text[:_COMMENT_CHARACTERS],
            )
            for each in (post.comments or [])[:count]
        ]
        return replace(post, comments=comments)

    kept = replace(
        thread, question=cut(thread.question, 0), answers=[cut(post, most) for post in thread.replies]
    )
    return kept, [
        f"This thread has very many comments, so only the first {most:,} of each reply were read."
    ] * (max(counts, default=0) > most)


def affordable_replies(thread: SkimmedThread, layers: Callable[[str], int]) -> int:
    """How many replies can be read in full. `layers` gives an encoder's cost."""
    spent = 0.0
    for index, (post, skim, encoder) in enumerate(
        zip(thread.thread.posts, thread.skims, thread.encoders, strict=True)
    ):
        extras = min(skim.question_marks, _MOST_EXTRAS) + bool(skim.outline.own.targets)
        tokens = (
            min(_TOKENS_A_WORD * len(skim.outline.own.trigrams) + 6, _LONGEST_DIGEST)
            + _TOKENS_AN_EXTRA * extras
        )
        tokens += sum(
            min(len(source_of(c).content) / _CHARACTERS_A_TOKEN + 6, _LONGEST_COMMENT)
            for c in post.comments or []
        )
        spent += tokens * layers(encoder) + _OVERHEAD_A_POST + _OVERHEAD_A_WORD * min(skim.word_count, 2_000)
        if spent > ENCODING_BUDGET:
            return max(index - 1, 0)
    return len(thread.thread.replies)


def _cost_of(text: str) -> int:
    return max(len(text.encode(errors="replace")), _MARK_COST * sum(map(text.count, _MARKS)))


def _fair_ceiling(costs: list[int], budget: int) -> int:
    """The most that one post may cost: short posts are read whole, and long ones share the rest."""
    left = budget
    for done, cost in enumerate(sorted(costs)):
        if cost * (len(costs) - done) > left:
            return left // (len(costs) - done)
        left -= cost
    return budget


def _shortened(source: Source, cost: int) -> Source:
    text = usable(source.content[:cost]).encode()[:cost].decode(errors="ignore")
    beyond = next(islice(_MARK.finditer(text), cost // _MARK_COST, None), None)
    return Source(text[: beyond.start()] if beyond else text, source.is_html)
