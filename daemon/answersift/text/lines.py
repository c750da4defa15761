"""Sorts lines of running text into prose, unmarked code and logs, quotes and signatures."""

import re
import textwrap
from collections.abc import Iterable

from answersift.text.addresses import links_in, replace_addresses
from answersift.text.document import MASK, Block, BlockKind, Document, Link

# The HTML and Markdown readers put these around inline code.
CODE_START, CODE_END = "\ue001", "\ue002"

_INLINE_CODE = re.compile(f"{CODE_START}([^{CODE_START}{CODE_END}]*){CODE_END}")
# A query string, an operator or a formula is no sentence's punctuation.
_TECHNICAL = re.compile(
    r"""(?<!\S) (?=[^\s?]*+\ ?\?) (?: \?(?=\ \S{1,40}\ :\ )
      | \S{0,200}? (?: \?\$?\w{1,40}= | <\? | \?> | \?[.:](?![DPp]\b)\w | \(\? | [=,]\ ?\?(?=[,)])
                     | \.[a-z]{2,6}/[\w/-]{0,80}+\?\w ) \S* )""",
    re.VERBOSE,
)
_CODE_LINE = re.compile(
    r"""^(?: [$#>]\ (?:sudo|cd|ls|git|npm|pip|apt|curl|python|docker|cat|grep|make|echo)\b
      | at\ [\w$.<>]+\ ?\( | Traceback\ \( | File\ ".{1,300}",\ line\ \d | Caused\ by:
      | \[?\d{4}[-/]\d\d[-/]\d\d[T\ ]\d\d:\d\d | \[?\d\d:\d\d:\d\d\b
      | [A-Z][a-z]{2}\ {1,2}\d\d?\ \d\d:\d\d:\d\d
      | \[?(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|SEVERE)(?:[\]:]|\ +[\[\w.]+[\]:.]) | \[\ *\d+\.\d+\]
      | [\w.]{1,200}(?:Exception|Error):\ | (?:error|warning|fatal)(?:\[\w+\])?:\ | [VDIWE]/\w+[(:]
      | </?[A-Za-z?!][\w:-]*(?:\ [^<>]*)?> | //|/\* | \#(?:include|define|import|!/)
      | (?:SELECT\ .{1,300}\ FROM|INSERT\ INTO|UPDATE\ \w+\ SET|DELETE\ FROM)\b
      | (?:(?:var|let|const|int|String)\ )?[$\w.\[\]]{1,80}\ ?[+:]?=\ ?[^\s=]+(?:\ \S+){0,6}$(?<!\w\?)
      | [{}\]] | "[\w-]{1,80}"\ ?: )""",
    re.VERBOSE,
)
_CODE_ENDING = re.compile(r"(?:\w\([^()]*\)+;|\(\);|[{}]|=[^=;]{1,80};)$")
# People run their own words into a line of code: "TypeError: x is undefined. How do I fix it?"
_OWN_QUESTION = re.compile(r"\b(?:I|my|[Aa]ny(?:one|body| ideas?))\b[^.?!\"]{0,150}+\?(?: |$)|\b[Ww]hy\?$")
_OWN_OPENING = re.compile(r"@?[A-Z][A-Za-z']*+[,.]?(?: [A-Za-z']++[,.]?){5}")
_COMMENT_OR_LOG_START = "/#$[0123456789"
_QUOTE_HEADING = re.compile(r"(?:On .{6,120}|[\w .@-]{1,40}) (?:wrote|said|writes):$")
_FORWARDED = re.compile(r"-{2,} ?(?:Original|Forwarded) message ?-{2,}$", re.IGNORECASE)
_SIGNATURE_RULE = re.compile(r"(?:--|_{4,})$")
_DEVICE_SIGNATURE = re.compile(r"Sent (?:from|via|using) my .{2,60}$")
_BULLET = re.compile(r"(?:[-*•+]|\d{1,2}[.)]|#{1,6}) ")
_SIGNATURE_LINES = 5
_WRAPPED_LINE_LENGTHS = range(45, 101)


