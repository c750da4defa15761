"""Cuts a post into the pieces that can be scored and quoted: sentences, code blocks and quotes."""

import re
from functools import lru_cache
from typing import NamedTuple

from answersift.text.addresses import replace_addresses
from answersift.text.document import BlockKind, Document
from answersift.text.sentences import Sentence, split

_SAMPLE = 400
_FEWEST_WORDS = 4
_PLAIN_WORD = re.compile(r"[(\"'+]?[^\W_]+(?:['’-][^\W_]+)*[)\"'.,:!?%]*")
_WORDY_SHARE = 0.75


class Segment(NamedTuple):
    """`sentence` is None for code, for quotes and for a stretch with no word."""

    kind: BlockKind
    text: str
    sentence: Sentence | None = None

    @property
    def quotable(self) -> str:
        return self.sentence.text if self.sentence else self.text.strip()


def segments_of(document: Document) -> list[Segment]:
    segments = []
    for block in document.blocks:
        if block.kind in ("prose", "excerpt"):
            segments += [Segment(block.kind, *stretch) for stretch in split(block.text, block.masked)]
        else:
            segments.append(Segment(block.kind, block.text))
    return segments


def own_sentences(segments: list[Segment]) -> list[Sentence]:
    return [segment.sentence for segment in segments if segment.sentence and segment.kind == "prose"]


def sentences_of(document: Document) -> list[Sentence]:
    return own_sentences(segments_of(document))


def is_wordy(code: str) -> bool:
    """Whether something set as code reads as running text."""
    return _is_wordy(code[:_SAMPLE]) or (len(code) > _SAMPLE and _is_wordy(code[-_SAMPLE // 2 :]))


# The lure and the digest each ask about the same block.
@lru_cache(64)
def _is_wordy(sample: str) -> bool:
    sample = replace_addresses(sample, "link")
    words = sample.split()
    if not sample.isascii() and sum(map(str.isalpha, sample)) >= _WORDY_SHARE * len(sample):
        return True
    plain = sum(map(bool, map(_PLAIN_WORD.fullmatch, words)))
    return plain >= max(_FEWEST_WORDS, _WORDY_SHARE * len(words))
