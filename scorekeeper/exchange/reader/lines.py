"""Turns a block of any shape into lines that have one number for each player.

With the names in the header each row is a line. With the names in a column, those who sat at one
table are turned on their side, so that each column is a line.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from scorekeeper.base.fairness import give_way
from scorekeeper.base.names import name_key
from scorekeeper.exchange.book import When
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.calendar import Calendar
from scorekeeper.exchange.reader.cells import Amount, amount_in, number_in
from scorekeeper.exchange.reader.dates import date_in, says_unknown
from scorekeeper.exchange.reader.grid import Row
from scorekeeper.exchange.reader.labels import is_called_a_figure, is_name, numbered_as, role_of
from scorekeeper.exchange.reader.layout import Layout
from scorekeeper.exchange.reader.rows import Rows, ScoredRow
from scorekeeper.exchange.reader.seating import Entry, Table, tables_by_sitting

_WINNERS_MARK = re.compile(r"(?<=\w) ?[*★⭐🏆👑🥇:]+$|^[🏆👑🥇🥈🥉] ?|^\*+(?=\w)")


class Cell(NamedTuple):
    name: str
    text: str
    row: Row
    column: int
    name_column: int | None = None
    """None where the name is in the header."""


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A round, a game's totals, or something that is neither. The deck decides which."""

    label: str
    cells: Sequence[Cell]
    """Also the empty ones."""
    numbers: Mapping[str, int]
    when: When
    date_cell: str
    has_date_or_number: bool
    """Of its own, or from a heading just above it, as a game would have."""
    title: str
    has_stated_role: bool
    """The person has said what it is, or our own export does."""
    column: int | None = None
    """Set where the line is a column."""

    @property
    def row(self) -> Row:
        return self.cells[0].row

    @property
    def amounts(self) -> dict[str, Amount]:
        """Also the numbers that are no scores, such as averages."""
        return {each.name: amount for each in self.cells if (amount := amount_in(each.text))}

    @property
    def rows(self) -> list[Row]:
        return [*{cell.row.number: cell.row for cell in self.cells}.values()]


@lru_cache(maxsize=8192)
def name_and_key(cell: str) -> tuple[str, str]:
    """Without a winner's star."""
    name = " ".join(_WINNERS_MARK.sub("", cell).split())
    return name, name_key(name)


def sittings_of(block: Block, layout: Layout, rows: Rows) -> Iterator[list[Line]]:
    """The lines that may belong to one game, a list at a time."""
    if layout.has_names_in_header:
        names = {at: _spelt(block.header.cell(at), block, rows) for at in layout.points}
        for _sitting, run in groupby(rows.scored, lambda each: each.sitting):
            yield [_row_line(each, names, layout) for each in run]
        return
    for tables in tables_by_sitting([*_entries(block, layout, rows)]):
        give_way()
        turned = [[*_table_lines(each, block, layout, rows.context.calendar)] for each in tables]
        if any(line.column is not None for lines in turned for line in lines):
            yield from filter(None, turned)
        else:
            yield [line for lines in turned for line in lines]


def _spelt(cell: str, block: Block, rows: Rows) -> str:
    if block.is_our_export:
        return cell
    name, key = name_and_key(cell)
    return rows.context.spellings.get(key, name)


def _numbers(cells: Sequence[Cell]) -> dict[str, int]:
    return {each.name: value for each in cells if (value := number_in(each.text)) is not None}


def _line(scored: ScoredRow, cells: Sequence[Cell], layout: Layout) -> Line:
    has_stated_role = layout.rows.get(scored.row.number, "") not in ("", "first", "player")
    return Line(
        scored.label,
        cells,
        _numbers(cells),
        scored.sitting.when,
        scored.date_cell,
        scored.has_date_or_number,
        scored.title,
        has_stated_role,
    )


def _row_line(scored: ScoredRow, names: Mapping[int, str], layout: Layout) -> Line:
    cells = [Cell(name, scored.row.cell(at), scored.row, at) for at, name in names.items()]
    return _line(scored, cells, layout)


def _entries(block: Block, layout: Layout, rows: Rows) -> Iterator[Entry]:
    owned = _points_by_name_column(layout)
    for scored in rows.scored:
        give_way()
        for at, columns in owned.items():
            name, own = _spelt(scored.row.cell(at), block, rows), scored
            if not name and is_called_a_figure(scored.label) and len(owned) == 1:
                # The word for a row of sums may stand in any column.
                name, own = scored.label, scored._replace(label="")
            is_filled = name or any(map(_is_more_than_zero, map(scored.row.cell, columns)))
            if is_filled and name not in layout.not_players:
                yield Entry(name, at, columns, own)


def _is_more_than_zero(cell: str) -> bool:
    """A formula shows 0 in a row that nobody has filled in."""
    return bool(cell) and number_in(cell) != 0


def _points_by_name_column(layout: Layout) -> dict[int, list[int]]:
    names, points = layout.having("player"), layout.points
    if len(names) == 1:
        return {names[0]: points}
    if len(names) == len(points):
        return {name: [at] for name, at in zip(names, points, strict=True)}
    starts, ends = [-1, *names[1:]], [*names[1:], points[-1] + 1]
    return {
        name: [at for at in points if start < at < end]
        for name, start, end in zip(names, starts, ends, strict=True)
    }


def _table_lines(table: Table, block: Block, layout: Layout, calendar: Calendar) -> Iterator[Line]:
    first, columns = table[0].scored, max((each.columns for each in table), key=len)
    for offset, column in enumerate(columns):
        cells = [
            Cell(name, scored.row.cell(own[offset]), scored.row, own[offset], name_column)
            for name, name_column, own, scored in table
            if offset < len(own)
        ]
        if not any(each.text for each in cells):
            continue
        title, role = block.header.cell(column), layout.columns[column]
        is_plain = role == "points" and (not title or role_of(title) == "total" or is_name(title))
        if len(columns) == 1 and (is_plain or first.label or layout.having("player")[1:]):
            yield _line(first, cells, layout)
            continue
        is_dated = says_unknown(title) or (date_in(title) and not is_called_a_figure(title))
        is_dated = is_dated and not block.is_our_export
        is_first = len(columns) == 1 or role_of(title) == "total"
        yield Line(
            "" if is_dated else title if role == "points" else role,
            cells,
            _numbers(cells),
            calendar.after_date(title).when if is_dated else first.sitting.when,
            title if is_dated else first.date_cell,
            bool(is_dated or numbered_as(title) or (is_first and first.has_date_or_number)),
            first.title,
            role != "points" or block.is_our_export,
            column,
        )
