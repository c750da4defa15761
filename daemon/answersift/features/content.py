"""The content view: the surface of a reply, alone and against the rest of its thread."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log1p
from typing import NamedTuple

import numpy as np

from answersift.inference.arrays import Floats
from answersift.text.document import Document
from answersift.text.sentences import ends_asking
from answersift.text.words import STOP_WORDS, topic_words, word_count

# Closed word classes stand in for part-of-speech shares, which would need the slow tagger on every word.
_WORD_CLASSES = {
    "first_person": "i i'm i've i'd im me my mine",
    "second_person": "you your you're you'll u ur",
    "third_person": "he she him her his they them",
    "modals": "can should need must will would may might could",
    "determiners": "the a an this these each",
    "prepositions": "in on at of for from with near to by",
    "connectives": "because since however therefore so if but instead otherwise example",
    "advice": "try use check go call contact visit ask see recommend suggest",
    "hedges": "think guess maybe perhaps probably sure hope",
    "thanks": "thanks thank thx thanx tnx cheers appreciate appreciated",
    "laughter": "lol lolz haha hahaha hehe hehehe lmao rofl omg",
}
_CLASS_OF = {word: index for index, words in enumerate(_WORD_CLASSES.values()) for word in words.split()}
_EMOTICON = re.compile(r"[:;]-?[()DPp](?![A-Za-z])|[\U0001f600-\U0001f64f]")
_NUMBER = re.compile(r"[0-9]+")
_CAPITAL = re.compile(r"[A-Z]")
_NAME = re.compile(r"[A-Za-z_]\w{2,}")
_CODE_SAMPLE = 4000

OWN_NAMES = (
    *("length", "words", "sentences", "paragraphs", "word_length", "sentence_length", "distinct_words"),
    *("stop_words", "question_marks", "ends_asking", "exclamations", "ellipses", "emoticons", "mentions"),
    *(
        "capitals",
        "starts_capital",
        "numbers",
        "long_number",
        "links",
        "images",
        "code_blocks",
        "code_length",
    ),
    *("inline_code", "list_items", "emphasis", "headings", "quote_length", *_WORD_CLASSES),
)
_OVERLAP_NAMES = ("question_covered", "share_from_question", "title_covered", "share_in_others", "new_words")
_RANKED = ("length", "words", "paragraphs", "sentence_length", "links", "code_length", "question_covered")
CONTENT_NAMES = (
    *OWN_NAMES,
    *_OVERLAP_NAMES,
    *(f"{name}_rank" for name in _RANKED),
    *(f"{name}_lead" for name in _RANKED),
)
# What English spelling and grammar decide would mislead in other languages.
ENGLISH_ONLY = (
    *_WORD_CLASSES,
    "word_length",
    "stop_words",
    "distinct_words",
    "capitals",
    "starts_capital",
    "length",
)
_RANKED_COLUMNS = [CONTENT_NAMES.index(name) for name in _RANKED]


class Surface(NamedTuple):
    """What can be known of a post without its thread."""

    measures: Floats
    topic: frozenset[str]

    def measure(self, name: str) -> float:
        return float(self.measures[OWN_NAMES.index(name)])


def surface_of(document: Document, sentence_count: int) -> Surface:
    prose, words, code = document.prose, document.words, document.text_of("code")
    count, spoken = max(len(words), 1), word_count(words)
    class_counts = [0] * len(_WORD_CLASSES)
    for word in filter(_CLASS_OF.__contains__, words):
        class_counts[_CLASS_OF[word]] += 1
    numbers = _NUMBER.findall(prose)
    kinds = [block.kind for block in document.blocks]
    own_text = document.text_of("prose")
    measures = [
        *map(log1p, (len(own_text) + len(code), spoken, sentence_count, kinds.count("prose"))),
        min(sum(map(len, words)) / count, 20),
        log1p(max(spoken, 1) / max(sentence_count, 1)),
        len(set(words)) / count,
        sum(map(STOP_WORDS.__contains__, words)) / count,
        log1p(document.question_marks),
        ends_asking(prose),
        *map(log1p, (prose.count("!"), prose.count(".."), len(_EMOTICON.findall(prose)))),
        prose.startswith("@") or " @" in prose,
        len(_CAPITAL.findall(prose)) / max(len(prose), 1),
        prose[:1].isupper(),
        log1p(len(numbers)),
        max(map(len, numbers), default=0) >= 7,
        *map(log1p, (len(document.links), document.images, kinds.count("code"), len(code))),
        *map(log1p, (document.inline_code, document.list_items, document.emphasis, document.headings)),
        log1p(len(document.text_of("quote", "excerpt"))),
        *(found / count for found in class_counts),
    ]
    names = _NAME.findall((code + " " + own_text * bool(document.inline_code))[:_CODE_SAMPLE].lower())
    return Surface(np.array(measures, np.float32), topic_words(words + names))


def content_view(
    title: frozenset[str], question: Surface, replies: Sequence[Surface], order: Sequence[int]
) -> Floats:
    """One row a reply. `order` lists the replies' indexes from the earliest to the latest."""
    asked = question.topic | title
    usage = Counter(chain.from_iterable(reply.topic for reply in replies))
    shared_words = {word for word, users in usage.items() if users > 1}
    said = set(asked)
    overlaps = np.zeros((len(replies), len(_OVERLAP_NAMES)), np.float32)
    for index in order:
        topic = replies[index].topic
        size, common, before = max(len(topic), 1), len(topic & asked), len(said)
        said |= topic
        overlaps[index] = (
            common / max(len(asked), 1),
            common / size,
            len(topic & title) / max(len(title), 1),
            len(topic & shared_words) / size,
            (len(said) - before) / size,
        )
    own = np.hstack([np.stack([reply.measures for reply in replies]), overlaps])
    return np.hstack([own, *within_thread(own[:, _RANKED_COLUMNS])], dtype=np.float32)


def within_thread(columns: Floats) -> tuple[Floats, Floats]:
    """Each value's rank in its column, from 0 to 1, and its lead over the best of the others."""
    ordered = np.sort(columns, axis=0)
    doubled_ranks = [
        np.searchsorted(known, values, "left") + np.searchsorted(known, values, "right")
        for known, values in zip(ordered.T, columns.T, strict=True)
    ]
    runner_up = ordered[-min(2, len(ordered))]
    return np.transpose(doubled_ranks) / (2 * len(columns)), columns - np.where(
        columns == ordered[-1], runner_up, ordered[-1]
    )
