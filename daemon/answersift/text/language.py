"""Tells English from other languages."""

import threading
from functools import cache
from typing import Any

from tokenizers import CompiledTokenizer

from answersift.text.words import ENGLISH_MARKERS

ENGLISH = "en"
_SAMPLE_WORDS = 200
_FEWEST_WORDS = 5
_SURE_MARKER_SHARE = 0.12
_SURE_KNOWN_SHARE = 0.75
# In log-likelihood: names and jargon make short English look a little like many languages.
_MARGIN_OVER_ENGLISH = 16.0
_loading = threading.Lock()


def language_of(words: list[str], tokenizer: CompiledTokenizer) -> str | None:
    """An ISO 639 code, or None where there is too little text to tell.

    The identifier is large and slow to load, so text that is plainly English never reaches it.
    """
    sample = [word for word in words[:_SAMPLE_WORDS] if not word.isdigit()]
    if sum(map(ENGLISH_MARKERS.__contains__, sample)) >= max(1, _SURE_MARKER_SHARE * len(sample)):
        return ENGLISH
    plain = [word for word in sample if word.isascii()]
    other_script = sum(word[0] > "\u036f" for word in sample) > len(sample) / 3
    if len(sample) < _FEWEST_WORDS and not other_script:
        return None
    if not other_script and sum(
        tokenizer.token_to_id(word) is not None for word in plain
    ) >= _SURE_KNOWN_SHARE * len(sample):
        return ENGLISH
    with _loading:
        identifier = _identifier()
    # Chinese and Japanese count a word a character, and are written without spaces.
    ranked = identifier.rank(
        "".join(word if len(word) == 1 and word > "\u0e00" else f" {word} " for word in sample)
    )
    best, likelihood = ranked[0]
    is_clear = likelihood - dict(ranked)[ENGLISH] > _MARGIN_OVER_ENGLISH
    return str(best) if other_script or is_clear else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_pickled_model(MODEL_FILE)
