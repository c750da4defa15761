"""Words, in any script."""

import re
import unicodedata

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# Scripts that put no spaces between words count one word a character.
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


def topic_words(words: list[str]) -> frozenset[str]:
    """Distinct content words, cut short so that the forms of a word agree."""
    return frozenset(word[:6].rstrip("s") for word in set(words) - STOP_WORDS)
