"""Finds the table in a sheet, and works out what each of its columns holds."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from flask_babel import gettext as _

from scorekeeper.exchange import headers
from scorekeeper.exchange.book import Fault, Slip, quoted
from scorekeeper.exchange.grid import Grid, Row
from scorekeeper.exchange.numbers import is_blank, is_number
from scorekeeper.rules.model import MAX_PLAYERS

_RANKS = {f"{place}{dot}" for place in range(1, MAX_PLAYERS + 1) for dot in ("", ".")}
_MOST_COLUMNS = 500
_LIKE_A_NUMBER = re.compile(r"\W{0,2}\w?\d[^:]{0,7}")


@dataclass
class Table:
    header: Row
    rows: list[Row]
    fields: dict[str, int] = field(default_factory=dict)
    notes: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    """The columns of rounds or, where no column names the player, of players."""
    slips: list[Slip] = field(default_factory=list)

    @property
    def has_row_per_player(self) -> bool:
        return "player" in self.fields

    def cell(self, row: Row, name: str) -> str:
        return row.cell(self.fields.get(name))


def find_table(grid: Grid) -> Table | None:
    top = grid.rows[: headers.MAX_TITLE_ROWS]
    at = next((index for index, row in enumerate(top) if headers.is_header(row.cells)), None)
    if at is None:
        return None
    header = grid.rows[at]
    table = Table(header, [row for row in grid.rows[at + 1 :] if row.cells != header.cells])
    filled: dict[int, list[Row]] = defaultdict(list)
    for row in table.rows:
        for column, cell in enumerate(row.cells):
            if cell:
                filled[column].append(row)
    columns = sorted({*filled, *(column for column, title in enumerate(header.cells) if title)})
    if len(columns) > _MOST_COLUMNS:
        raise Fault(header.number, _("There are far too many columns"))
    for column in [column for column in columns if not _take_named(table, column, filled[column])]:
        _take_unnamed(table, column, filled[column])
    _require_a_layout(table)
    table.notes.sort()
    return table


def _take_named(table: Table, column: int, filled: list[Row]) -> bool:
    title = table.header.cell(column)
    name = headers.field_of(title)
    if name == "place" and _is_ranking(table, column, filled):
        return True
    if name == "note":
        table.notes.append(column)
    elif name and name != "other" and table.fields.setdefault(name, column) != column:
        cause = _(
            "The columns %(first)s and %(second)s mean the same. Remove or rename one",
            first=quoted(table.header.cells[table.fields[name]]),
            second=quoted(title),
        )
        raise Fault(table.header.number, cause)
    return name is not None


def _is_ranking(table: Table, column: int, filled: list[Row]) -> bool:
    """A place is also where one finished, but not in our own export, which names the rules."""
    is_ours = "rules" in map(headers.field_of, table.header.cells)
    return not is_ours and all(row.cells[column] in _RANKS for row in filled)


def _take_unnamed(table: Table, column: int, filled: list[Row]) -> None:
    title = table.header.cell(column)
    written = [row for row in filled if not is_blank(row.cells[column])]
    numbers = [row for row in written if is_number(row.cells[column])]
    is_round = table.has_row_per_player and headers.round_key_of(title)
    # Mistyped numbers count too, so that they are refused and their player is not lost.
    like_numbers = sum(bool(_LIKE_A_NUMBER.fullmatch(row.cells[column])) for row in written)
    if is_round or (title and 2 * max(len(numbers), like_numbers) >= len(written)):
        table.points.append(column)
    elif not title and numbers:
        # Left of everything else, it is the rows' numbers.
        if any(table.header.cells[:column]):
            cause = _(
                "%(cell)s is in a column with no header", cell=quoted(numbers[0].cells[column])
            )
            raise Fault(numbers[0].number, cause)
    elif written:
        table.notes.append(column)
        if suspect := next((row for row in written if _may_be_points(row.cells[column])), None):
            detail = _(
                "%(cell)s under %(column)s is read as a note, not as points",
                cell=quoted(suspect.cells[column]),
                column=quoted(title),
            )
            table.slips.append(Slip(suspect.number, detail))


def _may_be_points(cell: str) -> bool:
    return len(cell) <= 10 and any(map(str.isdigit, cell))


def _require_a_layout(table: Table) -> None:
    titles = [table.header.cells[column] for column in table.points]
    if table.has_row_per_player:
        if not titles and "total" not in table.fields:
            raise Fault(table.header.number, _("No column has a round’s name, or is called Total"))
    elif len(titles) < 2 or len(set(filter(None, map(headers.round_key_of, titles)))) > 2:
        cause = _("There must be a column called Player, or a column of totals for each player")
        raise Fault(table.header.number, cause)
