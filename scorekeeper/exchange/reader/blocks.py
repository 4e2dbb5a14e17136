"""Cuts a grid into blocks that each have one header: one under another, and side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, zip_longest

from scorekeeper.base.fairness import give_way
from scorekeeper.exchange.reader.cells import DASH, is_number, kind_of, score_in
from scorekeeper.exchange.reader.dates import date_in
from scorekeeper.exchange.reader.grid import Grid, Row
from scorekeeper.exchange.reader.labels import is_name, role_of, round_key_of, starts_as_our_export

NO_HEADER = Row(0, ())


@dataclass(frozen=True)
class Block:
    sheet: int
    is_note: bool
    left: int = 0
    """The sheet's number for its first column. All other columns here count from that one."""
    titles: Sequence[Row] = ()
    header: Row = NO_HEADER
    body: Sequence[Row] = ()

    @cached_property
    def columns(self) -> list[list[str]]:
        """What is written in each, in the rows that have scores."""
        rows = [self.header.cells, *(row.cells for row in self.body if has_numbers(row))]
        return [[*filter(None, cells[1:])] for cells in zip_longest(*rows, fillvalue="")]

    @cached_property
    def kinds(self) -> list[str]:
        """The kind of cell that each column mostly has."""
        counted = (Counter[str](filter(None, map(kind_of, cells))) for cells in self.columns)
        return [max(("", "number", "date", "word"), key=each.__getitem__) for each in counted]

    @cached_property
    def is_our_export(self) -> bool:
        return is_our_header(self.header)


def has_numbers(row: Row) -> bool:
    return "number" in map(kind_of, row.cells)


def blocks_in(grid: Grid, chosen_roles: Mapping[int, str]) -> Iterator[Block]:
    """`chosen_roles` is what the person has said of rows."""
    return _blocks(Block(grid.sheet, grid.is_note), grid.rows, chosen_roles)


def _blocks(empty: Block, rows: Sequence[Row], chosen_roles: Mapping[int, str]) -> Iterator[Block]:
    for block in _stacked(empty, rows, chosen_roles):
        if block.is_note or block.is_our_export or not (edges := [*_edges(block)]):
            yield block
            continue
        whole = (*block.titles, block.header, *block.body)
        for start, stop in pairwise([0, *edges, len(block.kinds)]):
            parts = (Row(row.number, row.cells[start:stop]) for row in whole)
            filled = [row for row in parts if any(row.cells)]
            yield from _blocks(replace(empty, left=empty.left + start), filled, chosen_roles)


def _stacked(block: Block, rows: Sequence[Row], chosen_roles: Mapping[int, str]) -> Iterator[Block]:
    body: list[Row] = []
    waiting: list[Row] = []
    for row in rows:
        give_way()
        role = chosen_roles.get(row.number)
        if role in ("header", "heading", "ignored") or not (role or _is_data(row)):
            waiting.append(row)
            continue
        # The last of equals, as titles come first.
        covers = ((_cover(each, row, chosen_roles), at) for at, each in enumerate(waiting))
        cover, at = max(covers, default=(0, 0))
        if cover and waiting[at].cells != block.header.cells:
            if body:
                yield replace(block, body=body)
            block = replace(block, titles=waiting[:at], header=waiting[at])
            body, waiting = [], waiting[at + 1 :]
        body += [*waiting, row]
        waiting = []
    yield replace(block, body=body + waiting)


def is_our_header(row: Row) -> bool:
    return starts_as_our_export(row.cells) and ("total", "rules") in pairwise(
        map(role_of, row.cells)
    )


def _is_data(row: Row) -> bool:
    """A header may have numbers too: 1, 2, 3 after a word or two, or days such as 24.12."""
    numbers = [cell for cell in row.cells if kind_of(cell) == "number"]
    if (len(numbers) < 2 and not any(map(is_number, numbers))) or is_our_header(row):
        return False
    first = row.cells.index(numbers[0])
    before = {role_of(cell) for cell in row.cells[:first] if kind_of(cell) == "word"}
    if "player" in before and all(not is_number(cell) and date_in(cell) for cell in numbers):
        return False
    counts_up = all(cell == str(at) for at, cell in enumerate(numbers[:5], 1))
    stand_together = row.cells[first : first + len(numbers[:5])] == tuple(numbers[:5])
    is_long_enough = len(numbers) > (1 if before else 4)
    is_titled = "player" in before or before <= {"game", "round", "date"}
    return not (counts_up and stand_together and is_long_enough and is_titled)


def _cover(row: Row, below: Row, chosen_roles: Mapping[int, str]) -> int:
    """How well it would do as the header of the row below."""
    if role := chosen_roles.get(row.number):
        return 10**6 if role == "header" else 0
    above = [
        row.cell(at)
        for at, cell in enumerate(below.cells)
        if kind_of(cell) == "number" or score_in(cell) == DASH
    ]
    covered = sum(bool(kind_of(cell)) for cell in above)
    known = sum(bool(role_of(cell) or round_key_of(cell)) for cell in row.cells)
    is_wide = sum(map(bool, row.cells)) > 1 or (len(above) == 1 and role_of(above[0]) == "total")
    if not is_wide or covered + known < 2 or 2 * covered < len(above):
        return 0
    # Such as Points, Sum, Points, Sum under a row of names, which says more.
    is_subheader = len(set(above)) < len(above) and all(map(role_of, above))
    if is_subheader and "player" not in map(role_of, row.cells):
        return 1
    return 2 * covered + bool(known)


def _edges(block: Block) -> Iterator[int]:
    start = 0
    for at in range(1, len(block.kinds) - 1):
        if block.kinds[at] and "number" in block.kinds[at + 1 :] and _starts_anew(block, start, at):
            yield (start := at)


def _starts_anew(block: Block, start: int, at: int) -> bool:
    """Whether another table starts at this column, beside the one that began at `start`."""
    kinds, header = block.kinds, block.header
    title, following, before = header.cell(at), header.cell(at + 1), header.cells[start:at]
    scored = [header.cell(each) for each in range(start, at) if kinds[each] == "number"]
    if not any(role_of(each) not in ("game", "round", "number", "date") for each in scored):
        return False
    is_after_gap = not (header.cell(at - 1) or block.columns[at - 1])
    repeats = following and following in before and role_of(following) not in ("total", "figure")
    if kinds[at] == "number":
        is_corner = kind_of(title) in ("", "date") or role_of(title) == "round"
        return bool(is_after_gap or repeats) and is_corner and is_name(following)
    if role_of(title) == "player" and sum(map(is_name, scored)) > 1:
        return "word" not in kinds[start:at] or is_after_gap or role_of(following) == "figure"
    return (
        bool(is_after_gap or repeats) and role_of(title) != "note" and (any(scored) or not before)
    )
