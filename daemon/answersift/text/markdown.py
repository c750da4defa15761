"""Reads plain text, with the Markdown and BBCode that people type into forums."""

import html
import re

from answersift.text.document import BlockKind, Document, Link
from answersift.text.lines import CODE_END, CODE_START, add_block, add_lines

_FENCE = re.compile(r" {0,3}(`{3,}+|~{3,}+)[^`]*$")
_BBCODE = re.compile(r"(\[/?(?:quote|code)(?:[= ][^\[\]\n]{0,200}+)?\])", re.IGNORECASE)
_INLINE_CODE = re.compile(r"```[^`\n]{1,500}```|`[^`\n]{1,500}`")
_LINK = re.compile(
    r"\[([^\[\]\n]{0,200})\]\(((?:https?:|www\.)[^\s)\[]{1,1000}+)[^)\[\n]{0,200}+\)"
    r"|\[url=\"?([^\[\]\"\s]{1,1000}+)\"?\]([^\[\n]{1,200})\[/url\]",
    re.IGNORECASE,
)
_IMAGE = re.compile(
    r"!\[[^\[\]\n]{0,200}+\]\([^)\[\n]{1,1000}+\)|\[img\][^\[\n]{1,1000}+\[/img\]", re.IGNORECASE
)
_ESCAPED_QUOTE = re.compile(r"^&gt;", re.MULTILINE)
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,2}[.)]) ")
_PROSE_START = re.compile(r"\s*[A-Z][a-z']*(?: [A-Za-z',]+){3}")
_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def read_markdown(text: str) -> Document:
    document = Document(emphasis=text.count("**") // 2)
    document.headings = len(_HEADING.findall(text))
    parts = _split_at_bbcode(_ESCAPED_QUOTE.sub(">", text) if "&gt;" in text else text)
    enclosing: list[BlockKind] = []
    for index, part in enumerate(parts):
        if index % 2 and part[1] == "/":
            del enclosing[-1:]
        elif index % 2:
            enclosing.append("quote" if part[1] in "qQ" else "code")
        elif enclosing:
            add_block(document, enclosing[0], part)
        else:
            _read_lines(document, part, ends_post=index == len(parts) - 1)
    return document


def _split_at_bbcode(text: str) -> list[str]:
    """Text and tags, in turn. With no end tag, as in "please use [code] tags", there is only text."""
    parts = _BBCODE.split(text) if "[/" in text else [text]
    return parts if any(tag[1] == "/" for tag in parts[1::2]) else [text]


def _read_lines(document: Document, text: str, *, ends_post: bool) -> None:
    running: list[str] = []
    code: list[str] = []
    open_fence = ""
    for line in text.splitlines():
        if (fence := _FENCE.match(line)) and fence[1].startswith(open_fence):
            open_fence = "" if open_fence else fence[1]
        elif (
            open_fence
            or (code and not line.strip())
            or _is_indented_code(line, follows_text=bool(running and running[-1].strip()))
        ):
            if running:
                add_lines(document, running, ends_post=False)
                running = []
            code.append(line)
        else:
            if code:
                add_block(document, "code", "\n".join(code))
                code = []
            running.append(_mark_inline(document, line))
    if code:
        add_block(document, "code", "\n".join(code))
    add_lines(document, running, ends_post=ends_post)


def _is_indented_code(line: str, *, follows_text: bool) -> bool:
    # People also indent sentences and nested lists.
    return (
        line.startswith(("    ", "\t"))
        and not follows_text
        and not _LIST_ITEM.match(line)
        and not _PROSE_START.match(line)
    )


def _mark_inline(document: Document, line: str) -> str:
    if "`" in line:
        line, count = _INLINE_CODE.subn(rf"{CODE_START}\g<0>{CODE_END}", line)
        document.inline_code += count
    if "]" not in line or line.startswith(">"):
        return line
    # As in HTML, an image is neither a link nor text.
    line, count = _IMAGE.subn("", line)
    document.images += count

    def mark_link(found: re.Match[str]) -> str:
        group = 2 if found[2] else 3
        document.links.append(Link(html.unescape(found[group]), found[1] or found[4] or ""))
        start, end = (offset - found.start() for offset in found.span(group))
        return f"{found[0][:start]}{CODE_START}{found[group]}{CODE_END}{found[0][end:]}"

    return _LINK.sub(mark_link, line)