def add_lines(document: Document, lines: list[str], *, ends_post: bool) -> None:
    """Append lines of running text, where an empty line ends a paragraph."""
    lines = [" ".join(line.split()) for line in lines]
    remaining = sum(map(bool, lines))
    rest: BlockKind | None = None
    paragraph: list[str] = []
    quoted = ""
    for line in lines:
        remaining -= bool(line)
        if ends_post and not rest and (paragraph or document.blocks):
            if _FORWARDED.match(line):
                rest = "quote"
            elif remaining <= _SIGNATURE_LINES and _SIGNATURE_RULE.match(line):
                # Two rules frame something, such as a log, and the post goes on below.
                rest = "signature" if lines.count(line) == 1 else None
        kind = (rest or _kind_of(line)) if line else None
        if quoted and kind == "prose" and line[0].islower() and _continues(quoted, line):
            kind = "quote"  # Markdown needs ">" only on a quote's first line.
        quoted = line if kind == "quote" else ""
        if paragraph and not (kind == "prose" and _continues(paragraph[-1], line)):
            _add_prose(document, " ".join(paragraph))
            paragraph = []
        if kind == "prose":
            paragraph.append(line)
        elif kind:
            add_block(document, kind, line)
    if paragraph:
        _add_prose(document, " ".join(paragraph))


def add_block(document: Document, kind: BlockKind, text: str, links: Iterable[Link] = ()) -> None:
    """`links` are those that the block's text does not spell out."""
    text, links = (
        (textwrap.dedent(_unmarked(text)) if kind == "code" else _unmarked(text)).strip(),
        tuple(links),
    )
    if text or links:
        hosts = {link.host for link in links}
        written = (link for link in links_in(text) if link.host not in hosts)
        document.blocks.append(Block(kind, text, text, (*links, *written)))


def _kind_of(line: str) -> BlockKind:
    if _looks_like_code(line) and not _holds_own_question(line):
        return "code"
    if line[0] == ">" or (line[-1] == ":" and _QUOTE_HEADING.match(line)):
        return "quote"
    return "signature" if _DEVICE_SIGNATURE.match(line) else "prose"


def _looks_like_code(line: str) -> bool:
    if _CODE_LINE.match(line):
        return True
    return line[-1] in ";{}" and bool(_CODE_ENDING.search(line[-200:])) and not _OWN_OPENING.match(line)


def _holds_own_question(line: str) -> bool:
    return "?" in line and line[0] not in _COMMENT_OR_LOG_START and bool(_OWN_QUESTION.search(line))


def _continues(before: str, line: str) -> bool:
    """Whether the line break is only a mail program's wrapping."""
    if before[-1] in ".!?:" or _BULLET.match(line):
        return False
    return len(before) in _WRAPPED_LINE_LENGTHS and (line[0].islower() or len(before) >= 68)


def _unmarked(text: str) -> str:
    return text.replace(CODE_START, "").replace(CODE_END, "")


def _blank(found: re.Match[str]) -> str:
    return MASK * len(found[0])


def _add_prose(document: Document, text: str) -> None:
    masked = text
    if has_code := CODE_START in text or CODE_END in text:
        masked = _unmarked(_INLINE_CODE.sub(lambda found: MASK * len(found[1]), text))
        text = _unmarked(text)
    if masked.endswith("}") and (code_start := masked.find("{")) >= 0:
        masked = masked[:code_start].ljust(len(masked), MASK)
    document.links += links_in(masked)
    masked = replace_addresses(masked, _blank)
    # An address in inline code cannot be clicked, but it can be read.
    known = {link.host for link in document.links[-20:]}
    in_code = tuple(link for link in links_in(text) if link.host not in known) if has_code else ()
    if "?" in masked[:-1]:
        masked = _TECHNICAL.sub(_blank, masked)
    document.list_items += bool(_BULLET.match(text)) and text[0] != "#"
    if text.strip():
        document.blocks.append(Block("prose", text, masked, in_code))
