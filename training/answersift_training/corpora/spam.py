"""Single posts labelled as spam or honest, by source."""

import csv
import gzip
import json
import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from answersift.text.parse import Source, parse
from answersift_training.corpora.labelled import read_examples

STACK_EXCHANGE = "stackexchange"
MODEL_WRITTEN = "model-written"
_BLOGS = ("wp-midonet", "wp-dagnamusic", "disqus-benbalter")
# Pending and deleted comments are neither.
_BLOG_LABELS = {"spam": True, "1": False, "visible": False}
_ISSUE_BODY = re.compile(r"<BODY>(.*)</BODY>", re.DOTALL)


class LonePost(NamedTuple):
    """`is_whole` is False for text that only stands in for a post, which may train but never tests."""

    origin: str
    source: Source
    is_spam: bool
    is_whole: bool = True


def read_spam_sources(folder: Path) -> list[LonePost]:
    """Every real source, without repeats."""
    folder = folder / "spam"
    posts = [*_stack_exchange(folder / STACK_EXCHANGE), *_blogs(folder), *_tables(folder), *_issues(folder)]
    distinct: dict[str, LonePost] = {}
    for post in posts:
        document = parse(post.source)
        if document.blocks:
            distinct.setdefault(" ".join(document.words[:25]) or post.source.content, post)
    return list(distinct.values())


def written_posts() -> list[LonePost]:
    """Their reserved `.example` domains would give the label away, so they take common endings."""
    chooser = random.Random(0)

    def ending(_: re.Match[str]) -> str:
        return chooser.choice((".com", ".com", ".com", ".net", ".org", ".co", ".info"))

    return [
        LonePost(MODEL_WRITTEN, Source(re.sub(r"\.example\b", ending, text), False), is_spam)
        for name, is_spam in (("model-written-spam", True), ("model-written-honest", False))
        for _, text in read_examples(name)
    ]


def _stack_exchange(folder: Path) -> Iterator[LonePost]:
    for path in sorted(folder.glob("*.json.xz")):
        for row in json.loads(lzma.decompress(path.read_bytes())):
            yield LonePost(STACK_EXCHANGE, Source(row["body"] or "", True), "_tp" in path.name)
    for path in folder.glob("*titles*"):
        words = lzma.decompress(path.read_bytes()).decode().split()
        for start in range(0, len(words), 45):
            yield LonePost(STACK_EXCHANGE, Source(" ".join(words[start : start + 45]), False), True, False)


def _blogs(folder: Path) -> Iterator[LonePost]:
    for name in _BLOGS:
        with gzip.open(folder / name / "comments.jsonl.gz") as file:
            for row in map(json.loads, file):
                if row["status"] in _BLOG_LABELS and not row.get("type"):
                    yield LonePost(name, Source(row["text"] or "", True), _BLOG_LABELS[row["status"]])


def _tables(folder: Path) -> Iterator[LonePost]:
    for origin, text, label in (("datacamp", "comment", "label"), ("youtube", "CONTENT", "CLASS")):
        for path in sorted((folder / origin).glob("*.csv.xz")):
            with lzma.open(path, "rt", encoding="utf-8", errors="replace", newline="") as file:
                for row in csv.DictReader(file):
                    if row[label] in ("0", "1"):
                        yield LonePost(origin, Source(row[text], origin == "youtube"), row[label] == "1")
    with lzma.open(folder / "sms/SMSSpamCollection.xz", "rt", encoding="utf-8") as file:
        for label, _, text in (line.partition("\t") for line in file):
            yield LonePost("sms", Source(text, False), label == "spam")


def _issues(folder: Path) -> Iterator[LonePost]:
    with lzma.open(folder / "github_issues/cli_eval-prompts.yml.xz") as file:
        for row in yaml.safe_load(file)["testData"]:
            if body := _ISSUE_BODY.search(row["input"]):
                yield LonePost("github_issues", Source(body[1].strip(), False), row["expected"] == "FAIL")
