"""The thread format, shared by every interface and by training."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from answersift.formats.errors import ThreadError

MAX_POSTS = 5_000
MAX_COMMENTS = 20_000
MAX_REQUEST_BYTES = 16 * 2**20

_MISNAMED = ("replies", "comments", "posts", "responses", "Answers")
_MAY_BE_BLANK = ("score", "accepted", "reputation", "author_posts")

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
        thread = msgspec.convert(_mended(data), Thread, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ThreadError(f"Not a thread: {error}") from None
    posts = thread.posts
    if len(posts) > MAX_POSTS:
        raise ThreadError(f"`answers`: {len(posts):,} posts are over the limit of {MAX_POSTS:,} a thread.")
    comments = [comment for post in posts for comment in post.comments or []]
    if len(comments) > MAX_COMMENTS:
        raise ThreadError(f"`comments`: {len(comments):,} are over the limit of {MAX_COMMENTS:,} a thread.")
    seen: set[str] = set()
    for index, post in enumerate(posts):
        field = f"answers[{index - 1}]" if index else "question"
        parts = {field: post} | {f"{field}.comments[{n}]": each for n, each in enumerate(post.comments or [])}
        for name, part in parts.items():
            if part.html is None and part.text is None:
                raise ThreadError(f"`{name}` needs `html` or `text`.")
            if part.id in seen:
                raise ThreadError(f"`{name}.id` repeats the id of an earlier post.")
            seen.add(part.id)
    written: list[Post | Comment] = [*posts, *comments]
    if (
        sum(len(part.html or part.text or "") for part in written) + len(thread.title or "")
        > MAX_REQUEST_BYTES
    ):
        raise ThreadError(f"The thread's text is over the limit of {MAX_REQUEST_BYTES // 2**20} MiB.")
    return thread


def _mended(data: object) -> object:
    if not isinstance(data, dict):
        return data
    if "answers" not in data and (
        name := next((n for n in _MISNAMED if isinstance(data.get(n), list) and data[n]), None)
    ):
        raise ThreadError(f"Not a thread: the replies belong under `answers`, not `{name}`.")
    mended = dict(data)
    if "question" in data:
        mended["question"] = _mended_post(data["question"])
    if isinstance(data.get("answers"), list):
        mended["answers"] = list(map(_mended_post, data["answers"]))
    return mended


def _mended_post(post: Any, *, is_comment: bool = False) -> Any:
    """As exports have it: numbers for ids, "" for what is unknown, and null for a deleted post's text."""
    if not isinstance(post, dict):
        return post
    mended = post | {
        name: str(post[name]) for name in ("id", "parent_id", "author") if type(post.get(name)) is int
    }
    mended |= {
        name: None for name in _MAY_BE_BLANK if isinstance(post.get(name), str) and not post[name].strip()
    }
    if post.get("html") is None and post.get("text") is None and ("html" in post or "text" in post):
        mended["text"] = ""
    # Other programs use this key for a count.
    comments = post.get("comments")
    if isinstance(comments, list) and not is_comment:
        mended["comments"] = [_mended_post(comment, is_comment=True) for comment in comments]
    elif comments is not None:
        mended["comments"] = None
    return mended
