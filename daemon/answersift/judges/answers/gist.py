"""The sentences of an answer that may sum it up."""

import re
from math import log1p

import numpy as np

from answersift.features.post import PostFeatures
from answersift.inference.encoders import UNREAD
from answersift.judges.scores import Gist
from answersift.text.words import topic_words, word_count, words_of

GIST_NAMES = (
    "key",
    "key_lead",
    "is_first",
    "place",
    "words",
    "is_short",
    "from_question",
    "from_title",
    "asks",
    "leads_in",
)
_FEWEST_WORDS = 4
_LONGEST_CODE = 1_200
_LEAD_IN_WORDS = 14
_MOST_SENTENCES = 12
# Summaries of Stack Overflow taught the model, and hold no greetings.
_COURTESY = re.compile(
    r"""(?:hi|hey|hello|dear|greetings|welcome|thanks?|thank\ you|cheers|regards|best\ regards
      | hope\ (?:this|that|it)\ helps
      | (?:good|great)\ (?:question|luck|morning|day)|let\ (?:me|us)\ know|sorry|(?:i\ )?apologi
      | just\ wanted\ to
      | happy\ to\ help|glad\ |hallo|hola|bonjour|olá|привет|здравствуйте)\b|@\S+[\s,:!.]*$|你好|您好
      | こんにちは""",
    re.VERBOSE | re.IGNORECASE,
)
_SAYS_MORE_WORDS = 16


def gist_candidates(
    reply: PostFeatures, title: frozenset[str], question: frozenset[str]
) -> tuple[list[int], list[tuple[float, ...]]]:
    """The indexes of segments, and a row of GIST_NAMES for each."""
    keys = reply.scores("key")
    read = [n for n in np.flatnonzero(keys > UNREAD).tolist() if reply.segments[n].sentence][:_MOST_SENTENCES]
    words = {n: words_of(reply.segments[n].text[:1_000]) for n in read}
    chosen = [
        n
        for n in read
        if not (_COURTESY.match(reply.segments[n].quotable) and len(words[n]) < _SAYS_MORE_WORDS)
    ] or read
    top = max(keys[chosen], default=0)
    rows: list[tuple[float, ...]] = []
    for place, index in enumerate(chosen):
        text, count, topic = (
            reply.segments[index].quotable,
            word_count(words[index]),
            topic_words(words[index]),
        )
        rows.append(
            (
                keys[index],
                keys[index] - top,
                place == 0,
                log1p(place),
                log1p(count),
                count < _FEWEST_WORDS,
                len(topic & question) / max(len(topic), 1),
                len(topic & title) / max(len(title), 1),
                text.endswith(("?", "？")),
                text.endswith((":", "：")),
            )
        )
    return chosen, rows


def gist_at(reply: PostFeatures, index: int | None) -> Gist | None:
    """A sentence that only introduces code gives way to that code."""
    segments = reply.segments
    if index is None:
        shown = next(
            (s for kind in ("code", "prose", "excerpt") for s in segments if s.kind == kind and s.quotable),
            None,
        )
        return Gist(shown.quotable, shown.kind == "code") if shown else None
    text, following = segments[index].quotable, segments[index + 1 : index + 2]
    count = word_count(words_of(text[:1_000]))
    leads_in = count <= _FEWEST_WORDS or (count <= _LEAD_IN_WORDS and not text.endswith((".", "!", "。")))
    if leads_in and following and following[0].kind == "code" and 0 < len(following[0].text) <= _LONGEST_CODE:
        return Gist(following[0].quotable, True)
    return Gist(text, False)
