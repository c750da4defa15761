"""A question from the Stack Exchange API, with its answers and comments."""

import html

from msgspec import Struct, field

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Comment, Post, Thread
from answersift.importing.imported import Imported, shaped

_FILTER = (
    "Ask `/questions` with a filter that includes `question.body`, `question.answers` and `answer.body`."
)


class _Owner(Struct):
    user_id: int | None = None
    reputation: int | None = None


class _Writing(Struct, kw_only=True):
    body: str | None = None
    body_markdown: str | None = None
    owner: _Owner = field(default_factory=_Owner)
    creation_date: int | None = None
    score: int | None = None

    @property
    def author(self) -> str | None:
        return None if self.owner.user_id is None else str(self.owner.user_id)

    @property
    def text(self) -> str | None:
        """The API escapes even Markdown as HTML."""
        return html.unescape(self.body_markdown) if self.body is None and self.body_markdown else None


class _Comment(_Writing):
    comment_id: int


class _Answer(_Writing):
    answer_id: int
    is_accepted: bool | None = None
    comments: list[_Comment] = []


class _Question(_Writing):
    question_id: int
    title: str | None = None
    link: str | None = None
    answer_count: int = 0
    answers: list[_Answer] = []
    comments: list[_Comment] = []


def comment_id(number: int | str) -> str:
    """Comments are numbered apart from posts, so a bare number could be a post's too."""
    return f"c{number}"


def read_question(data: object) -> Imported:
    """One of a response's `items`. Answers come in posting order, which the API does not promise."""
    if isinstance(data, dict) and data.keys() & {"answer_id", "comment_id"}:
        raise ThreadError(f"This is a Stack Exchange reply without its question. {_FILTER}")
    question = shaped(data, _Question, "a Stack Exchange question")
    if question.answer_count and not question.answers:
        raise ThreadError(f"Question {question.question_id} comes without its answers. {_FILTER}")
    answers = sorted(question.answers, key=lambda answer: answer.creation_date or 0)
    thread = Thread(
        _post(question.question_id, question, None),
        [_post(answer.answer_id, answer, answer.is_accepted) for answer in answers],
        url=question.link,
        title=question.title and html.unescape(question.title),
    )
    return Imported(thread, "stackexchange", missing_posts=max(question.answer_count - len(answers), 0))


def _post(number: int, row: _Question | _Answer, accepted: bool | None) -> Post:
    if row.body is None and row.text is None:
        raise ThreadError(f"Post {number} comes without its text. {_FILTER}")
    return Post(
        str(number),
        html=row.body,
        text=row.text,
        author=row.author,
        created=row.creation_date,
        score=row.score,
        accepted=accepted,
        reputation=row.owner.reputation,
        comments=[_comment(comment) for comment in row.comments if comment.body or comment.text] or None,
    )


def _comment(row: _Comment) -> Comment:
    return Comment(comment_id(row.comment_id), row.body, row.text, row.author, row.creation_date, row.score)
