"""Reads a post's HTML."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from answersift.text.document import BlockKind, Document, Link
from answersift.text.lines import CODE_END, CODE_START, add_block, add_lines
from answersift.text.nesting import is_too_tangled

_SKIPPED = frozenset(
    {"script", "style", "noscript", "template", "svg", "button", "select", "iframe", "-comment"}
)
_PARAGRAPHS = frozenset(
    """p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 table tr td th section article aside header footer
    figure figcaption details summary hr center""".split()  # noqa: SIM905
)
_INLINE_CODE = frozenset({"code", "kbd", "samp", "tt", "math"})
_COUNTERS = {"img": "images", "li": "list_items", "b": "emphasis", "strong": "emphasis", "em": "emphasis"}
_COUNTERS |= {"i": "emphasis"} | {f"h{level}": "headings" for level in range(1, 7)}
_KIND_BY_TAG: dict[str, BlockKind] = {"pre": "code", "textarea": "code", "blockquote": "quote"}
_KIND_BY_CLASS: dict[str, BlockKind] = {
    **dict.fromkeys(["quote", "bbcode_quote", "quotecontent", "ipsquote", "gmail_quote", "onebox"], "quote"),
    **dict.fromkeys(["code", "codebox", "bbcode_code", "codeblock"], "code"),
    **dict.fromkeys(["signature", "sig", "message-signature", "usersignature"], "signature"),
}
_PICTURE = re.compile(r"[^?#]*\.(?:png|jpe?g|gif|webp|svg)$", re.IGNORECASE)
_ELSEWHERE = re.compile(r"https?:|//|tel:|mailto:|tg:|whatsapp:", re.IGNORECASE)
# The site's own redirect.
_ONWARD = re.compile(r"/[^/?][^?]*\?(?:[^&]*&){0,5}?\w+=(https?(?::|%3A)[^&]*)", re.IGNORECASE)
_LINE_BREAKS = ("br", "div", "p", "li")
_BLANK_LINES = re.compile(r"\n\n+")
_HREF = re.compile(r"""href=["']?(https?://[^\s"'<>]+)""", re.IGNORECASE)
_WHOLE_TAG = re.compile(r"<[^<>]*>")


def read_html(source: str) -> Document:
    walk = _Walk()
    if is_too_tangled(source):
        # Such a post is read without its structure.
        source = _WHOLE_TAG.sub(lambda tag: f" {' '.join(_HREF.findall(tag[0]))} ", source).replace(
            "<", "&lt;"
        )
    if body := LexborHTMLParser("<body>" + source).body:
        walk.run(body)
    walk.flush(ends_post=True)
    document = walk.document
    # An address written out as its link's text is found twice.
    written_out = {link.host for link in walk.anchors if not link.anchor}
    document.links = walk.anchors + [link for link in document.links if link.host not in written_out]
    return document


def _kind_of(node: LexborNode, tag: str) -> BlockKind | None:
    if tag in ("div", "aside", "p") and (classes := node.attrs.get("class")):
        return next(filter(None, map(_KIND_BY_CLASS.get, classes.lower().split())), None)
    return _KIND_BY_TAG.get(tag)


class _Walk:
    """Gathers running text, and hands it on whenever code, a quote or a signature interrupts it."""

    def __init__(self) -> None:
        self.document = Document()
        self.pieces: list[str] = []
        self.anchors: list[Link] = []

    def flush(self, *, ends_post: bool = False) -> None:
        add_lines(self.document, "".join(self.pieces).split("\n"), ends_post=ends_post)
        self.pieces.clear()

    def run(self, body: LexborNode) -> None:
        # Holds each open element's next sibling, and the text that closing the element adds.
        stack: list[tuple[LexborNode | None, str]] = [(body.first_child, "")]
        while stack:
            node, closing = stack.pop()
            self.pieces.append(closing)
            while node is not None:
                tag = node.tag or ""
                if tag == "-text":
                    self.pieces.append((node.text_content or "").replace("\n", " "))
                elif self._enters(node, tag):
                    gap = "\n\n" if tag in _PARAGRAPHS else ""
                    self.pieces.append(gap)
                    stack.append((node.next, gap))
                    node = node.first_child
                    continue
                node = node.next

    def _enters(self, node: LexborNode, tag: str) -> bool:
        """Take note of an element; True where its children are running text."""
        if tag in _SKIPPED:
            return False
        if tag == "br":
            self.pieces.append("\n")
            return False
        kind = _kind_of(node, tag)
        if tag in _INLINE_CODE:
            code = node.text()
            if "\n" not in code.strip():
                self.pieces.append(CODE_START + code.replace("\n", " ") + CODE_END)
                self.document.inline_code += 1
                self.anchors += filter(None, map(_link_of, node.css("a[href]")))
                return False
            kind = "code"
        if kind:
            self.flush()
            links = filter(None, map(_link_of, node.css("a[href]")))
            add_block(
                self.document, kind, _code_in(node) if kind == "code" else node.text(separator=" "), links
            )
            return False
        if tag == "a" and (link := _link_of(node)):
            self.anchors.append(link)
        elif counter := _COUNTERS.get(tag):
            setattr(self.document, counter, getattr(self.document, counter) + 1)
        return True


def _link_of(node: LexborNode) -> Link | None:
    """None for a link within the site, or one that only opens its picture."""
    url = (node.attrs.get("href") or "").strip()
    anchor = " ".join(node.text().split())
    if onward := _ONWARD.match(url):
        url = unquote(onward[1])
    opens_picture = (
        _PICTURE.match(url)
        and node.css_first("img")
        and (not anchor or "lightbox" in (node.attrs.get("class") or ""))
    )
    if not _ELSEWHERE.match(url) or opens_picture:
        return None
    is_address = " " not in anchor and Link(anchor, "").host == Link(url, "").host
    return Link(url, "" if is_address else anchor)


def _code_in(node: LexborNode) -> str:
    """Older forums break lines of code with elements."""
    if not node.css_first("br, div, p, li"):
        return node.text()
    pieces = (
        each.text_content or "" if each.tag == "-text" else "\n" * (each.tag in _LINE_BREAKS)
        for each in node.traverse(True)
    )
    return _BLANK_LINES.sub("\n", "".join(pieces))
