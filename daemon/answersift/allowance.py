"""Bounds the work that one thread can cause. Ordinary threads are far below every bound."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from answersift.text.parse import Source

# Costs are in characters. A tag, line or sentence takes as long to read as this many.
_MARK_COST = 30
_MARKS = "<\n.?!？。`"
_MARK = re.compile(f"[{_MARKS}]")
TEXT_BUDGET = 4_000_000
CLOSE_READING_BUDGET = 2_000_000
CLOSE_READING_POSTS = 1_000
CLOSE_SENTENCES_A_POST = 40
_QUESTION_COST = 400


class Allowance(NamedTuple):
    """A post that is not read `closely` gets a shorter digest, and no sentence encoder."""

    source: Source
    closely: bool


def allowances_for(sources: Sequence[Source]) -> tuple[list[Allowance], list[str]]:
    """What to read of each post, and warnings that say what was left out."""
    costs = [max(len(text), _MARK_COST * sum(map(text.count, _MARKS))) for text, _ in sources]
    ceiling = _fair_ceiling(costs)
    allowances = []
    spent = 0
    for index, (source, cost) in enumerate(zip(sources, costs, strict=True)):
        closely = index < CLOSE_READING_POSTS and spent < CLOSE_READING_BUDGET
        allowances.append(Allowance(source if cost <= ceiling else _shortened(source, ceiling), closely))
        questions = min(source.content.count("?"), CLOSE_SENTENCES_A_POST)
        spent += min(len(source.content), 20_000) + _QUESTION_COST * questions
    warnings = []
    if cut := sum(cost > ceiling for cost in costs):
        warnings.append(
            f"This thread is very long, so only the start of its {cut:,} longest post(s) was read."
        )
    if (close := sum(allowance.closely for allowance in allowances)) < len(allowances):
        warnings.append(
            f"This thread is very long, so posts after the first {close:,} were read less closely."
        )
    return allowances, warnings


def _fair_ceiling(costs: list[int]) -> int:
    """The most that one post may cost: short posts are read whole, and long ones share the rest."""
    left = TEXT_BUDGET
    for done, cost in enumerate(sorted(costs)):
        if cost * (len(costs) - done) > left:
            return left // (len(costs) - done)
        left -= cost
    return TEXT_BUDGET


def _shortened(source: Source, cost: int) -> Source:
    text = source.content[:cost]
    beyond = next(islice(_MARK.finditer(text), cost // _MARK_COST, None), None)
    return Source(text[: beyond.start()] if beyond else text, source.is_html)
