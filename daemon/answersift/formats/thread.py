"""The thread format, shared by every interface and by training."""

import json
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from answersift.formats.errors import ThreadError

MAX_POSTS = 5_000
MAX_REQUEST_BYTES = 16 * 2**20

# The bounds also keep out NaN and infinity.
Count = Annotated[float, Meta(ge=-1e15, le=1e15)]


class Comment(Struct, omit_defaults=True):
    """A remark shown under a post. It is evidence about that post, and gets no verdict of its own."""

    id: Annotated[str, Meta(description="Unique in the thread.")]
    html: str | None = None
    text: str | None = None
    author: str | None = None
    created: str | float | None = None
    score: Count | None = None


class Post(Struct, omit_defaults=True):
    """A question or reply. It needs `id` and one of `html` or `text`; null means unknown."""

    id: Annotated[str, Meta(description="Unique in the thread.")]
    html: str | None = None
    text: Annotated[str | None, Meta(description="Plain text or Markdown; read where html is absent.")] = None
    author: str | None = None
    created: Annotated[str | float | None, Meta(description="A date, best ISO 8601, or Unix time.")] = None
    score: Annotated[Count | None, Meta(description="Votes or likes.")] = None
    accepted: bool | None = None
    reputation: Count | None = None
    author_posts: Count | None = None
    role: Annotated[str | None, Meta(description="The author's rank, such as moderator.")] = None
    parent_id: Annotated[str | None, Meta(description="The post that this one replies to.")] = None
    comments: list[Comment] | None = None


class Thread(Struct, omit_defaults=True):
    """An opening post and its replies, in the page's order."""

    question: Post
    answers: list[Post] | None = None
    url: str | None = None
    title: str | None = None
    kind: Annotated[
        str | None, Meta(description='"link" marks a link or news thread, which gets no badges.')
    ] = None
    partial: Annotated[
        bool | None, Meta(description="True on a later page of a thread, where earlier posts are missing.")
    ] = None

    @property
    def replies(self) -> list[Post]:
        return self.answers or []

    @property
    def posts(self) -> list[Post]:
        return [self.question, *self.replies]


def load_json(document: str | bytes) -> object:
    """Decode JSON as browsers write it, which includes half of a surrogate pair."""
    try:
        return json.loads(document)
    except RecursionError:
        raise ThreadError("The JSON is nested too deeply.") from None
    except ValueError as error:
        raise ThreadError(f"Not valid JSON: {error}") from None


def read_thread(data: object) -> Thread:
    """Validate a thread given as plain data. Raises ThreadError, naming the field."""
    try:
        thread = msgspec.convert(data, Thread, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ThreadError(f"Not a thread: {error}") from None
    posts = thread.posts
    if len(posts) > MAX_POSTS:
        raise ThreadError(f"`answers`: {len(posts):,} posts are over the limit of {MAX_POSTS:,} a thread.")
    seen: set[str] = set()
    for index, post in enumerate(posts):
        field = f"answers[{index - 1}]" if index else "question"
        if post.html is None and post.text is None:
            raise ThreadError(f"`{field}` needs `html` or `text`.")
        if post.id in seen:
            raise ThreadError(f"`{field}.id` repeats the id of an earlier post.")
        seen.add(post.id)
    if sum(len(post.html or post.text or "") for post in posts) + len(thread.title or "") > MAX_REQUEST_BYTES:
        raise ThreadError(f"The thread's text is over the limit of {MAX_REQUEST_BYTES // 2**20} MiB.")
    return thread
