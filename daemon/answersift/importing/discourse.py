"""A Discourse topic, as `/t/ID.json` serves it."""

from msgspec import Struct

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Post, Thread
from answersift.importing.imported import Imported, shaped

# The other types are moderators' actions, notices such as "closed", and staff's private whispers.
_REGULAR_POST = 1
_LIKE = 2


class _Action(Struct):
    id: int
    count: int = 0


class _Post(Struct):
    post_number: int
    cooked: str | None
    post_type: int = _REGULAR_POST
    username: str | None = None
    created_at: str | None = None
    actions_summary: list[_Action] | None = None
    accepted_answer: bool | None = None
    staff: bool | None = None
    reply_to_post_number: int | None = None


class _PostStream(Struct):
    posts: list[_Post]
    stream: list[int] | None = None


class _Topic(Struct):
    id: int
    post_stream: _PostStream
    title: str | None = None


def read_topic(data: object) -> Imported:
    """A post's id is TOPIC-NUMBER, as in its address."""
    topic = shaped(data, _Topic, "a Discourse topic")
    rows = topic.post_stream.posts
    if not rows:
        raise ThreadError("This Discourse topic holds no post.")
    posts = [_post(topic.id, row) for row in rows if row.post_type == _REGULAR_POST or row.post_number == 1]
    is_later_page = rows[0].post_number != 1
    question = Post(f"{topic.id}-1", text="") if is_later_page else posts.pop(0)
    thread = Thread(question, posts, title=topic.title, partial=is_later_page or None)
    return Imported(
        thread, "discourse", missing_posts=max(len(topic.post_stream.stream or ()) - len(rows), 0)
    )


def _post(topic: int, row: _Post) -> Post:
    actions = row.actions_summary
    return Post(
        f"{topic}-{row.post_number}",
        html=row.cooked or "",
        author=row.username,
        created=row.created_at,
        score=None if actions is None else sum(action.count for action in actions if action.id == _LIKE),
        accepted=row.accepted_answer,
        role="moderator" if row.staff else None,
        parent_id=f"{topic}-{row.reply_to_post_number}" if row.reply_to_post_number else None,
    )
