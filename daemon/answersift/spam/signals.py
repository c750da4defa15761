"""What a single post shows of spam, apart from its meaning: links, contact details, disguise, gibberish."""

import re
import zlib
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from tokenizers import CompiledTokenizer

from answersift.inference.arrays import Floats
from answersift.spam.measures import Lexicon, Measures, measures_of
from answersift.text.document import Document, Link
from answersift.text.sentences import Sentence
from answersift.text.words import plain_letters

SIGNAL_NAMES = (
    *Measures._fields,
    *("rules_fired", "length", "code_share", "familiar_links", "strange_links", "worded_strange_links"),
    *("links_to_one_host", "phones", "emails", "messengers", "disguise"),
    *("repetition", "character_runs", "unknown_letters", "longest_word", "capitals"),
)

_SAMPLE = 3000
_PHONE = re.compile(r"(?<![\w.:/#=-])\+?\(?\d(?:[ .()~*_-]{0,3}\d){7,13}(?![\w/:]|\.\d)")
_NOT_A_PHONE = re.compile(
    r"(?:19|20)\d\d ?[-.] ?\d\d|\d\d?[-.]\d\d?[-.]\d{4}$|\d{1,3}(?:\.\d{1,3}){3}$|\d+\.\d+$|\d+00 ?- ?\d+00$"
)
_EMAIL = re.compile(
    r"(?<![\w.-])[\w.-]{2,40}(?:@| ?[(\[]at[)\]] ?| @ )[\w-]{2,40}(?:\.| ?[(\[]?dot[)\]]? ?)[a-z]{2,}"
)
_MESSENGER = re.compile(r"\b(?:what'?s ?app|telegram|wechat|t\.me|wa\.me|dm me|toll.free)\b")
_STYLED = re.compile(
    "[\U0001d400-\U0001d7ff\U0001f130-\U0001f189\u24b6-\u24ea\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]{4}"
)
_HIDDEN_OR_MIXED = re.compile(
    "[a-z0-9][\u200b-\u200d\u2060\ufeff]+[a-z0-9]|[\u202d\u202e]|[a-z][аеорсухіο]+[a-z]"
)
_RUN = re.compile(r"([^\W_]{1,3}?)\1{4,}")
_NOISE = re.compile(r"(?:h{1,40}[aeio]{1,40}r?){3,}|(?:lo){2,}l|(?:[jk][aeo]){3,}|z{4,}")
_FEWEST_LETTERS = 24
_PITCH_LENGTH = 400


class Signals(NamedTuple):
    """`traces` are what a spammer repeats across posts. `pitch` is the text around links and contacts.

    `is_slight` marks a post that, laughter aside, is only a word or two.
    """

    values: Floats
    traces: frozenset[str]
    pitch: str
    is_slight: bool

    def value(self, name: str) -> float:
        return float(self.values[SIGNAL_NAMES.index(name)])


def is_familiar(host: str, lexicon: Lexicon) -> bool:
    domain = ".".join(host.split(".")[-2:])
    return (
        host in lexicon.familiar_hosts or domain in lexicon.familiar_hosts or host.endswith((".edu", ".gov"))
    )


def signals_of(
    document: Document, sentences: Sequence[Sentence], lexicon: Lexicon, tokenizer: CompiledTokenizer
) -> Signals:
    measures = measures_of(document, lexicon)
    whole = document.prose
    written = whole if len(whole) <= _SAMPLE else whole[: _SAMPLE // 2] + whole[-_SAMPLE // 2 :]
    prose = plain_letters(written)
    lowered = prose.lower()
    strange = [link for link in document.links if not is_familiar(link.host, lexicon)]
    hosts = [link.host for link in strange[:50]]
    phones = [found for found in _PHONE.findall(prose) if not _NOT_A_PHONE.match(found)]
    emails = _EMAIL.findall(lowered) if "@" in lowered or "at)" in lowered or "at]" in lowered else []
    messengers = _MESSENGER.findall(lowered)
    disguise = (
        0 if written.isascii() else len(_STYLED.findall(written)) + len(_HIDDEN_OR_MIXED.findall(written))
    )
    code_length = len(document.text_of("code"))
    words = [word for word in document.words[:60] if word.isascii()]
    letters = max(sum(map(len, words)), 1)
    encoded = lowered[:600].encode()
    values = (
        *(min(value, 30) for value in measures),
        measures.rules_fired,
        log1p(len(document.words)),
        (code_length + 10 * document.inline_code)
        / (code_length + 10 * document.inline_code + len(whole) + 1),
        *map(
            log1p,
            (len(document.links) - len(strange), len(strange), sum(bool(link.anchor) for link in strange)),
        ),
        log1p(len(hosts) - len(set(hosts))),
        *map(log1p, (len(phones), len(emails), len(messengers), disguise)),
        (len(encoded) + 8) / len(zlib.compress(encoded, 1)),
        sum(len(run[0]) for run in _RUN.finditer(lowered, 0, 300)) / max(min(len(lowered), 300), 1),
        sum(len(word) for word in words if tokenizer.token_to_id(word) is None and "'" not in word) / letters,
        log1p(max(map(len, words), default=0)),
        sum(map(str.isupper, prose[:300])) / max(min(len(prose), 300), 1),
    )
    is_slight = len(lowered) < 600 and sum(map(str.isalnum, _NOISE.sub("", lowered))) < _FEWEST_LETTERS
    contacts = [*phones[:3], *emails[:3], *messengers[:3]]
    traces = {*hosts, *emails[:3], *(re.sub(r"\D", "", phone) for phone in phones[:3])}
    return Signals(
        np.array(values, np.float32), frozenset(traces), _pitch(sentences, strange[:3], contacts), is_slight
    )


def _pitch(sentences: Sequence[Sentence], links: Sequence[Link], contacts: Sequence[str]) -> str:
    """A planted link drowns in a fluent reply, so its sentence is also judged alone."""
    marks = [mark.lower() for mark in (*(link.anchor or link.host for link in links), *contacts)]
    if not marks:
        return ""
    chosen = []
    for sentence in sentences:
        lowered = plain_letters(sentence.text).lower()
        if any(mark in lowered for mark in marks):
            chosen.append(sentence.text)
    text = " ".join(chosen)[:_PITCH_LENGTH]
    return " ".join([text, *(link.url[:200] for link in links if link.url not in text)]).strip()
