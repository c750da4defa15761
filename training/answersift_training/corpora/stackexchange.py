"""Stack Exchange data dumps, and threads from its API."""

import html
import json
import sqlite3
import tarfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from answersift.formats.thread import Comment, Post, Thread
from answersift_training.corpora.labelled import LabelledThread, TrainingError
from answersift_training.corpora.semeval import open_xml

FAMOUS = "stackoverflow-famous"
_LAST_FAMOUS_FILE = 2500
_POSTS_BY_THREAD = """
    SELECT posts.row, users.reputation FROM posts LEFT JOIN users ON users.id = posts.owner
    ORDER BY posts.thread, posts.is_answer, posts.id"""


def read_dump(folder: Path) -> Iterator[LabelledThread]:
    """Stream a site's threads. Answers lie far from their questions, so a temporary file sorts them."""
    if not any(folder.glob("Posts.xml*")):
        raise TrainingError(f"{folder} holds no Posts.xml.")
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE posts (thread INT, is_answer INT, id INT, owner INT, row TEXT)")
        store.execute("CREATE TABLE users (id INTEGER PRIMARY KEY, reputation INT)")
        store.executemany(
            "INSERT INTO users VALUES (?, ?)",
            ((row["Id"], row["Reputation"]) for row in _rows(folder, "Users")),
        )
        store.executemany(
            "INSERT INTO posts VALUES (?, ?, ?, ?, ?)",
            (
                (
                    row.get("ParentId", row["Id"]),
                    "ParentId" in row,
                    row["Id"],
                    row.get("OwnerUserId"),
                    json.dumps(row),
                )
                for row in _rows(folder, "Posts")
                if row["PostTypeId"] in ("1", "2")
            ),
        )
        question: dict[str, str] = {}
        posts: list[Post] = []
        for stored, reputation in store.execute(_POSTS_BY_THREAD):
            row = json.loads(stored)
            if "ParentId" not in row:
                if len(posts) > 1:
                    yield LabelledThread(
                        folder.name, Thread(posts[0], posts[1:], title=question.get("Title"))
                    )
                question, posts = row, []
            if row is question or row["ParentId"] == question.get("Id"):
                posts.append(_dumped_post(row, reputation, question.get("AcceptedAnswerId")))
        if len(posts) > 1:
            yield LabelledThread(folder.name, Thread(posts[0], posts[1:], title=question.get("Title")))


def _rows(folder: Path, table: str) -> Iterator[dict[str, str]]:
    for path in sorted(folder.glob(f"{table}.xml*"))[:1]:
        with open_xml(path) as file:
            events = ElementTree.iterparse(file, ("start",))
            _, root = next(events)
            for _, element in events:
                yield dict(element.attrib)
                root.clear()


def _dumped_post(row: dict[str, str], reputation: int | None, accepted_id: str | None) -> Post:
    return Post(
        row["Id"],
        html=row.get("Body", ""),
        author=row.get("OwnerUserId") or row.get("OwnerDisplayName"),
        created=row["CreationDate"],
        score=int(row["Score"]),
        accepted=row["Id"] == accepted_id,
        reputation=reputation,
    )


def read_api_archive(path: Path) -> Iterator[LabelledThread]:
    """The first files are famous old threads whose votes follow age, so they count as a site apart."""
    with tarfile.open(path, "r|xz") as archive:
        for member in archive:
            if member.name.endswith(".json") and (file := archive.extractfile(member)):
                row = json.load(file)
                famous = int(Path(member.name).stem.rpartition("_")[2]) <= _LAST_FAMOUS_FILE
                answers = sorted(row.get("answers", []), key=lambda answer: answer["creation_date"])
                if answers:
                    thread = Thread(
                        _api_post(row), list(map(_api_post, answers)), title=html.unescape(row["title"])
                    )
                    yield LabelledThread(FAMOUS if famous else "stackoverflow", thread)


def _api_post(row: dict[str, Any]) -> Post:
    owner = row.get("owner", {})
    return Post(
        str(row.get("answer_id", row["question_id"])),
        html=row["body"],
        author=str(owner["user_id"]) if "user_id" in owner else None,
        created=row["creation_date"],
        score=row["score"],
        accepted=row.get("is_accepted"),
        reputation=owner.get("reputation"),
        comments=[
            Comment(
                f"c{c['comment_id']}",
                html=c["body"],
                author=str(c.get("owner", {}).get("user_id", "")) or None,
                created=c["creation_date"],
                score=c["score"],
            )
            for c in sorted(row.get("comments", []), key=lambda c: c["creation_date"])
        ],
    )
