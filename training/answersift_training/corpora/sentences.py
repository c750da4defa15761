"""Corpora of single sentences: questions, their kinds, tags and similarity."""

import csv
import lzma
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from answersift_training.corpora.archives import members, optional_rows

QUORA_PAIRS = 2_000
_NFCATS_WANTS = {
    "INSTRUCTION": "how-to",
    "REASON": "reason",
    "COMPARISON": "comparison",
    "FACTOID": "fact",
    "EVIDENCE-BASED": "fact",
    "EXPERIENCE": "recommendation",
}
_TREC_WANTS = {"DESC:manner": "how-to", "DESC:reason": "reason", "DESC:def": "fact"}


class LabelledSentence(NamedTuple):
    text: str
    label: str
    in_opening_post: bool | None = None


class TreebankSentence(NamedTuple):
    text: str
    tagged: list[tuple[str, str]]
    starts_paragraph: bool


class Pair(NamedTuple):
    first: str
    second: str
    similarity: float


def read_intention_mining(folder: Path) -> list[LabelledSentence]:
    if not (path := folder / "questions/intention-mining.tar.xz").exists():
        return []
    return [
        LabelledSentence(line.strip(), Path(name).name)
        for name, text in _text_members(path)
        for line in text.splitlines()
        if line.strip()
    ]


def read_nfcats(folder: Path, split: str) -> list[LabelledSentence]:
    """Only the questions that people labelled, and only the kinds that we tell apart."""
    with lzma.open(folder / f"questions/nfcats/{split}.csv.xz", "rt", encoding="utf-8", newline="") as file:
        return [
            LabelledSentence(row["question"], _NFCATS_WANTS[row["category"]])
            for row in csv.DictReader(file)
            if row["annotated_by"] != "unsupervised" and row["category"] in _NFCATS_WANTS
        ]


def read_trec(folder: Path, split: str) -> list[LabelledSentence]:
    with zipfile.ZipFile(folder / "questions/trec-qc.zip") as archive:
        lines = archive.read(f"qc/{split}.txt").decode("latin-1").splitlines()
    rows = (line.partition(" ") for line in lines if line)
    return [
        LabelledSentence(text, _TREC_WANTS.get(kind, "fact")) for kind, _, text in rows if kind != "DESC:desc"
    ]


def read_treebank(folder: Path, split: str) -> list[TreebankSentence]:
    by_name = {
        Path(name).name: text for name, text in _text_members(folder / "questions/ud-english-ewt.tar.xz")
    }
    sentences = []
    for name in by_name[f"files.{split}"].split():
        for entry in by_name[Path(name).name].strip().split("\n\n"):
            lines = entry.splitlines()
            text = next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = ")
            cells = (line.split("\t") for line in lines)
            tagged = [(row[1], row[4]) for row in cells if row[0].isdigit()]
            sentences.append(TreebankSentence(text, tagged, "# newpar" in entry))
    return sentences


def read_similarity_sets(folder: Path) -> dict[str, list[Pair]]:
    folder = folder / "similarity"
    with lzma.open(folder / "semeval-2016-dev-subtaskB.xml.xz") as xml:
        originals = ElementTree.parse(xml).getroot()
    forum = [
        Pair(
            f"{original.findtext('OrgQSubject')} {original.findtext('OrgQBody')}",
            f"{related.findtext('RelQSubject')} {related.findtext('RelQBody')}",
            float(related.get("RELQ_RELEVANCE2ORGQ") != "Irrelevant"),
        )
        for original in originals
        for related in original.iter("RelQuestion")
    ]
    rows = (line.split(";") for line in (folder / "STSS-131.csv").read_text("latin-1").splitlines() if line)
    quora = {"Quora": _quora_sample(path)} if (path := folder / "quora-dev.csv.xz").exists() else {}
    return {"SemEval B": forum, **quora, "STSS-131": [Pair(row[1], row[2], float(row[3])) for row in rows]}


def _quora_sample(path: Path) -> list[Pair]:
    with lzma.open(path, "rt", encoding="utf-8", newline="") as file:
        pairs = [
            Pair(row["sentence1"], row["sentence2"], float(row["is_duplicate"]))
            for row in csv.DictReader(file, delimiter="\t")
            if row["is_duplicate"]
        ]
    return random.Random(0).sample(pairs, QUORA_PAIRS)


def _text_members(path: Path) -> Iterator[tuple[str, str]]:
    return ((name, content.decode("utf-8", "replace")) for name, content in members(path))


class SummarisedAnswer(NamedTuple):
    thread: int
    title: str
    question: str
    sentences: list[str]
    key: list[int]


def read_key_sentences(folder: Path) -> list[SummarisedAnswer]:
    return [
        SummarisedAnswer(
            int(row["id"]), row["title"], " ".join(row["question"][1:]), answer["sentences"], answer["key"]
        )
        for row in optional_rows(folder / "key-sentences/sosum.jsonl.xz")
        for answer in row["answers"]
    ]
