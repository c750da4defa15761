"""The sentences of an answer that may sum it up."""

import re
from math import log1p

import numpy as np

from answersift.features.post import PostFeatures
from answersift.inference.heads import UNREAD
from answersift.judges.scores import Gist
from answersift.text.sentences import ends_asking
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
_LEAD_IN_WORDS = 20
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
    read = [
        n
        for n in np.flatnonzero(keys > UNREAD).tolist()
        if reply.segments[n].sentence and reply.segments[n].kind == "prose"
    ][:_MOST_SENTENCES]
    words = {n: words_of(reply.segments[n].text[:1_000]) for n in read}

    def says_something(index: int) -> bool:
        text, count = reply.segments[index].quotable, word_count(words[index])
        is_courtesy = _COURTESY.match(text) and count < _SAYS_MORE_WORDS
        return not (is_courtesy or ends_asking(text)) and (count > 2 or _code_after(reply, index) is not None)

    has_code = any(segment.kind == "code" for segment in reply.segments)
    chosen = list(filter(says_something, read)) or ([] if has_code else read)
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
                ends_asking(text),
                text.endswith((":", "：")),
            )
        )
    return chosen, rows


def gist_at(reply: PostFeatures, index: int | None) -> Gist | None:
    """A sentence that only introduces code gives way to that code."""
    if index is None:
        shown = next(
            (s for kind in ("code", "prose") for s in reply.segments if s.kind == kind and s.quotable), None
        )
        return (
            Gist(shown.quotable, shown.kind == "code") if shown and len(shown.text) <= _LONGEST_CODE else None
        )
    text = reply.segments[index].quotable
    count = word_count(words_of(text[:1_000]))
    leads_in = count <= _FEWEST_WORDS or (count <= _LEAD_IN_WORDS and not text.endswith((".", "!", "。")))
    code = _code_after(reply, index) if leads_in else None
    return Gist(text, False) if code is None else Gist(code, True)


def _code_after(reply: PostFeatures, index: int) -> str | None:
    following = reply.segments[index + 1 : index + 2]
    return next(
        (s.quotable for s in following if s.kind == "code" and 0 < len(s.text) <= _LONGEST_CODE), None
    )
