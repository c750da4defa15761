"""Our model-labelled forum sentences, which are kept as places in the corpora's posts."""

import zlib
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser

from answersift.formats.thread import Post, Thread
from answersift_training.corpora.labelled import LabelledThread, read_examples
from answersift_training.corpora.sentences import LabelledSentence


def labelled_sentences(items: Iterable[LabelledThread], split: str) -> Iterator[LabelledSentence]:
    """Those that stand in `items`. One whose post has since been edited is left out."""
    threads = {item.key: item.thread for item in items}
    for own_split, label, key, post_id, start, length, digest in read_examples("model-labelled-sentences"):
        if own_split == split and (thread := threads.get(key)):
            for post in thread.posts:
                text = flat_text(thread, post)[int(start) :][: int(length)] if post.id == post_id else ""
                if zlib.crc32(text.encode()) == int(digest):
                    yield LabelledSentence(text, label, post is thread.question)


def flat_text(thread: Thread, post: Post) -> str:
    """Not by our own parser, whose changes would move the places."""
    title = thread.title if post is thread.question else None
    body = LexborHTMLParser(post.html).text() if post.html else post.text
    return " ".join(f"{title or ''} {body or ''}".split())
