"""The `answersift-train` command. Each subcommand imports what it needs as it runs."""

import shutil
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from answersift.cli.terminal import OneLineErrors, counted, printable
from answersift.inference.bundle import MODEL_CARD, SHIPPED, Bundle
from answersift.user.installation import how_to_get
from answersift_training.evaluation import PARTS
from answersift_training.progress import say

if TYPE_CHECKING:
    from answersift_training.corpora.catalogue import Corpora
    from answersift_training.corpora.labelled import LabelledThread
    from answersift_training.evaluation.table import Table

_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
Decorator = Callable[[Any], Any]
_data: Decorator = click.option("--data", type=_FOLDER, help="The corpora folder. [default: ANSWERSIFT_DATA]")
_models: Decorator = click.option(
    "--models", type=_FOLDER, default=SHIPPED, help="A bundle. [default: the shipped one]"
)
_seed: Decorator = click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
_most_threads: Decorator = click.option(
    "--most-threads", type=click.IntRange(1), default=10_000, show_default=True, help="Of each FILE."
)


@click.group(cls=OneLineErrors, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Train, evaluate and export AnswerSift's models."""
    if not all(map(find_spec, ("sklearn", "skl2onnx", "matplotlib", "yaml"))):
        raise click.ClickException(f"This needs the training extra: {how_to_get('training')}.")


@main.command()
@click.option("--out", type=_FOLDER, required=True, help="Where the bundle goes, once it is whole.")
@click.option(
    "--work", type=_FOLDER, default="build/training", show_default=True, help="Kept, so that a rerun resumes."
)
@click.option("--version", default="1", show_default=True, help="What analyses give as `models`.")
@click.option(
    "--small", is_flag=True, help="No teacher and few steps: weaker models, in an hour without a GPU."
)
@click.option("--open-data", is_flag=True, help="Train on nothing that is for research only.")
@_data
@_seed
def build(
    out: Path, work: Path, version: str, small: bool, open_data: bool, data: Path | None, seed: int
) -> None:
    """Train, export and evaluate a whole bundle."""
    from answersift_training.encoder.schedules import FULL, SMALL
    from answersift_training.recipe import Recipe

    recipe = Recipe(_checked_corpora(data, open_data=open_data), work, seed, SMALL if small else FULL)
    _show(recipe.build(out, version))
    click.echo(f"Wrote {out}")


@main.command()
@_data
def fetch(data: Path | None) -> None:
    """Download the corpora that have a public file, and say where the rest is from."""
    from answersift_training.corpora import fetching
    from answersift_training.corpora.catalogue import corpora_folder
    from answersift_training.corpora.sources import catalogue

    folder = corpora_folder(data)
    lacks = list(fetching.fetch(catalogue(), folder))
    for source in dict.fromkeys(lack.source for lack in lacks):
        click.echo(f"{source.name}{' (optional)' * source.optional}: {source.address or 'no known address'}")
        click.echo(f"  {source.note}")
        for lack in lacks:
            if lack.source == source:
                click.echo(printable(f"  Missing {lack.file.path}: {lack.cause or 'it has no download'}."))
    if required := sum(not lack.source.optional for lack in lacks):
        raise click.ClickException(f"{folder} still lacks {counted(required, 'file')} that a build needs.")
    click.echo(f"{folder} holds all that a build needs.")


@main.command()
@_models
@click.option("--beside", type=_FOLDER, multiple=True, help="Another build, whose headline results to show.")
@_data
@_seed
def card(models: Path, beside: tuple[Path, ...], data: Path | None, seed: int) -> None:
    """Measure a bundle, and write its model card again."""
    from answersift_training.card import publish_with_card, set_beside
    from answersift_training.draft import Draft, require_replaceable

    Bundle(models).check()
    require_replaceable(models)
    corpora = _checked_corpora(data)
    with TemporaryDirectory() as work:
        draft = Draft(shutil.copytree(models, Path(work, "bundle")))
        if beside:
            set_beside(draft, list(map(Bundle, beside)))
        _show(publish_with_card(draft, corpora, models, seed))
    click.echo(f"Wrote {models / MODEL_CARD}")


@main.command(epilog=f"The parts: {', '.join(PARTS)}.")
@click.argument("names", nargs=-1, metavar="[FILE | PART]...")
@_models
@_most_threads
@_data
@_seed
def evaluate(names: tuple[str, ...], models: Path, most_threads: int, data: Path | None, seed: int) -> None:
    """Score a bundle on the marks, votes and labels in your FILEs, or on parts of the corpora.

    With no argument, it repeats every table of the model card.
    """
    from answersift import Analyzer
    from answersift_training.corpora.catalogue import Corpora
    from answersift_training.evaluation.own import own_table
    from answersift_training.evaluation.report import Report

    files = [Path(name) for name in names if name not in PARTS]
    if unknown := [path for path in files if not path.exists()]:
        raise click.ClickException(printable(f"{unknown[0]} is no file, and none of {', '.join(PARTS)}."))
    if files:
        _show([own_table(Analyzer(models), _own_threads(files, most_threads))])
    if parts := [name for name in names or PARTS if name in PARTS]:
        report = Report(Bundle(models), Corpora(data), seed)
        for part in parts:
            _show(getattr(report, part)())


@main.command()
@click.option(
    "--out", type=_FOLDER, default="build/comparison", show_default=True, help="For the table and the plot."
)
@click.option("--seeds", type=click.IntRange(1, 100), default=5, show_default=True, help="Runs to average.")
@_data
def compare(out: Path, seeds: int, data: Path | None) -> None:
    """Compare co-training with other learners, as Liu et al. (2015) did."""
    from answersift_training.comparison.experiment import compare_on_corpora
    from answersift_training.corpora.catalogue import Corpora

    _show(compare_on_corpora(Corpora(data), out, seeds))
    click.echo(f"Wrote {out}")


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=_FOLDER, required=True, help="Where the new bundle goes.")
@_models
@_most_threads
def adapt(files: tuple[Path, ...], out: Path, models: Path, most_threads: int) -> None:
    """Fit a bundle to your own forum, if that helps on threads held out.

    FILES are exports or folders as `answersift analyze` reads them, with solution marks, votes or labels.
    """
    from answersift_training.adaptation import trial

    outcome = trial.adapt(Bundle(models), _own_threads(files, most_threads), out)
    _show([outcome.table])
    click.echo("\n".join(outcome.verdicts))
    if outcome.is_written:
        click.echo(f'Wrote {out}. To use it, set "models" to that folder in your settings.')
    else:
        click.echo("There was nothing to gain, so nothing was written.")


def _own_threads(files: Iterable[Path], most_threads: int) -> list["LabelledThread"]:
    from answersift_training.corpora.own import read_own

    threads: list[LabelledThread] = []
    for path in files:
        reader = read_own(path)
        threads += islice(reader, most_threads)
        if next(reader, None):
            say(f"Only the first {most_threads:,} threads of {path} are used. Raise --most-threads for more.")
    return threads


def _checked_corpora(data: Path | None, *, open_data: bool = False) -> "Corpora":
    from answersift_training.corpora.catalogue import Corpora, corpora_folder
    from answersift_training.corpora.sources import catalogue, require_corpora

    for remark in require_corpora(corpora_folder(data), catalogue()):
        say(remark)
    return Corpora(data, open_data=open_data)


def _show(tables: Iterable["Table"]) -> None:
    for table in tables:
        click.echo(table.markdown())
