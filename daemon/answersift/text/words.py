"""Words, in any script."""

import re
import unicodedata

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# Scripts that put no spaces between words count one word a character.
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:'[a-z]{{1,2}}\b)?")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]{1,2}\b)?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")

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
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("’", "'")


def words_of(text: str) -> list[str]:
    lowered = plain_letters(text).lower()
    return (_ASCII_WORD if lowered.isascii() else _WORD).findall(lowered)


def topic_words(words: list[str]) -> frozenset[str]:
    """Distinct content words, cut short so that the forms of a word agree."""
    return frozenset(word[:6].rstrip("s") for word in set(words) - STOP_WORDS)
