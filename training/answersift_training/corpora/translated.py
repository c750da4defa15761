"""Model-written threads in English and in one other language each. They only test."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from answersift.formats.thread import Post, Thread
from answersift_training.corpora.labelled import WRITTEN, LabelledThread, read_examples

_THREAD, _LANGUAGE, _AUTHOR, _GOOD, _ENGLISH, _TRANSLATION = range(6)


def translated_threads() -> Iterator[tuple[LabelledThread, LabelledThread]]:
    """A thread's first row is its question, as `title | body`."""
    for _, group in groupby(read_examples("model-written-held-out-threads"), itemgetter(_THREAD)):
        rows = list(group)
        yield _thread(rows, _ENGLISH, "en"), _thread(rows, _TRANSLATION, rows[0][_LANGUAGE])


def _thread(rows: Sequence[Sequence[str]], column: int, language: str) -> LabelledThread:
    opening, *later = rows
    title, body = map(str.strip, opening[column].split("|"))
    replies = [Post(str(place), text=row[column], author=row[_AUTHOR]) for place, row in enumerate(later, 1)]
    thread = Thread(Post(opening[_THREAD], text=body, author=opening[_AUTHOR]), replies, title=title)
    good = {post.id: float(row[_GOOD]) for post, row in zip(replies, later, strict=True)}
    return LabelledThread(WRITTEN, thread, good, language=language)
