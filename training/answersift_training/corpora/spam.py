"""Single posts labelled as spam or honest, by source."""

import csv
import json
import lzma
import random
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import yaml

from answersift.inference.heads import DANGERS
from answersift.text.addresses import site_of
from answersift.text.parse import Source, parse
from answersift_training.corpora.archives import optional_rows
from answersift_training.corpora.labelled import WRITTEN, read_examples

STACK_EXCHANGE, BLOGS = "stackexchange", "blog-comments"
RUSSIAN, INDONESIAN = "telegram-russian", "youtube-indonesian"
_EXPORTED_BLOGS = ("wp-midonet", "wp-dagnamusic", "disqus-benbalter")
# Pending and deleted comments are neither.
_BLOG_LABELS = {"spam": True, "1": False, "visible": False}
_TEST_BLOGS = ("albinou", "knautschzone", "DawnPaladin")
_LATER_BLOGS = ("EdwinWenink", "willymcallister", "travisdowns", "BloggerBust")
_LATER_FOLDS = 4
_ISSUE_BODY = re.compile(r"<BODY>(.*)</BODY>", re.DOTALL)
_BBCODE_LINK = re.compile(r"\[url=\"?([^\]\"]*)\"?\](.*?)\[/url\]", re.IGNORECASE | re.DOTALL)
_LINKED = re.compile(r"https?://|www\.", re.IGNORECASE)

# "later" posts are kept from the encoders, so that the later models see outputs as on a new page.
Split = Literal["encoder", "later", "test"]


class LonePost(NamedTuple):
    """`site` is the address that a commenter gave beside the text. `question` is set where it is known."""

    origin: str
    source: Source
    is_spam: bool
    split: Split = "encoder"
    year: int = 0
    site: str = ""
    question: str = ""
    danger: str | None = None
    kind: str = ""


def read_spam_sources(folder: Path) -> list[LonePost]:
    """Every real source, without repeats. No test post links to a site that training spam links to."""
    folder = folder / "spam"
    others = [*_blogs(folder), *_tables(folder), *_issues(folder)]
    posts = [
        *_stack_exchange(folder / STACK_EXCHANGE),
        *_blog_comments(folder / BLOGS),
        *(post._replace(split=_split_by(post.source.content)) for post in others),
        *_chats(folder),
    ]
    distinct: dict[str, tuple[LonePost, set[str]]] = {}
    for post in sorted(posts, key=lambda post: post.split == "test"):
        if (document := parse(post.source)).blocks:
            sites = {site_of(link.host) for link in document.links if post.is_spam and post.origin == BLOGS}
            distinct.setdefault(" ".join(document.words[:25]) or post.source.content, (post, sites))
    trained = {site for post, sites in distinct.values() if post.split != "test" for site in sites}
    return [post for post, sites in distinct.values() if post.split != "test" or not sites & trained]


def written_posts() -> list[LonePost]:
    posts = [
        LonePost(WRITTEN, Source(_realistic(text), False), is_spam, _split_by(text), kind=kind)
        for name, is_spam in (("model-written-spam", True), ("model-written-honest", False))
        for kind, text in read_examples(name)
    ]
    return posts + [
        post._replace(split=_split_by(post.question)) for post in written_replies("model-written-scams")
    ]


def foreign_posts() -> list[LonePost]:
    return [
        post._replace(split=_split_by(post.source.content))
        for post in written_replies("model-written-foreign")
    ]


def written_replies(name: str) -> list[LonePost]:
    """Each has its question, and a label: `honest`, `spam` or a kind of danger."""
    return [
        LonePost(
            WRITTEN,
            Source(_realistic(text), False),
            label == "spam",
            question=question,
            danger=label if label in DANGERS else None,
            kind=kind,
        )
        for label, kind, question, text in read_examples(name)
    ]


def _realistic(text: str) -> str:
    """Reserved domains and numbers would give an example away."""
    chooser = random.Random(text)
    ending = chooser.choice(("com", "com", "com", "com", "net", "org", "co", "info", "io"))
    text = re.sub(r"(?:(?<=\.)|(?<=[)\]])|(?<=[)\].] )|(?<=dot ))example\b", ending, text)
    return re.sub(
        r"555(\D?)01", lambda found: f"{chooser.randint(200, 999)}{found[1]}{chooser.randint(10, 99)}", text
    )


def _split_by(text: str) -> Split:
    return "encoder" if zlib.crc32(text.encode()) % _LATER_FOLDS else "later"


def _blog_comments(folder: Path) -> Iterator[LonePost]:
    """Half of the refused comments with no link at all are tests or honest, so those are left out."""
    for row in optional_rows(folder / "comments.jsonl.xz"):
        blog, is_spam = row["repo"].partition("/")[0], row["status"] == "rejected"
        if not is_spam or row["url"] or _LINKED.search(row["text"]):
            split: Split = "test" if blog in _TEST_BLOGS else "later" if blog in _LATER_BLOGS else "encoder"
            markup = _BBCODE_LINK.sub(r'<a href="\1">\2</a>', row["text"]).replace("\n", "<br>")
            year = int((row["date"] or "0")[:4])
            yield LonePost(BLOGS, Source(markup, True), is_spam, split, year, row["url"] or "")


def _chats(folder: Path) -> Iterator[LonePost]:
    for origin, name in ((RUSSIAN, "messages"), (INDONESIAN, "comments")):
        for row in optional_rows(folder / origin / f"{name}.jsonl.xz"):
            yield LonePost(origin, Source(row["text"], False), row["spam"], "test")


def _stack_exchange(folder: Path) -> Iterator[LonePost]:
    for path in sorted(folder.glob("*.json.xz")):
        for row in json.loads(lzma.decompress(path.read_bytes())):
            post = LonePost(STACK_EXCHANGE, Source(row["body"] or "", True), "_tp" in path.name)
            yield post._replace(split="test" if post.is_spam else _split_by(post.source.content))
    for path in folder.glob("*titles*"):
        words = lzma.decompress(path.read_bytes()).decode().split()
        for start in range(0, len(words), 160):
            yield LonePost("titles", Source(" ".join(words[start : start + 30]), False), True)


def _blogs(folder: Path) -> Iterator[LonePost]:
    for name in _EXPORTED_BLOGS:
        for row in optional_rows(folder / name / "comments.jsonl.gz"):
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
