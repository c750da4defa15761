"""A Reddit thread, as its address with `.json` serves it: a listing of the post, then one of comments."""

import html
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Post, Thread
from answersift.importing.imported import Imported, shaped

_POST, _COMMENT, _MORE = "t3", "t1", "more"
_OWN_HOST = re.compile(r"(?:^|\.)(?:redd\.it|reddit\.com)$")
_NO_THREAD = "This Reddit listing is no post with its comments. Add `.json` to the address of one thread."


class _Data(Struct):
    id: str
    title: str | None = None
    permalink: str | None = None
    domain: str | None = None
    selftext: str | None = None
    selftext_html: str | None = None
    body: str | None = None
    body_html: str | None = None
    author: str | None = None
    created_utc: float | None = None
    score: int | None = None
    score_hidden: bool | None = None
    distinguished: str | None = None
    parent_id: str | None = None
    count: int = 0
    replies: "_Listing | str | None" = None


class _Thing(Struct):
    kind: str
    data: _Data


class _Children(Struct):
    children: list[_Thing]


class _Listing(Struct):
    data: _Children


def is_listing(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == "Listing"


def lists_posts(data: Any) -> bool:
    """Whether this is the kind of listing that a thread opens with."""
    try:
        return is_listing(data) and data["data"]["children"][0]["kind"] == _POST
    except (LookupError, TypeError):
        return False


def read_listings(posts: object, comments: object = None) -> Imported:
    """Ids are Reddit's full names, such as t1_c3v7f8u. Each comment is followed by its replies."""
    openings = shaped(posts, _Listing, "a Reddit listing").data.children
    if comments is None or [thing.kind for thing in openings] != [_POST]:
        raise ThreadError(_NO_THREAD)
    things = list(_descend(shaped(comments, _Listing, "a Reddit listing")))
    opening = openings[0].data
    thread = Thread(
        _post(openings[0]),
        [_post(thing) for thing in things if thing.kind == _COMMENT],
        url=opening.permalink and f"https://www.reddit.com{opening.permalink}",
        title=opening.title and html.unescape(opening.title),
        kind="link" if _links_out(opening) else None,
    )
    # The link "continue this thread" has a count of 0.
    missing = sum(max(thing.data.count, 1) for thing in things if thing.kind == _MORE)
    return Imported(thread, "reddit", missing_posts=missing)


def _descend(listing: _Listing) -> Iterator[_Thing]:
    for thing in listing.data.children:
        yield thing
        if isinstance(thing.data.replies, _Listing):
            yield from _descend(thing.data.replies)


def _post(thing: _Thing) -> Post:
    data = thing.data
    markup = data.body_html or data.selftext_html
    # Unless asked for `raw_json=1`, Reddit escapes every <, > and & once more.
    if markup and markup.startswith("&lt;"):
        markup = html.unescape(markup)
    return Post(
        f"{thing.kind}_{data.id}",
        html=markup,
        text=None if markup else html.unescape(data.body or data.selftext or ""),
        author=None if data.author == "[deleted]" else data.author,
        created=data.created_utc,
        score=None if data.score_hidden else data.score,
        role=data.distinguished,
        parent_id=data.parent_id,
    )


def _links_out(post: _Data) -> bool:
    """A picture or video is no link to elsewhere where its poster asks about it."""
    if not post.domain or post.domain.startswith("self."):
        return False
    return not (_OWN_HOST.search(post.domain) and (post.selftext or "?" in (post.title or "")))
