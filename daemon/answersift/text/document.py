"""A post, parsed once into the parts that the judges read."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from answersift.text.words import words_of

# An excerpt is set off like a quote, but its words stand nowhere else on the page, so they count as the
# post's.
BlockKind = Literal["prose", "code", "quote", "excerpt", "signature"]

# Stands for one character of inline code or of an address in `Block.masked`.
MASK = "\ue000"
_MASK_RUN = re.compile(MASK + "+")
_HOST = re.compile(r"(?:[a-z]+:)?/*(?:[^/\\?#\s]*@)?(?:www\.)?([^/\\:?#\s]*)", re.IGNORECASE)


class Link(NamedTuple):
    """`anchor` is empty for a bare address."""

    url: str
    anchor: str

    @property
    def host(self) -> str:
        found = _HOST.match(self.url)
        return found[1].lower() if found else ""


class Block(NamedTuple):
    """A paragraph. `masked` is `text`, at the same length, with inline code and addresses blanked.

    `links` are those outside running text: in a quote, a signature or code.
    """

    kind: BlockKind
    text: str
    masked: str
    links: tuple[Link, ...] = ()


@dataclass
class Document:
    """`links` are those in running text."""

    blocks: list[Block] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    images: int = 0
    list_items: int = 0
    inline_code: int = 0
    emphasis: int = 0
    headings: int = 0

    def text_of(self, *kinds: BlockKind) -> str:
        return "\n".join(block.text for block in self.blocks if block.kind in kinds)

    @cached_property
    def prose(self) -> str:
        """The author's own sentences, without code or addresses."""
        return _MASK_RUN.sub(" ", "\n".join(block.masked for block in self.blocks if block.kind == "prose"))

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.prose)

    @property
    def question_marks(self) -> int:
        return self.prose.count("?") + self.prose.count("？")
