"""A GitHub issue with its comments, as `gh issue view --json` and `gh issue list --json` print it."""

from msgspec import Struct

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Post, Thread
from answersift.importing.imported import Imported, shaped

HOW_TO_EXPORT = "Use `gh issue view NUMBER --json number,title,url,author,createdAt,body,comments`."

# Every deleted account is shown as this one.
_NOBODY = ("", "ghost")


class _Author(Struct):
    login: str = ""


class _Users(Struct, rename="camel"):
    total_count: int


class _Reactions(Struct):
    content: str
    users: _Users


class _Writing(Struct, rename="camel", kw_only=True):
    body: str | None
    id: str | None = None
    author: _Author | None = None
    author_association: str | None = None
    created_at: str | None = None
    reaction_groups: list[_Reactions] | None = None


class _Issue(_Writing, kw_only=True):
    comments: list[_Writing]
    number: int | None = None
    title: str | None = None
    url: str | None = None


def read_issue(data: dict[str, object]) -> Imported:
    # The REST API gives `comments` as a count.
    if "body" not in data or not isinstance(data.get("comments"), list):
        raise ThreadError(f"A GitHub issue needs its `body` and a list of `comments`. {HOW_TO_EXPORT}")
    issue = shaped(data, _Issue, "a GitHub issue")
    question = _post(str(issue.number or issue.id or "issue"), issue)
    replies = [_post(row.id or f"comment-{count}", row) for count, row in enumerate(issue.comments, 1)]
    return Imported(Thread(question, replies, url=issue.url, title=issue.title), "github")


def _post(post_id: str, row: _Writing) -> Post:
    groups, role = row.reaction_groups, (row.author_association or "none").lower()
    thumbs = sum(group.users.total_count for group in groups or () if group.content == "THUMBS_UP")
    return Post(
        post_id,
        text=row.body or "",
        author=row.author.login if row.author and row.author.login not in _NOBODY else None,
        created=row.created_at,
        score=None if groups is None else thumbs,
        role=None if role == "none" else role,
    )
