"""Chooses the tokens of a post that an encoder reads, since its time grows with their number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import CompiledTokenizer

from answersift.inference.manifest import EncoderSpec, Role
from answersift.text.document import Link
from answersift.text.segments import Segment, is_wordy
from answersift.text.words import plain_letters

_HEAD_SHARE = 0.72
_CODE_CHARACTERS = 160
_EXCERPT_TOKENS = 48
_CHARACTERS_A_TOKEN = 10
_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s)\]>\"]+")
_PATH_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{3,20}(?![A-Za-z0-9])")
_NAME = re.compile(r"[A-Za-z_]\w+")
_REPEATS = re.compile(r"([^\w\s])\1{2,}")
_EXTRA = -1


class Digest(NamedTuple):
    """`segments` gives each token's place among the post's segments, or -1 for the marks around them."""

    tokens: list[int]
    segments: list[int]


class Digester:
    def __init__(self, spec: EncoderSpec, tokenizer: CompiledTokenizer) -> None:
        self._spec, self.tokenizer = spec, tokenizer
        self._openings = {role: [spec.start, *self._tokens(marker)] for role, marker in spec.markers.items()}

    def of_text(self, text: str, role: Role) -> Digest:
        return self.of_segments([Segment("prose", text)], role)

    def of_segments(self, segments: Sequence[Segment], role: Role) -> Digest:
        """The start and the end, where people say how things went and what they ask."""
        budget = self._spec.budgets[role]
        tokens: list[int] = []
        places: list[int] = []
        excerpt_room = _EXCERPT_TOKENS if any(segment.kind == "prose" for segment in segments) else budget
        for index in _near_the_ends(segments, budget * _CHARACTERS_A_TOKEN):
            own = self._tokens(_ends_of(_summary(segments[index], budget), budget * _CHARACTERS_A_TOKEN))
            if segments[index].kind == "excerpt":
                own = own[:excerpt_room]
                excerpt_room -= len(own)
            tokens += own
            places += [index] * len(own)
        if len(tokens) > budget:
            middle = slice(head := round(_HEAD_SHARE * budget), head - budget)
            del tokens[middle], places[middle]
        opening = self._openings.get(role, [self._spec.start])
        return Digest([*opening, *tokens, self._spec.end], [*[_EXTRA] * len(opening), *places, _EXTRA])

    def _tokens(self, text: str) -> list[int]:
        text = plain_letters(text)
        # Typed text must not pass for the encoder's own marks.
        encoding = self.tokenizer.encode(
            text.lower() if self._spec.lower_case else text,
            add_special_tokens=False,
            encode_special_tokens=True,
        )
        return list(encoding.ids)


def _near_the_ends(segments: Sequence[Segment], characters: int) -> list[int]:
    """The segments that could reach the digest, so that a huge post is not tokenised whole."""
    chosen: set[int] = set()
    for order in (range(len(segments)), reversed(range(len(segments)))):
        room = characters
        for index in order:
            chosen.add(index)
            kind, text, _ = segments[index]
            if (room := room - (len(text) if kind == "prose" else 10) - 1) < 0:
                break
    return sorted(chosen)


def _summary(segment: Segment, budget: int) -> str:
    kind, text, _ = segment
    if kind == "quote":
        return '"'
    if kind == "code" and not is_wordy(text):
        # Brackets and operators would use up the budget; the names carry the meaning.
        names = " ".join(dict.fromkeys(_NAME.findall(text[: 8 * _CODE_CHARACTERS])))
        return f"` {(names or text)[:_CODE_CHARACTERS]} `"
    text = _ends_of(text, 2 * budget * _CHARACTERS_A_TOKEN)
    if "://" in text or "www." in text:
        text = _ADDRESS.sub(_address_words, text)
    text = _REPEATS.sub(r"\1\1", text)
    return (
        f"` {text[: 2 * _CODE_CHARACTERS]} `"
        if kind == "code"
        else f"> {text}"
        if kind == "excerpt"
        else text
    )


def _address_words(found: re.Match[str]) -> str:
    host = Link(found[0], "").host
    path = found[0].lower().partition(host)[2] if host else ""
    return " ".join(["http", host, *_PATH_WORD.findall(path)[-5:]])


def _ends_of(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length * 3 // 4]} {text[-length // 4 :]}"
