"""Labelled threads from any file or folder that `answersift analyze` reads, except pasted text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from answersift.formats.thread import Thread
from answersift.importing.files import read_threads
from answersift.importing.imported import Imported
from answersift_training.corpora.labelled import LabelledThread

OWN = "own"
PARTLY_USEFUL = 0.25
_SOLVED_TAG = re.compile(r"[\[(]\s*(?:re)?solved\s*[\])]:?", re.IGNORECASE)


def labelled(site: str, imported: Imported) -> LabelledThread:
    labels = imported.labels.items()
    good = {
        post_id: PARTLY_USEFUL if given.partly_useful else float(given.good)
        for post_id, given in labels
        if given.good is not None
    }
    spam = {post_id: given.spam for post_id, given in labels if given.spam is not None}
    return LabelledThread(site, imported.thread, good, spam)


def read_site(site: str, path: Path) -> Iterator[LabelledThread]:
    """The threads that have replies. Raises ThreadError, naming the file and the line."""
    return (labelled(site, imported) for imported in read_threads(path) if imported.thread.replies)


def unsolved(thread: Thread) -> Thread:
    """Without the "[SOLVED]" in its title, which gives the mark away."""
    return msgspec.structs.replace(thread, title=thread.title and _SOLVED_TAG.sub("", thread.title).strip())


def read_own(path: Path) -> Iterator[LabelledThread]:
    return (replace(item, thread=unsolved(item.thread)) for item in read_site(OWN, path))
