"""What a single post shows of spam, apart from its meaning: links, contact details, disguise, gibberish."""

import re
import zlib
from math import log1p
from typing import NamedTuple

import numpy as np
from tokenizers import CompiledTokenizer

from answersift.features.lure import Lure
from answersift.features.spam_measures import Lexicon, Measures, measures_of
from answersift.inference.arrays import Floats
from answersift.text.addresses import digits_of, site_of, spells_out_address
from answersift.text.document import Document, Link
from answersift.text.words import plain_letters

SIGNAL_NAMES = (
    *Measures._fields,
    *("rules_fired", "length", "code_share", "phones", "emails", "messengers", "disguise", "risky_words"),
    *("repetition", "character_runs", "unknown_letters", "longest_word", "capitals"),
)
LINK_NAMES = (
    *("familiar_links", "strange_links", "worded_strange_links", "links_to_one_host"),
    *("open_host_links", "concealed_links", "archive_links"),
)
# In another language, these would only say that it is one.
ENGLISH_ONLY = ("word_length", "popular_share", "trigram_surprise", "rules_fired", "unknown_letters")

_SAMPLE = 3000
_MOST_LINKS = 50
_STYLED = re.compile(
    "[\U0001d400-\U0001d7ff\U0001f130-\U0001f189\u24b6-\u24ea\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]{4}"
)
_HIDDEN_OR_MIXED = re.compile(
    "[a-z0-9][\u200b-\u200d\u2060\ufeff]+[a-z0-9]|[\u202d\u202e]|[a-z][аеорсухіο]+[a-z]|[а-я][aeopcyx]+[а-я]"
)
_RUN = re.compile(r"([^\W_]{1,3}?)\1{4,}")
# Anyone can publish or redirect through these, and spammers do.
_OPEN_HOST = re.compile(
    r"""(?:^|\.)(?: (?:sites|docs|drive|groups|forms|script)\.google\.com
      | (?:blogspot|wordpress|weebly|wixsite|tumblr)\.\w+
      | (?:medium|facebook|twitter|x|instagram|linkedin|tinyurl|mediafire|dropbox|pinterest|substack
      | whatsapp)\.com
      | (?:bit|cutt|ow|rebrand|t)\.ly | goo\.gl | forms\.gle | is\.gd | rb\.gy | t\.co | (?:t|wa)\.me
      | linktr\.ee
      | telegra\.ph | mega\.nz | discord\.gg | (?:web|netlify|vercel)\.app | (?:pages|workers)\.dev
      | github\.io )$""",
    re.VERBOSE,
)
_REDIRECT = re.compile(r"[?&=](?:https?(?::|%3a)|www\.)", re.IGNORECASE)
_PUNCTUATION = frozenset([*".,;:!?-_'。，", "..", "..."])
_ARCHIVE = re.compile(r"\.(?:zip|rar|7z|exe|msi|apk|dmg|scr|bat)\b", re.IGNORECASE)


class Signals(NamedTuple):
    """`contacts` are phone numbers, as digits, and e-mail addresses."""

    values: Floats
    links: list[Link]
    contacts: frozenset[str]

    def value(self, name: str) -> float:
        return float(self.values.item(SIGNAL_NAMES.index(name)))


def signals_of(document: Document, lure: Lure, lexicon: Lexicon, tokenizer: CompiledTokenizer) -> Signals:
    measures = measures_of(document, lexicon)
    written = (
        lure.shown if len(lure.shown) <= _SAMPLE else lure.shown[: _SAMPLE // 2] + lure.shown[-_SAMPLE // 2 :]
    )
    text = plain_letters(written)
    lowered = text.lower()
    disguise = (
        0 if written.isascii() else len(_STYLED.findall(written)) + len(_HIDDEN_OR_MIXED.findall(written))
    )
    code_length = len(document.text_of("code")) + 10 * document.inline_code
    words = [word for word in document.words[:60] if word.isascii()]
    letters = max(sum(map(len, words)), 1)
    encoded = lowered[:600].encode()
    values = (
        *(min(value, 30) for value in measures),
        measures.rules_fired,
        log1p(len(document.words)),
        code_length / (code_length + len(lure.shown) + 1),
        *(log1p(len(found)) for found in lure.contacts),
        log1p(disguise + bool(lure.links and spells_out_address(text))),
        lure.is_risky,
        (len(encoded) + 8) / len(zlib.compress(encoded, 1)),
        sum(len(run[0]) for run in _RUN.finditer(lowered, 0, 300)) / max(min(len(lowered), 300), 1),
        sum(len(word) for word in words if tokenizer.token_to_id(word) is None and "'" not in word) / letters,
        log1p(max(map(len, words), default=0)),
        sum(map(str.isupper, text[:300])) / max(min(len(text), 300), 1),
    )
    contacts = frozenset([*map(digits_of, lure.contacts.phones[:10]), *lure.contacts.emails[:10]])
    links = (
        lure.links
        if len(lure.links) <= _MOST_LINKS
        else list({link.host: link for link in lure.links}.values())
    )
    return Signals(np.array(values, np.float32), links[-_MOST_LINKS:], contacts)


def is_open_host(link: Link) -> bool:
    return bool(_OPEN_HOST.search(link.host) or _REDIRECT.search(link.url))


def is_archive(link: Link) -> bool:
    return bool(_ARCHIVE.search(link.url) or _ARCHIVE.search(link.anchor))


def is_familiar(link: Link, lexicon: Lexicon, own_site: str) -> bool:
    host, site = link.host, site_of(link.host)
    is_known = (
        site == own_site or host.endswith(".gov") or not lexicon.familiar_hosts.isdisjoint((host, site))
    )
    return is_known and not is_open_host(link)


def link_values(links: list[Link], strange: list[Link]) -> list[float]:
    """In the order of LINK_NAMES."""
    if not links:
        return [0.0] * len(LINK_NAMES)
    counts = (
        len(links) - len(strange),
        len(strange),
        sum(bool(link.anchor) for link in strange),
        len(strange) - len({link.host for link in strange}),
        sum(map(is_open_host, strange)),
        sum(link.anchor in _PUNCTUATION for link in strange),
        sum(map(is_archive, links)),
    )
    return list(map(log1p, counts))
