"""A sheet as rows of text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.exchange.book import Choices

MAX_COLUMNS = 2_000


class Row(NamedTuple):
    number: int
    """From 1, as a spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Grid:
    """Holds only the rows that have something in them."""

    sheet: int
    name: str
    rows: Sequence[Row]
    is_note: bool = False
    """It was cut from free text, and has the columns that `notes` describes."""


def as_corrected(grid: Grid, choices: Choices) -> Grid:
    """With the cells and the names that the person has typed in their place."""
    typed: dict[int, dict[int, str]] = {}
    for (sheet, row, column), text in choices.cells.items():
        if sheet == grid.sheet and column < MAX_COLUMNS:
            typed.setdefault(row, {})[column] = text
    rows = _with_headers(grid.rows, choices.headers.get(grid.sheet, {}))
    return replace(grid, rows=[_with_cells(row, typed.get(row.number)) for row in rows])


def _with_cells(row: Row, typed: Mapping[int, str] | None) -> Row:
    if not typed:
        return row
    columns = range(max(len(row.cells), max(typed) + 1))
    return Row(row.number, tuple(typed.get(at, row.cell(at)) for at in columns))


def _with_headers(rows: Sequence[Row], typed: Mapping[int, str]) -> Iterator[Row]:
    """The last name comes above the last cell of the row below."""
    for row, below in pairwise([*rows, Row(0, ())]):
        if row.number in typed:
            names = [name.strip() for name in typed[row.number].split(",")]
            width = max((at + 1 for at, cell in enumerate(below.cells) if cell), default=0)
            yield Row(row.number, ("",) * (width - len(names)) + tuple(names))
        else:
            yield row
