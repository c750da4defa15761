"""SemEval-2015/2016 Task 3, from the Qatar Living forum."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from answersift.formats.thread import Post, Thread
from answersift_training.corpora.labelled import LabelledThread

PARTLY_USEFUL = 0.25
_GOOD = {"Good": 1.0, "PotentiallyUseful": PARTLY_USEFUL}
# The rebuilt file gives only delays, which count from this arbitrary time.
_EPOCH = 1_300_000_000


def open_xml(path: Path) -> IO[bytes]:
    return lzma.open(path) if path.suffix == ".xz" else path.open("rb")


def read_xml(path: Path, anonymous: str = "U2") -> Iterator[LabelledThread]:
    """`anonymous` is the one id that stands for everybody who was not signed in."""

    def post(element: ElementTree.Element, prefix: str, text_tag: str) -> Post:
        author = element.get(f"{prefix}_USERID")
        return Post(
            element.attrib[f"{prefix}_ID"],
            text=element.findtext(text_tag) or "",
            author=None if author == anonymous else author,
            created=element.get(f"{prefix}_DATE"),
        )

    with open_xml(path) as file:
        root = ElementTree.parse(file).getroot()
    for element in root.iter("Thread"):
        question, comments = element.findall("RelQuestion")[0], element.findall("RelComment")
        thread = Thread(
            post(question, "RELQ", "RelQBody"),
            [post(comment, "RELC", "RelCText") for comment in comments],
            title=question.findtext("RelQSubject"),
        )
        good = {
            comment.attrib["RELC_ID"]: _GOOD.get(label, 0.0)
            for comment in comments
            if (label := comment.get("RELC_RELEVANCE2RELQ", "?")) != "?"
        }
        yield LabelledThread("semeval", thread, good)


def read_rebuilt(path: Path) -> Iterator[LabelledThread]:
    def author(user: str | None) -> str | None:
        return None if user == "U2" else user

    with lzma.open(path) as file:
        for row in map(json.loads, file):
            question = Post(
                row["thread_id"], text=row["body"] or "", author=author(row["asker_id"]), created=_EPOCH
            )
            replies = [
                Post(
                    comment["id"],
                    text=comment["text"] or "",
                    author=author(comment["user_id"]),
                    created=None if (delay := comment["seconds_after_question"]) is None else _EPOCH + delay,
                )
                for comment in row["comments"]
            ]
            good = {c["id"]: float(c["good"]) for c in row["comments"] if c["good"] is not None}
            yield LabelledThread("semeval", Thread(question, replies, title=row["subject"]), good)
