"""The `answersift-train` command. Each subcommand imports what it needs as it runs."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from answersift.cli.terminal import OneLineErrors
from answersift.inference.bundle import SHIPPED, Bundle

if TYPE_CHECKING:
    from answersift_training.corpora.labelled import LabelledThread
    from answersift_training.evaluation.table import Table

_PARTS = ("semeval", "sites", "questions", "similarity", "spam")
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
Decorator = Callable[[Any], Any]
_data: Decorator = click.option("--data", type=_FOLDER, help="The corpora folder. [default: ANSWERSIFT_DATA]")
_models: Decorator = click.option(
    "--models", type=_FOLDER, default=SHIPPED, help="A bundle. [default: the shipped one]"
)
_seed: Decorator = click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)


@click.group(cls=OneLineErrors, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Train, evaluate and export AnswerSift's models."""
    if not all(map(find_spec, ("sklearn", "skl2onnx", "matplotlib", "yaml"))):
        raise click.ClickException('This needs the training extra: pip install ".[training]"')


@main.command()
@click.option("--out", type=_FOLDER, required=True, help="Where the bundle goes, once it is whole.")
@click.option(
    "--work", type=_FOLDER, default="build/training", show_default=True, help="Kept, so that a rerun resumes."
)
@click.option("--version", default="1", show_default=True, help="What analyses give as `models`.")
@_data
@_seed
def build(out: Path, work: Path, version: str, data: Path | None, seed: int) -> None:
    """Train, export and evaluate a whole bundle."""
    from answersift_training.corpora.catalogue import Corpora
    from answersift_training.recipe import Recipe

    _show(Recipe(Corpora(data), work, seed).build(out, version))
    click.echo(f"Wrote {out}")


@main.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@_models
@_data
@_seed
def evaluate(parts: tuple[str, ...], models: Path, data: Path | None, seed: int) -> None:
    """Print a bundle's results beside the papers' methods: all, or the parts named."""
    from answersift_training.corpora.catalogue import Corpora
    from answersift_training.evaluation.report import Report
    from answersift_training.material import gather_material

    bundle, corpora = Bundle(models), Corpora(data)
    report = Report(bundle, corpora, cache(lambda: gather_material(bundle, corpora, {}, seed)), seed)
    for part in parts or _PARTS:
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
@click.option(
    "--most-threads", type=click.IntRange(1), default=10_000, show_default=True, help="Of each file."
)
@_models
def adapt(files: tuple[Path, ...], out: Path, most_threads: int, models: Path) -> None:
    """Fit a bundle to your own forum.

    FILES are JSON Lines with labels (such as the extension's exported marks), SemEval XML, or folders
    of a Stack Exchange dump.
    """
    from answersift_training.adaptation import adapt
    from answersift_training.corpora.own import read_own
    from answersift_training.progress import say

    threads: list[LabelledThread] = []
    for path in files:
        reader = read_own(path)
        threads += islice(reader, most_threads)
        if next(reader, None):
            say(f"Only the first {most_threads:,} threads of {path} are used. Raise --most-threads for more.")
    _show([adapt(Bundle(models), threads, out)])
    click.echo(f'Wrote {out}. To use it, set "models" to that folder in your settings.')


def _show(tables: Iterable["Table"]) -> None:
    for table in tables:
        click.echo(table.markdown())
