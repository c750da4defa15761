"""The way in to the text package: a post's source becomes a Document."""

import re
from typing import NamedTuple

from answersift.formats.thread import Comment, Post
from answersift.text.document import Document
from answersift.text.markdown import read_markdown
from answersift.text.markup import read_html

# Half of a surrogate pair, control characters and the private characters that we use as marks.
_UNUSABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ue000-\ue002]")
_EMBEDDED_FILE = re.compile(r"data:[\w/+.-]{1,80};base64,[\w+/=]+")


class Source(NamedTuple):
    content: str
    is_html: bool


def source_of(post: Post | Comment) -> Source:
    content = post.html or post.text or ""
    return Source(_EMBEDDED_FILE.sub("", content) if ";base64," in content else content, bool(post.html))


def usable(text: str) -> str:
    return _UNUSABLE.sub("\ufffd", text)


def parse(source: Source) -> Document:
    content = usable(source.content)
    return read_html(content) if source.is_html else read_markdown(content)
