"""Support forums, Discourse, Reddit and Baidu Zhidao."""

import csv
import json
import lzma
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from answersift.formats.thread import Post, Thread
from answersift.importing.discourse import read_topic
from answersift.text.dates import posting_times
from answersift_training.corpora.archives import json_members
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.own import unsolved

_DAY_FIRST = re.compile(r"(\d\d)/(\d\d)/(\d{4})")


def read_support_forum(path: Path) -> Iterator[LabelledThread]:
    """One file of the SAP (JSON) or DocuSign (CSV) forum."""
    site, board = path.parent.name, path.name.partition(".")[0]
    with lzma.open(path, "rt", encoding="utf-8", errors="replace", newline="") as file:
        rows = json.load(file) if ".json" in path.suffixes else list(csv.DictReader(file, delimiter=";"))
    usable = (row for row in rows if row.get("type") in ("question", "answer") and row.get("uid"))
    for _, group in groupby(usable, key=lambda row: str(row["uid"]).partition(".")[0]):
        members = list(group)
        # Spreadsheets turned the id 1.10 into 1.1, which leaves some ids repeated.
        posts = {}
        for row in members:
            post_id = f"{site}/{board}/{row['uid']}"
            post_id += "0" * (post_id in posts)
            posts[post_id] = Post(
                post_id,
                text=row["text"] or "",
                author=row["author"] or None,
                created=_DAY_FIRST.sub(r"\3-\2-\1", row["date_time"] or ""),
                accepted=row["resolve"] == "solution",
            )
        question, *replies = posts.values()
        if members[0]["type"] == "question" and replies:
            # Dates that were scraped as "yesterday" came out wrong; the page's order is the posting order.
            times = posting_times([question, *replies])[0]
            if None in times or times != sorted(times):  # type: ignore[type-var]
                for post in posts.values():
                    post.created = None
            yield LabelledThread(site, unsolved(Thread(question, replies, title=members[0]["title"])))


def read_discourse(path: Path) -> Iterator[LabelledThread]:
    for _, topic in json_members(path):
        if "post_stream" in topic and (thread := read_topic(topic).thread).replies:
            yield LabelledThread("urho3d", unsolved(thread))


def read_reddit(path: Path) -> Iterator[LabelledThread]:
    """Replies come in posting order, since the saved order follows the votes."""

    def post(post_id: str, row: dict[str, Any], parent: str | None) -> Post:
        return Post(
            post_id, None, row["text"] or "", row["author"], row["created"], row["upvotes"], parent_id=parent
        )

    def descend(comments: dict[str, Any], parent: str) -> Iterable[Post]:
        for post_id, row in comments.items():
            yield post(post_id, row, parent)
            yield from descend(row["replies"], post_id)

    for _, row in json_members(path):
        replies = sorted(descend(row["comments"], row["sid"]), key=lambda reply: reply.created or 0)
        if replies:
            yield LabelledThread("reddit", Thread(post(row["sid"], row, None), replies, title=row["title:"]))


def read_baidu(path: Path) -> Iterator[LabelledThread]:
    """The file's rows are shuffled, so replies are gathered by their question."""
    threads: dict[tuple[str, str], list[dict[str, str]]] = {}
    with lzma.open(path, "rt", encoding="gb18030", errors="replace", newline="") as file:
        for row in csv.DictReader(file):
            threads.setdefault((row["title"], row["question"]), []).append(row)
    for number, ((title, body), rows) in enumerate(threads.items()):
        replies = [Post(f"a{index}", text=row["reply"]) for index, row in enumerate(rows)]
        good = {post.id: float(row["is_best"]) for post, row in zip(replies, rows, strict=True)}
        yield LabelledThread("baidu", Thread(Post(f"q{number}", text=body), replies, title=title), good)
