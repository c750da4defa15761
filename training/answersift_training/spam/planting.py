"""Plants lone posts in real threads, so that spam is learned and measured where it would appear."""

import random
import re
import string
from collections.abc import Iterator, Sequence

import msgspec

from answersift.formats.thread import Post, Thread
from answersift.text.parse import Source, parse, source_of
from answersift.text.sentences import sentences_of
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.spam import MODEL_WRITTEN, LonePost

GENERATED = "generated"
PLANTED_ID = "planted"
_KEY_ROWS = ("asdfghjkl", "qwertyuiop", "asdfsdfg", "zxcvbnm", "hjkhgjfd", string.ascii_lowercase)
_BOLD = {ord(letter): 0x1D41A + index for index, letter in enumerate(string.ascii_lowercase)}
_BOLD |= {ord(digit): 0x1D7CE + index for index, digit in enumerate(string.digits)}
_CYRILLIC = str.maketrans("aeopc", "аеорс")


def planted(host: Thread, source: Source, chooser: random.Random, copies: int = 1) -> Thread:
    """The first copy has the id PLANTED_ID."""
    replies = list(host.replies)
    for copy in range(copies):
        html, text = (source.content, None) if source.is_html else (None, source.content)
        post = Post(PLANTED_ID + "+" * copy, html, text, author="planted author")
        replies.insert(chooser.randint(0, len(replies)), post)
    return msgspec.structs.replace(host, answers=replies)


def gibberish(chooser: random.Random) -> LonePost:
    keys = chooser.choice(_KEY_ROWS)

    def mash(longest: int) -> str:
        return "".join(chooser.choices(keys, k=chooser.randint(3, longest)))

    style = chooser.randrange(3)
    if style == 0:
        text = " ".join(mash(chooser.choice((8, 16, 40))) for _ in range(chooser.randint(3, 12)))
    elif style == 1:
        runs = (
            chooser.choice(keys + "1234567890") * chooser.randint(4, 45) for _ in range(chooser.randint(1, 4))
        )
        text = mash(6) + "".join(runs) + keys[0] * 20
    else:
        text = (mash(7) + chooser.choice(("", " "))) * chooser.randint(7, 25)
    return LonePost(GENERATED, Source(text, False), True)


def disguised(post: LonePost, chooser: random.Random) -> LonePost:
    def disguise(word: re.Match[str]) -> str:
        if chooser.random() < 0.6:
            return word[0]
        return (word[0].translate(_BOLD), word[0].translate(_CYRILLIC), "\u200b".join(word[0]))[style]

    style = chooser.randrange(3)
    text = re.sub(r"(?<!\S)\w+(?!\S)", disguise, post.source.content)
    return LonePost(MODEL_WRITTEN, Source(text, False), True)


def fluent_with_pitch(
    hosts: Sequence[LabelledThread], pitches: Sequence[str], chooser: random.Random
) -> Iterator[tuple[Thread, LonePost]]:
    """The start of a real answer with an advert after it, and the thread without that answer."""
    for item, pitch in zip(hosts, pitches, strict=False):
        answer = max(item.thread.replies, key=lambda post: (item.good.get(post.id, 0), post.score or 0))
        sentences = sentences_of(parse(source_of(answer)))[: chooser.randint(1, 4)]
        text = " ".join([*(sentence.text for sentence in sentences), pitch])
        rest = item.with_replies([post for post in item.thread.replies if post is not answer]).blind()
        yield rest, LonePost(MODEL_WRITTEN, Source(text, False), True)
