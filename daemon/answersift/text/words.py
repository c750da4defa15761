"""Words, in any script."""

import math
import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_LETTERS_A_WORD = 1.7
# Scripts that put no spaces between words are split into letters, which `word_count` allows for.
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:'[a-z]{{1,2}}\b)?")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]{1,2}\b)?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Normalising takes time in the square of a run of accents, so it is done in pieces.
_PIECE = 256

# Words that are frequent in English and rare in other languages.
ENGLISH_MARKERS = frozenset(
    """the and you your that this with have has had are were but not they them their there what which
    who how why when where can could would should from about just it its it's i'm don't of if or be been
    any some my she his our than then too very does did get know like use try thanks thank please""".split()  # noqa: SIM905
)
STOP_WORDS = ENGLISH_MARKERS | frozenset(
    """a an i is in on to as at by do for he her me no so up us was we will all also am one out
    into more only other such these those u ur""".split()  # noqa: SIM905
)


def plain_letters(text: str) -> str:
    """Undo styled letters (𝐛𝐨𝐥𝐝, ｗｉｄｅ) and drop invisible characters."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", text).replace("’", "'")
    return "".join(_normalised(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))


def _normalised(piece: str) -> str:
    plain = unicodedata.normalize("NFKC", piece)
    # One ligature can stand for a whole phrase, so a run of them is left as it is.
    return plain if len(plain) <= 2 * _PIECE else piece


def words_of(text: str) -> list[str]:
    lowered = plain_letters(text).lower()
    return (_ASCII_WORD if lowered.isascii() else _WORD).findall(lowered)


def is_unspaced(word: str) -> bool:
    return len(word) == 1 and word >= "\u0e00" and bool(_UNSPACED_LETTER.match(word))


def word_count(words: list[str]) -> int:
    letters = 0 if "".join(words).isascii() else sum(map(is_unspaced, words))
    return len(words) - letters + math.ceil(letters / _LETTERS_A_WORD)


def topic_words(words: list[str]) -> frozenset[str]:
    """Distinct content words, cut short so that the forms of a word agree. Unspaced letters go in pairs."""
    if not "".join(words).isascii():
        pairs = [a + b for a, b in pairwise(words) if is_unspaced(a) and is_unspaced(b)]
        words = pairs + [word for word in words if not is_unspaced(word)]
    # Copied from a set, a frozenset takes no spare room.
    return frozenset({_stem(word[:6]) for word in set(words) - STOP_WORDS})


# Cached posts then share one string for a word.
@lru_cache(4096)
def _stem(start: str) -> str:
    return start.rstrip("s")


def trigram_hashes(words: Sequence[str]) -> NDArray[np.uint32]:
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32, len(words))
    return (hashes[:-2] * np.uint32(0x9E3779B1) + hashes[1:-1]) * np.uint32(0x85EBCA6B) + hashes[2:]
