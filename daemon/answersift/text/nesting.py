"""Spots the HTML on which a browser's parsing rules take far more than linear time or memory."""

import re

MAX_DEPTH = 200

_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z) | <[!?][^>]*+
      | <(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+)""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED_VALUE = re.compile(r"""=\s*+(?:"[^"]*+"|'[^']*+')""")
# Each attribute is compared with all before it.
_LONGEST_ATTRIBUTE_NAMES = 1_000
_NEVER_NESTED = frozenset({"br", "img", "hr", "p", "li", "td", "tr", "input", "meta", "link", "wbr", "col"})
# Inside these, every element nests.
_FOREIGN = frozenset({"svg", "math"})
# One of these that is left open is copied into every later paragraph.
_FORMATTING = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905
_ELEMENT_SIZE = 50
_COPIES_A_CHARACTER = 4
# Tags times characters: a smaller post is cheap whatever it holds.
_ALWAYS_CHEAP = 200_000


def is_too_tangled(source: str) -> bool:
    """Errs towards True: an end tag counts only where it closes the innermost element."""
    if (source.count("<") + _ELEMENT_SIZE) * len(source) < _ALWAYS_CHEAP:
        return False
    # Each open element's name, the size of the formatting open there, and whether it is foreign.
    stack = [("", 0, False)]
    room_for_copies = _COPIES_A_CHARACTER * len(source)
    for closing, name, attributes in _TAG.findall(source.lower()):
        innermost, formatting, foreign = stack[-1]
        if not name:
            continue
        if closing and name == innermost:
            stack.pop()
            room_for_copies -= formatting * (name not in _FORMATTING)
        elif closing or (name in _NEVER_NESTED and not foreign):
            room_for_copies -= formatting * (name != "br")
        elif not (foreign and attributes.endswith("/")):
            size = (_ELEMENT_SIZE + len(attributes)) * (name in _FORMATTING)
            stack.append((name, formatting + size, foreign or name in _FOREIGN))
        if len(stack) > MAX_DEPTH or room_for_copies < 0 or _has_too_many(attributes):
            return True
    return False


def _has_too_many(attributes: str) -> bool:
    return (
        len(attributes) > _LONGEST_ATTRIBUTE_NAMES
        and len(_QUOTED_VALUE.sub("", attributes)) > _LONGEST_ATTRIBUTE_NAMES
    )
