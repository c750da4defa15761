"""The words and tags from which a question is screened and categorised."""

import re
from collections.abc import Sequence
from itertools import pairwise

from answersift.text.words import plain_letters

_TOKEN = re.compile(r"[A-Za-z]{1,30}(?=n't)|n't|'[a-z]{1,2}\b|[A-Za-z0-9]{1,30}|[?.,:!]")
_LONGEST = 60
_OPENING_WORDS = 4
# Tags cost most, and a question's form shows early.
TAGGED_WORDS = 8
_GREETINGS = frozenset(
    [
        "hi",
        "hello",
        "hey",
        "dear",
        "all",
        "guys",
        "experts",
        "so",
        "and",
        "but",
        "also",
        "or",
        "ok",
        "well",
        "now",
        "then",
        ",",
        ".",
        ":",
        "!",
    ]
)
_WH_WORDS = frozenset("how what which when where who whom whose why".split())  # noqa: SIM905
_CUE_WORDS = _WH_WORDS | frozenset(
    """any anyone anybody ask asking question can could do does did excuse sorry pardon have has had is are
    am let may might perhaps maybe please pls plz kindly suppose assuming were was would
    will should""".split()  # noqa: SIM905
)


def tokens_of(sentence: str) -> list[str]:
    """Split as the treebank does. Of a run-on sentence only the two ends are kept."""
    tokens = _TOKEN.findall(
        plain_letters(sentence if len(sentence) < 1000 else sentence[:700] + sentence[-300:])
    )
    return tokens if len(tokens) <= _LONGEST else tokens[: _LONGEST - 15] + tokens[-15:]


def screen_text(tokens: Sequence[str]) -> str:
    """The screen counts word n-grams, to which the sentence's start and end belong."""
    return " ".join(["^", *tokens, "$"]).lower()


def without_greeting(tokens: Sequence[str]) -> Sequence[str]:
    return tokens[next((index for index, token in enumerate(tokens) if token.lower() not in _GREETINGS), 0) :]


def opening_of(sentence: str) -> str:
    return " ".join(without_greeting(tokens_of(sentence))[:_OPENING_WORDS]).lower()


def category_features(tokens: Sequence[str], tags: Sequence[str]) -> list[str]:
    """`tags` belong to the first tokens, and may be missing."""
    words = [token.lower() for token in tokens]
    cues = [word for word in words if word in _CUE_WORDS][:3]
    wh_word = next((word for word in words if word in _WH_WORDS), "none")
    negated = "n't" in words[:2] or "not" in words[1:3]
    # Naive Bayes weighs every feature alike, so the telling ones are repeated.
    telling = [
        f"opens={'_'.join(words[:1])}",
        f"opens={'_'.join(words[:2])}",
        f"cue={cues[0] if cues else 'none'}",
        f"wh={wh_word}",
        f"negated={negated}",
    ]
    return [
        *telling * 3,
        f"cues={'_'.join(cues[:2])}",
        *words[:12],
        *map("_".join, pairwise(words[:7])),
        *(f"tags={first}_{second}" for first, second in pairwise(["^", *tags])),
    ]
