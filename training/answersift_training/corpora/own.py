"""A forum owner's threads: JSON Lines with labels, SemEval XML, or a Stack Exchange dump."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

import msgspec
from msgspec import Struct

from answersift.cli.sources import read_entries
from answersift.formats.errors import ThreadError
from answersift.formats.thread import read_thread
from answersift_training.corpora import semeval, stackexchange
from answersift_training.corpora.labelled import LabelledThread, TrainingError

FORMAT_VERSION = 1
OWN = "own"


class _Labels(Struct, forbid_unknown_fields=True):
    good: bool | None = None
    spam: bool | None = None


class _Answer(Struct):
    labels: _Labels | None = None


class _Labelled(Struct):
    format: int = FORMAT_VERSION
    answers: list[_Answer] | None = None


def read_own(path: Path) -> Iterator[LabelledThread]:
    """A folder is a dump. Raises TrainingError, naming the file and the line."""
    try:
        if path.is_dir():
            yield from stackexchange.read_dump(path)
        elif ".xml" in map(str.lower, path.suffixes):
            yield from semeval.read_xml(path)
        else:
            yield from _read_json(path)
    except (ThreadError, ParseError) as error:
        raise TrainingError(f"{path}: {error}") from None
    except (KeyError, IndexError) as error:
        raise TrainingError(f"{path} lacks a part that its format requires ({error}).") from None


def _read_json(path: Path) -> Iterator[LabelledThread]:
    with path.open("rb") as file:
        for line, content in read_entries(file, path.name, "json", on_title=lambda _: None):
            try:
                if isinstance(content, ThreadError):
                    raise content
                yield _labelled(content)
            except (ThreadError, msgspec.ValidationError) as error:
                raise TrainingError(f"{path}, line {line}: {error}") from None


def _labelled(content: object) -> LabelledThread:
    stored = msgspec.convert(content, _Labelled, strict=False)
    if stored.format > FORMAT_VERSION:
        raise ThreadError(f"Format {stored.format} needs a newer AnswerSift.")
    thread = read_thread(content)
    labels = {
        post.id: answer.labels or _Labels()
        for post, answer in zip(thread.replies, stored.answers or [], strict=True)
    }
    good = {post_id: float(own.good) for post_id, own in labels.items() if own.good is not None}
    spam = {post_id: own.spam for post_id, own in labels.items() if own.spam is not None}
    return LabelledThread(OWN, thread, good, spam)
