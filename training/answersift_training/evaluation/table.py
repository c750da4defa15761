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
        return f"{'#' * level} {self.title}\n\n{self.method}\n\n{self.grid()}"

    def grid(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *(list(map(self._text, row)) for row in self.rows)]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def cell(self, row: str, column: str) -> str:
        """As it is printed. `row` is the text of the row's first cell. Empty where there is none."""
        return self._text(
            next((each[self.header.index(column)] for each in self.rows if each[0] == row), None)
        )

    def _text(self, cell: Cell) -> str:
        if isinstance(cell, float):
            return f"{cell:.{self.decimals}f}"
        return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell
