"""The model-written fixtures. All but the non-threads tell the same thread, each in its own markup.

A fixture gives its address in a canonical link, and lists in `<meta name="shows">` the fields that it has.
"nested" there means that the last post replies to the one before, "comment" that the first answer has one,
and "title-only" that the question has no text.
"""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from tests.support.browsers import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "readers"
TITLE = "Why is my loaf dense?"
QUESTION = "My sourdough comes out as heavy as a brick, although the starter doubles overnight."
ANSWERS = [
    "Let it rise for longer, as this guide explains. water = 0.7 * flour",
    "A colder kitchen slows everything down, so try a warmer shelf.",
]
FIRST_ANSWER = {
    "author": "li",
    "created": "2026-03-01T10:30:00Z",
    "score": 4,
    "accepted": True,
    "reputation": 310,
    "author_posts": 52,
    "role": "moderator",
}
COMMENT = {
    "html": "Doubling the time fixed it for me.",
    "author": "ana",
    "created": "2026-03-02T08:15:00Z",
    "score": 3,
}


@dataclass(frozen=True)
class Sample:
    name: str
    html: str
    url: str
    shows: frozenset[str]


def sample(name):
    html = (FOLDER / f"{name}.html").read_text(encoding="utf-8")
    page = LexborHTMLParser(html)
    shows = page.css_first("meta[name=shows]")
    url = page.css_first("link[rel=canonical]").attributes["href"]
    return Sample(name, html, url, frozenset(shows.attributes["content"].split() if shows else []))


def names_in(*folders):
    return [
        f"{folder}/{path.stem}" for folder in folders for path in sorted((FOLDER / folder).glob("*.html"))
    ]
