"""Splits prose into sentences, as people type them on forums."""

import re
from typing import NamedTuple

from answersift.text.document import MASK

QUESTION_MARKS = "?？؟՞፧⁇⁈⁉‽\u037e"
_EACH_QUESTION_MARK = tuple(QUESTION_MARKS)
SENTENCE_ENDS = ".!…。！।։۔።" + QUESTION_MARKS

_ABBREVIATIONS = frozenset(
    """e.g eg i.e ie vs v cf al mr mrs ms dr prof st jr sr fig figs eq eqn sec ch vol pp approx
    incl esp dept inc ltd corp co ver rev ref tel govt univ opp resp viz ex
    z.b d.h u.a bzw ca ggf evtl vgl nr inkl sra aprox p.ej т.е т.к напр""".split()  # noqa: SIM905
)
# These end a sentence only where a capital follows.
_FINAL_ABBREVIATIONS = frozenset(
    """etc a.m p.m u.s u.k ph.d no min max qr rs p jan feb aug sep sept oct nov dec
    ft yd mi lb lbs oz gal qt pt tsp tbsp hr hrs mins secs mo yr yrs sq cu pc pcs""".split()  # noqa: SIM905
)
# Greek asks with a semicolon.
_GREEK_MARK = ";(?<=[\u0386-\u03ce];)"
_BOUNDARY = re.compile(rf"[{SENTENCE_ENDS}]+(?: [?!]+(?!\w))*[\"'”’)\]*_」]*|{_GREEK_MARK}")
# What may follow a question mark without a space: a list's number, a dash, a face or a new clause.
_AFTER_A_QUESTION = re.compile(r"\d\d?[.)] |[-–—/]+ ?[A-Za-z]|[:;]-?[()DPp](?!\w)|, I\b|[\u2600-\U0001faff]")
# After an initial stands a name, which these are not.
_NOT_A_NAME = re.compile(
    r" (?:How|What|Why|When|Where|Which|Who|Can|Could|Is|Are|Does|Would|Any|Please|But|The|It|I(?!\.))\b"
)
_LAST_WORD = re.compile(r"[\w.]*$")
_CAPITALISED_WORD = re.compile(rf"(?:I|[A-Z][a-z']+)(?:,? [a-zA-Z\"“{MASK}]|[?!]|$)")
_SENTENCE_OPENER = re.compile(
    r"(?:i|how|what|why|where|can|could|is|does|any|anyone|please|pls|thanks) [a-z]+ [a-z]", re.IGNORECASE
)
# German writes ordinals with a dot: "am 2. Mai", "nach dem 3. Versuch".
_ORDINAL = re.compile(
    r"(?<!\bI )\b(?:am|im|vom|zum|zur|beim|ab|seit|bis|de[mnrs]|die|das|jede[mnrs]?"
    r"|[ms]?eine?[mnrs]?) \d{1,3}$",
    re.IGNORECASE,
)
# A mark that is spoken of, not asked with: 'a "?" after the name', "use the ? operator", or a reported
# question.
_LITERAL_MARK = re.compile(
    r"""(?<=["'“‘«(\[])\?{1,2}(?=["'”’»)\]])
      | (?<!\w)["'“‘][A-Z][^"“”?]{1,120}\?["'”’](?=,?\ [a-z])
      | (?:(?<=\ba\ )|(?<=\bthe\ )|(?<=\beach\ )|(?<=\btrailing\ ))\?{1,2}(?=[.,]|\ [a-z])
      | (?<=\ )\?{1,2}(?=\ (?:operator|character|symbol|sign|mark|placeholder|wildcard|icon|button|key|means
      | matches
                              |instead|with|after|before|in\ the|at\ the|and\ [*+&]|or\ [*+&])s?\b)""",
    re.VERBOSE,
)
_LEADER = re.compile(r"[\s,]*(?:(?:[-*•+]|\(?\d{1,2}[.)]|#{1,6}) +)?")
_LETTER = re.compile(r"[^\W\d_]")
_MASK_RUN = re.compile(MASK + "+")


class Sentence(NamedTuple):
    """`text` is as written; `plain` has a neutral word in place of inline code and addresses."""

    text: str
    plain: str


def ends_asking(text: str) -> bool:
    return text.rstrip().endswith(_EACH_QUESTION_MARK)


def split(text: str, masked: str) -> list[tuple[str, Sentence | None]]:
    """Stretches that together make up `text`, each with its sentence, or None where it holds no word."""
    if "?" in masked[:-1]:
        masked = _LITERAL_MARK.sub(lambda found: MASK * len(found[0]), masked)
    ends = [found.end() for found in _BOUNDARY.finditer(masked) if _ends_sentence(masked, found)]
    stretches = []
    for start, end in zip([0, *ends], [*ends, len(masked)], strict=True):
        leader = _LEADER.match(masked, start, end)
        begin = leader.end() if leader else start
        plain = masked[begin:end].strip()
        is_sentence = _LETTER.search(plain) or (MASK in plain and plain[-1] in QUESTION_MARKS)
        stretch = text[start:end]
        # Sentences are cached, so equal strings are kept once.
        written = stretch[begin - start :].strip()
        plain = _MASK_RUN.sub("X", plain) if MASK in plain else plain
        sentence = Sentence(written, written if plain == written else plain) if is_sentence else None
        stretches.append((stretch, sentence))
    return stretches


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    marks, start, end = found[0], found.start(), found.end()
    following = text[end : end + 40]
    upcoming = following.lstrip()[:1]
    if marks[-1] == "?" and _AFTER_A_QUESTION.match(following):
        return True
    if not upcoming or upcoming in ",;:":
        return False
    if marks[0] not in ".?!…":
        return marks[0] != "՞"  # The Armenian mark stands inside its sentence.
    if marks[-1] in ")]\"”'’" and upcoming.islower():
        return False  # "a fruity (banana?) flavour"
    if "?" in marks or "!" in marks:
        return following[0] == " " or upcoming.isalpha()
    if marks.startswith(("..", "…")):
        return upcoming.isupper() or bool(_SENTENCE_OPENER.match(following.lstrip()))
    return _is_full_stop(text, start, following)


def _is_full_stop(text: str, start: int, following: str) -> bool:
    """Whether the dot at `start` ends a sentence, and is no part of a name, number or abbreviation."""
    last = _LAST_WORD.search(text[max(0, start - 16) : start])
    word = last[0].lower() if last else ""
    if word in _ABBREVIATIONS or (
        word.isdigit()
        and _ORDINAL.search(text[max(0, start - 12) : start])
        and not _NOT_A_NAME.match(following)
    ):
        return False
    if word == "in" and text[max(0, start - 5) : start - 2].rstrip()[-1:].isdigit():
        return following.lstrip()[0].isupper()  # Inches.
    if len(word) == 1 and text[start - 1].isupper() and word != "i":
        is_unit = text[max(start - 2, 0)] == "°"
        return (is_unit and following.lstrip()[0].isupper()) or bool(_NOT_A_NAME.match(following))
    if following[0] != " ":
        # A missing space, unless this is a name such as java.util.List or a version number.
        opens = _CAPITALISED_WORD.match(following) or _SENTENCE_OPENER.match(following)
        return bool(opens) and ("." not in word or word.replace(".", "").isdigit())
    before = text[max(0, start - 5) : start - len(word)].rstrip()[-1:]
    if word.isdigit() and len(word) <= 2 and before in ".?:":
        return False  # The number of a list item.
    return following.lstrip()[0].isupper() or word not in _FINAL_ABBREVIATIONS
