"""Progress bars, on standard error."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def progress(items: Sequence[Item], description: str) -> Iterable[Item]:
    return track(items, description, console=Console(stderr=True), refresh_per_second=1)


def say(message: str) -> None:
    Console(stderr=True).print(message, style="bold", markup=False, highlight=False)
