"""Part 1 of SemEval-2016 Task 3's training set, as it was rebuilt from third-party copies."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path

from answersift.formats.thread import Post, Thread
from answersift_training.corpora.labelled import LabelledThread

# The rebuilt file gives only delays, which count from this arbitrary time.
_EPOCH = 1_300_000_000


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
