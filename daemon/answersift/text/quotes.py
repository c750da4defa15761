"""Tells a quote of another post from text that is only set off like one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answersift.text.addresses import contacts_in, digits_of
from answersift.text.document import Block, Document, Link
from answersift.text.words import trigram_hashes, words_of

# A quote's source where it is too short to tell, and where its words stand in no other post.
TOO_SHORT, NOT_ON_PAGE = -1, -2
_SHARE_ON_PAGE = 0.6
# A heading, and a few cuts.
_MOST_NEW_TRIGRAMS = 8
_FEWEST_TRIGRAMS = 2
_SAMPLE = 20_000
# Most posts have none, and each empty set would take 200 bytes of the cache.
_NO_TARGETS: frozenset[str] = frozenset()
_BACK_LINK = re.compile(r"view post|\S{1,30} (?:said|wrote):?|[↑»]", re.IGNORECASE)
_TO_A_POST = re.compile(r"#(?:post|p)[-_]?\d+$")


class Wording(NamedTuple):
    """`targets` are the addresses, phone numbers and messengers that a text points to."""

    trigrams: NDArray[np.uint32]
    targets: frozenset[str]


class Outline(NamedTuple):
    """The little that must be known of every post before any quote can be traced."""

    own: Wording
    quotes: list[Wording]


def outline_of(document: Document) -> Outline:
    own = [block for block in document.blocks if block.kind != "quote"]
    quotes = [
        _wording([block], [link for link in block.links if not _leads_back(link)])
        for block in document.blocks
        if block.kind == "quote"
    ]
    return Outline(_wording(own, [*document.links, *(link for b in own for link in b.links)]), quotes)


def _leads_back(link: Link) -> bool:
    """Forums head a quote with a link to its post."""
    return bool(_BACK_LINK.fullmatch(link.anchor) or (not link.anchor and _TO_A_POST.search(link.url)))


def _wording(blocks: Sequence[Block], links: Iterable[Link]) -> Wording:
    text = " ".join(block.text for block in blocks)[:_SAMPLE]
    phones, emails, messengers = contacts_in(text)
    targets = frozenset(
        [
            *(link.url.rstrip("/").partition("//")[2] or link.url for link in links),
            *map(digits_of, phones),
            *emails,
            *messengers,
        ]
    )
    return Wording(trigram_hashes(words_of(text)), targets or _NO_TARGETS)


def quote_sources(outlines: Sequence[Outline]) -> list[tuple[int, ...]]:
    """For each post, the index of the post that each of its quotes repeats."""
    if not any(outline.quotes for outline in outlines):
        return [()] * len(outlines)
    hashes, owners = _trigram_owners(outlines)
    targets = frozenset().union(*(outline.own.targets for outline in outlines))

    def source_of(quote: Wording, quoter: int) -> int:
        # A link or number slipped into a real quote makes it the quoter's own.
        if not quote.targets <= targets:
            return NOT_ON_PAGE
        if len(quote.trigrams) < _FEWEST_TRIGRAMS:
            return TOO_SHORT
        places = hashes.searchsorted(quote.trigrams) % len(hashes)
        found = owners[places][(hashes[places] == quote.trigrams) & (owners[places] != quoter)]
        if len(found) < max(_SHARE_ON_PAGE * len(quote.trigrams), len(quote.trigrams) - _MOST_NEW_TRIGRAMS):
            return NOT_ON_PAGE
        return int(np.bincount(found + 1).argmax()) - 1

    return [tuple(source_of(q, index) for q in outline.quotes) for index, outline in enumerate(outlines)]


def _trigram_owners(outlines: Sequence[Outline]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """Sorted by hash, then by post. An entry that post -1 owns keeps them from being empty."""
    parts = [np.zeros(1, np.uint32), *(outline.own.trigrams for outline in outlines)]
    # Sorting both as one number is ten times as fast as a stable argsort.
    pairs = np.concatenate(parts, dtype=np.uint64) << np.uint64(32)
    pairs |= np.repeat(np.arange(len(parts), dtype=np.uint64), list(map(len, parts)))
    pairs.sort()
    return (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32).astype(np.int64) - 1


def with_excerpts(document: Document, sources: Sequence[int]) -> Document:
    """The document with each quote that is not on the page marked as an excerpt."""
    if NOT_ON_PAGE not in sources:
        return document
    remaining = iter(sources)
    blocks = [
        block._replace(kind="excerpt") if block.kind == "quote" and next(remaining) == NOT_ON_PAGE else block
        for block in document.blocks
    ]
    return replace(document, blocks=blocks)
