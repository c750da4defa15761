"""A table of results, written as Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = str | int | float | None


class Table(NamedTuple):
    """`method` says how the figures were taken."""

    title: str
    method: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    decimals: int = 1

    def markdown(self, level: int = 3) -> str:
        lines = [
            self.header,
            ["---"] * len(self.header),
            *([self._text(cell) for cell in row] for row in self.rows),
        ]
        return "\n".join(
            [
                f"{'#' * level} {self.title}",
                "",
                self.method,
                "",
                *(f"| {' | '.join(line)} |" for line in lines),
                "",
            ]
        )

    def _text(self, cell: Cell) -> str:
        if isinstance(cell, float):
            return f"{cell:.{self.decimals}f}"
        return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell
