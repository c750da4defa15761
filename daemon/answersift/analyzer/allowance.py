"""Bounds the work that one thread can cause. Ordinary threads are far below every bound."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from answersift.text.parse import Source, usable
from answersift.text.sentences import SENTENCE_ENDS

# Costs are in bytes of UTF-8. A tag, line or sentence takes as long to read as this many.
_MARK_COST = 30
_MARKS = SENTENCE_ENDS + ";<[`\n\r\v\f\x85\u2028\u2029"
_MARK = re.compile(f"[{re.escape(_MARKS)}]")
TEXT_BUDGET = 4_000_000
POST_BUDGET = 2_000_000
# Any sentence may be an indirect question, so all text counts towards what the encoder may have to read.
CLOSE_READING_BUDGET = 500_000
CLOSE_READING_POSTS = 1_000
CLOSE_SENTENCES_A_POST = 40
_QUESTION_COST = 60
_CLOSE_CHARACTERS_A_POST = 10_000


class Allowance(NamedTuple):
    """A post that is not read `closely` gets a shorter digest, and no sentence encoder."""

    source: Source
    closely: bool


def allowances_for(sources: Sequence[Source]) -> tuple[list[Allowance], list[str]]:
    """What to read of each post, and warnings that say what was left out."""
    # Most threads are within the budgets whatever their characters are, so nothing is counted.
    is_small = sum(len(source.content) for source in sources) * _MARK_COST <= POST_BUDGET
    costs = [0 if is_small else _cost_of(source.content) for source in sources]
    ceiling = min(_fair_ceiling(costs), POST_BUDGET)
    allowances = []
    spent = 0
    for index, (source, cost) in enumerate(zip(sources, costs, strict=True)):
        closely = index < CLOSE_READING_POSTS and spent < CLOSE_READING_BUDGET
        allowances.append(Allowance(source if cost <= ceiling else _shortened(source, ceiling), closely))
        questions = min(source.content.count("?"), CLOSE_SENTENCES_A_POST)
        spent += min(len(source.content), _CLOSE_CHARACTERS_A_POST) + _QUESTION_COST * questions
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


def _cost_of(text: str) -> int:
    return max(len(text.encode(errors="replace")), _MARK_COST * sum(map(text.count, _MARKS)))


def _fair_ceiling(costs: list[int]) -> int:
    """The most that one post may cost: short posts are read whole, and long ones share the rest."""
    left = TEXT_BUDGET
    for done, cost in enumerate(sorted(costs)):
        if cost * (len(costs) - done) > left:
            return left // (len(costs) - done)
        left -= cost
    return TEXT_BUDGET


def _shortened(source: Source, cost: int) -> Source:
    text = usable(source.content[:cost]).encode()[:cost].decode(errors="ignore")
    beyond = next(islice(_MARK.finditer(text), cost // _MARK_COST, None), None)
    return Source(text[: beyond.start()] if beyond else text, source.is_html)
