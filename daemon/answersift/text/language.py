"""Tells English from other languages."""

import threading
from functools import cache
from typing import Any

from tokenizers import CompiledTokenizer

from answersift.text.words import ENGLISH_MARKERS, is_unspaced

ENGLISH = "en"
# ISO 639's code for a language that cannot be named.
UNDETERMINED = "und"
# Written in Latin letters and mixed with English words, these fool the identifier.
_ROMANISED = {
    "hi": frozenset(
        """hai hain nahi nahin kya kaise karo karna kar mein aap aur bhi bhai yeh ye woh ko ka ki ke se hoga
        raha rahi mujhe mera apna kuch sakte toh tha yaar""".split()  # noqa: SIM905
    ),
    "tl": frozenset(
        """ang ng mga lang po naman yung ako ko mo sa na ba pa din rin kasi hindi wala meron dito pwede
        salamat talaga siya kung""".split()  # noqa: SIM905
    ),
}
_ROMANISED_WORDS, _ROMANISED_SHARE = 3, 0.2
_UNDETERMINED_WORDS, _UNDETERMINED_KNOWN_SHARE = 10, 0.45
_SAMPLE_WORDS, _LONGEST_WORD = 200, 40
_FEWEST_WORDS, _FEWEST_LETTERS = 5, 5
_SURE_MARKER_SHARE = 0.12
_SURE_KNOWN_SHARE = 0.75
# In log-likelihood: names and jargon make short English look a little like many languages.
_MARGIN_OVER_ENGLISH = 16.0
# A few words of these are easily taken for a rarer, kindred language.
_COMMON, _COMMON_MARGIN = ("de", "es", "fr", "ja", "pt", "ru", "zh"), 18.0
_loading = threading.Lock()


def language_of(words: list[str], tokenizer: CompiledTokenizer) -> str | None:
    """An ISO 639 code, or None where there is too little text to tell.

    The identifier is large and slow to load, so text that is plainly English never reaches it.
    """
    sample = [word for word in words[:_SAMPLE_WORDS] if not word.isdigit()]
    if 2 * sum(len(word) for word in sample if len(word) > _LONGEST_WORD) > sum(map(len, sample)):
        return None  # A hash, or a hand on the keyboard.
    markers = sum(map(ENGLISH_MARKERS.__contains__, sample))
    for language, common in _ROMANISED.items():
        if len(common.intersection(sample)) >= _ROMANISED_WORDS and (
            sum(map(common.__contains__, sample)) > max(markers, _ROMANISED_SHARE * len(sample))
        ):
            return language
    # One marker may be a command's name, or a word that another language spells the same.
    if markers >= max(2, _SURE_MARKER_SHARE * len(sample)):
        return ENGLISH
    foreign = [word for word in sample if word[0] > "\u036f"]
    has_enough = sum(map(len, foreign)) >= _FEWEST_LETTERS or sum(map(is_unspaced, foreign)) > 1
    other_script = has_enough and len(foreign) > len(sample) / 3
    if len(sample) < _FEWEST_WORDS and not other_script:
        return ENGLISH if markers and all(map(str.isascii, sample)) else None
    # The vocabulary also holds the short words of other languages.
    telling = [word for word in sample if len(word) > 3] or sample
    known = sum(word.isascii() and tokenizer.token_to_id(word) is not None for word in telling) / len(telling)
    if not other_script and known >= _SURE_KNOWN_SHARE:
        return ENGLISH
    with _loading:
        identifier = _identifier()
    # Chinese and Japanese count a word a character, and are written without spaces.
    counts = identifier.instance2fv("".join(word if is_unspaced(word) else f" {word} " for word in sample))
    # Its own `rank` multiplies the whole table through BLAS, whose threads then take a core from the
    # encoders.
    seen = counts.nonzero()[0]
    likelihoods = (identifier.nb_ptc[seen] * counts[seen, None]).sum(0) + identifier.nb_pc
    ranked = list(zip(identifier.nb_classes, likelihoods.tolist(), strict=True))
    best, likelihood = max(ranked, key=lambda each: each[1] + _COMMON_MARGIN * (each[0] in _COMMON))
    is_clear = likelihood - dict(ranked)[ENGLISH] > _MARGIN_OVER_ENGLISH
    if other_script or is_clear:
        return str(best)
    is_foreign = len(sample) >= _UNDETERMINED_WORDS and not markers and known < _UNDETERMINED_KNOWN_SHARE
    return UNDETERMINED if is_foreign and best != ENGLISH else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_pickled_model(MODEL_FILE)
