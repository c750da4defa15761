"""Writes a bundle's model card: its data and terms, its results and its limits."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from answersift.inference.bundle import MODEL_CARD, SHIPPED
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.sources import training_sources
from answersift_training.draft import Draft
from answersift_training.evaluation import PARTS
from answersift_training.evaluation.headline import headline_table
from answersift_training.evaluation.report import Report
from answersift_training.evaluation.table import Table

_TEMPLATE = Path(__file__).with_name("card-template.md")
_README = SHIPPED.parents[2] / "README.md"
_HEADLINE = re.compile(r"^\| Measure \| AnswerSift \|.*\n(?:\|.*\n)+", re.MULTILINE)


def publish_with_card(draft: Draft, corpora: Corpora, destination: Path, seed: int) -> list[Table]:
    """Measures the draft, writes its card, and puts it in place. Returns the results."""
    report = Report(draft.save(), corpora, seed)
    tables = [table for part in PARTS for table in getattr(report, part)()]
    write_card(draft, training_sources(corpora.folder), tables)
    draft.publish(destination)
    if destination == SHIPPED and _README.exists():
        grid = headline_table(tables).grid()
        _README.write_text(
            _HEADLINE.sub(lambda _: grid, _README.read_text(encoding="utf-8")), encoding="utf-8"
        )
    return tables


def write_card(draft: Draft, sources: Sequence[tuple[str, str, str]], results: Sequence[Table]) -> None:
    draft.manifest.sources = [name for name, _, _ in sources]
    data = Table(
        "Training data",
        "The bundle holds weights and counts, and no post.",
        ("Source", "Trains", "Terms"),
        sources,
    )
    card = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        version=draft.manifest.version,
        headline=headline_table(results).markdown(2),
        data=data.markdown(2),
        results="\n".join(table.markdown() for table in results),
    )
    draft.add(MODEL_CARD, card.encode())
