"""A Stack Exchange data dump: Posts.xml, with Users.xml and Comments.xml where they lie beside it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import IO

from msgspec import Struct

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Comment, Post, Thread
from answersift.importing.decoding import decompressed
from answersift.importing.imported import Imported, Unreadable, attempt, shaped
from answersift.importing.stackexchange_api import comment_id
from answersift.importing.xml_stream import elements

# Dumps since 2025 hold these two posts, which nobody wrote and whose advice is false.
_MADE_UP = {"1000000001", "1000000010"}
_QUESTION, _ANSWER = "1", "2"
_TABLES = """
    CREATE TABLE posts (thread INT, is_answer INT, id INT, owner INT, row TEXT);
    CREATE TABLE users (id INT, reputation INT);
    CREATE TABLE comments (post INT, row TEXT);"""
_INDEXES = """
    CREATE INDEX posts_by_thread ON posts (thread, is_answer, id);
    CREATE INDEX users_by_id ON users (id);
    CREATE INDEX comments_by_post ON comments (post);"""
# An answer whose question is not in the dump is left out.
_POSTS_BY_THREAD = """
    SELECT thread, row, (SELECT reputation FROM users WHERE users.id = posts.owner) FROM posts
    WHERE EXISTS (SELECT 1 FROM posts AS first WHERE first.thread = posts.thread AND first.is_answer = 0)
    ORDER BY thread, is_answer, id"""


class _Post(Struct, rename="pascal"):
    id: str
    body: str = ""
    title: str | None = None
    creation_date: str | None = None
    score: int | None = None
    owner_user_id: str | None = None
    owner_display_name: str | None = None
    accepted_answer_id: str | None = None


class _Comment(Struct, rename="pascal"):
    id: str
    text: str = ""
    creation_date: str | None = None
    score: int | None = None
    user_id: str | None = None
    user_display_name: str | None = None


def table_path(folder: Path, table: str) -> Path | None:
    """Where a dump's folder keeps a table, such as "posts". Early dumps wrote the names in lower case."""
    names = (f"{name}.xml{suffix}" for name in (table.capitalize(), table) for suffix in ("", ".xz", ".gz"))
    return next((folder / name for name in names if (folder / name).is_file()), None)


def read_dump(posts: IO[bytes], folder: Path | None, source: str) -> Iterator[Imported | Unreadable]:
    """Answers and comments lie far from their questions, so a temporary file sorts them."""
    with closing(sqlite3.connect("")) as store:
        _fill(store, posts, folder)
        (total,) = store.execute("SELECT count(*) FROM posts WHERE is_answer = 0").fetchone()
        threads = groupby(store.execute(_POSTS_BY_THREAD), key=lambda found: found[0])
        for count, (question, rows) in enumerate(threads, 1):
            yield attempt(f"{source}, question {question}", _thread, store, rows, count / total)


def _fill(store: sqlite3.Connection, posts: IO[bytes], folder: Path | None) -> None:
    store.executescript(_TABLES)
    store.executemany("INSERT INTO posts VALUES (?, ?, ?, ?, ?)", _post_records(posts))
    users = ((row.get("Id"), row.get("Reputation")) for row in _rows_beside(folder, "users"))
    store.executemany("INSERT INTO users VALUES (?, ?)", users)
    comments = ((row.get("PostId"), json.dumps(row)) for row in _rows_beside(folder, "comments"))
    store.executemany("INSERT INTO comments VALUES (?, ?)", comments)
    store.executescript(_INDEXES)


def _post_records(file: IO[bytes]) -> Iterator[tuple[object, ...]]:
    for row in elements(file, "row"):
        kind, number = row.get("PostTypeId"), row.get("Id")
        if kind in (_QUESTION, _ANSWER) and number not in _MADE_UP:
            thread = row.get("ParentId") if kind == _ANSWER else number
            yield thread, kind == _ANSWER, number, row.get("OwnerUserId"), json.dumps(row.attrib)


def _rows_beside(folder: Path | None, table: str) -> Iterator[dict[str, str]]:
    if path := folder and table_path(folder, table):
        with path.open("rb") as file:
            try:
                yield from (row.attrib for row in elements(decompressed(file), "row"))
            except ThreadError as error:
                raise ThreadError(f"{path.name}: {error}") from None


def _thread(
    store: sqlite3.Connection, found: Iterator[tuple[int, str, int | None]], progress: float
) -> Imported:
    rows = [(shaped(json.loads(row), _Post, "a dump's post"), reputation) for _, row, reputation in found]
    opening = rows[0][0]
    question, *answers = (
        Post(
            row.id,
            html=row.body,
            author=row.owner_user_id or row.owner_display_name,
            created=row.creation_date,
            score=row.score,
            accepted=row.id == opening.accepted_answer_id,
            reputation=reputation,
            comments=list(_comments(store, row.id)) or None,
        )
        for row, reputation in rows
    )
    return Imported(Thread(question, answers, title=opening.title), "stackexchange", progress=progress)


def _comments(store: sqlite3.Connection, post: str) -> Iterator[Comment]:
    for (stored,) in store.execute("SELECT row FROM comments WHERE post = ? ORDER BY rowid", (post,)):
        row = shaped(json.loads(stored), _Comment, "a dump's comment")
        author = row.user_id or row.user_display_name
        yield Comment(comment_id(row.id), None, row.text, author, row.creation_date, row.score)
