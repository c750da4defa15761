"""Writes a bundle's model card: its data and terms, its results and its limits."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from answersift.inference.bundle import MODEL_CARD, SHIPPED, Bundle
from answersift.inference.manifest import Manifest
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.sources import Source, catalogue
from answersift_training.draft import Draft
from answersift_training.evaluation import PARTS
from answersift_training.evaluation.headline import headline_table
from answersift_training.evaluation.report import Report
from answersift_training.evaluation.table import Table

_TEMPLATE = Path(__file__).with_name("card-template.md")
_README = SHIPPED.parents[2] / "README.md"
_ON_SEMEVAL, _ON_FORUMS = "one forum, Qatar Living", "the model-labelled answers of the training forums"
_OTHER_BUILDS = "other-builds.json"
_HEADLINE = re.compile(r"^\| Measure \| AnswerSift \|.*\n(?:\|.*\n)+", re.MULTILINE)


def publish_with_card(draft: Draft, corpora: Corpora, destination: Path, seed: int) -> list[Table]:
    """Measures the draft, writes its card, and puts it in place. Returns the results."""
    report = Report(draft.save(), corpora, seed)
    tables = [table for part in PARTS for table in getattr(report, part)()]
    write_card(draft, tables)
    draft.publish(destination)
    if destination == SHIPPED and _README.exists():
        grid = headline_table(tables).grid()
        _README.write_text(
            _HEADLINE.sub(lambda _: grid, _README.read_text(encoding="utf-8")), encoding="utf-8"
        )
    return tables


def set_beside(draft: Draft, others: Sequence[Bundle]) -> None:
    """Keeps the headline figures of other builds' cards, which the draft's card then shows beside its own."""
    figures = {}
    for bundle in others:
        sources = _sources_of(bundle.manifest)
        options = "--small " * (not _has_teacher(sources)) + "--open-data" * _is_open(sources)
        [grid] = _HEADLINE.findall(bundle.path(MODEL_CARD).read_text(encoding="utf-8"))
        rows = (line.removeprefix("| ").split(" | ") for line in grid.splitlines()[2:])
        figures[f"`build {options}".strip() + "`"] = {measure: own for measure, own, _ in rows}
    draft.add_json(_OTHER_BUILDS, figures)


def write_card(draft: Draft, results: Sequence[Table]) -> None:
    sources, headline = _sources_of(draft.manifest), headline_table(results)
    if _OTHER_BUILDS in draft.manifest.files:
        results = [*results, _other_builds(headline, draft.save().json(_OTHER_BUILDS))]
    data = Table(
        "Training data",
        "The bundle holds weights and counts, and no post.",
        ("Source", "Trains", "Terms"),
        [(source.name, source.trains, source.terms) for source in sources],
    )
    card = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        version=draft.manifest.version,
        teacher="ModernBERT-large" if _has_teacher(sources) else "all-MiniLM-L6-v2",
        calibration=_ON_FORUMS if _is_open(sources) else _ON_SEMEVAL,
        headline=headline.markdown(2),
        data=data.markdown(2),
        results="\n".join(table.markdown() for table in results if table.rows),
    )
    draft.add(MODEL_CARD, card.encode())


def _other_builds(headline: Table, others: Mapping[str, Mapping[str, str]]) -> Table:
    return Table(
        "Other builds",
        "The headline results of bundles built with these options, each from one seed. `--small` has "
        "no teacher and far fewer steps. `--open-data` trains on nothing that is for research only. Compare "
        "two columns that differ in one option.",
        ("Measure", "This bundle", *others),
        [
            [measure, own, *(each.get(str(measure)) for each in others.values())]
            for measure, own, _ in headline.rows
        ],
    )


def _sources_of(manifest: Manifest) -> list[Source]:
    return [source for source in catalogue() if source.trains and source.name in manifest.sources]


def _has_teacher(sources: Sequence[Source]) -> bool:
    return any(source.is_teacher for source in sources)


def _is_open(sources: Sequence[Source]) -> bool:
    return not any(source.research_only for source in sources)
