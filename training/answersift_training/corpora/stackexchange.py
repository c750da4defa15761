"""Stack Overflow's threads, as its API gave them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from answersift.importing.stackexchange_api import read_question
from answersift_training.corpora.archives import json_members
from answersift_training.corpora.labelled import LabelledThread

FAMOUS = "stackoverflow-famous"
_LAST_FAMOUS_FILE = 2500


def read_api_archive(path: Path) -> Iterator[LabelledThread]:
    """The first files are famous old threads whose votes follow age, so they count as a site apart."""
    for name, row in json_members(path):
        if row.get("answers"):
            thread = msgspec.structs.replace(read_question(row).thread, url=None)
            for post in thread.posts:
                if post.comments:
                    post.comments.sort(key=lambda comment: comment.created or 0)
            is_famous = int(Path(name).stem.rpartition("_")[2]) <= _LAST_FAMOUS_FILE
            yield LabelledThread(FAMOUS if is_famous else "stackoverflow", thread)
