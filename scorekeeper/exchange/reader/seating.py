"""Where each row has a name of its own, finds out who sat at one table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.exchange.reader.cells import number_in
from scorekeeper.exchange.reader.labels import is_name
from scorekeeper.exchange.reader.rows import ScoredRow, Sitting
from scorekeeper.rules.cards import DECK

# The fewest points that a game of 5-kamp hands out.
_A_GAME = 30
_CLUBS = 13


class Entry(NamedTuple):
    """One name, and the columns of its row that hold its points."""

    name: str
    name_column: int
    columns: Sequence[int]
    scored: ScoredRow


Table = Sequence[Entry]


def tables_by_sitting(entries: Sequence[Entry]) -> Iterator[list[Table]]:
    """A game's rows need not stand together: the sheet may be sorted by player."""
    sittings: dict[Sitting, list[Entry]] = {}
    for entry, sitting in zip(entries, _sittings(entries), strict=True):
        sittings.setdefault(sitting, []).append(entry)
    dates_first_rows = 2 * sum(bool(each.scored.date_cell) for each in entries) <= len(entries)
    for own in sittings.values():
        if 2 * sum(a.name == b.name for a, b in pairwise(own)) >= len(own) - 1 > 1:
            yield _from_player_by_player(own)
        else:
            runs = ([*run] for _label, run in groupby(own, lambda each: each.scored.label))
            yield [table for run in runs for table in _cut(run, dates_first_rows)]


def _sittings(entries: Sequence[Entry]) -> Iterator[Sitting]:
    """A game's first row may lack the number that the others have."""
    every = [each.scored.sitting for each in entries]
    for at, sitting in enumerate(every):
        is_first = not at or every[at - 1] != sitting
        below = every[at + 1] if at + 1 < len(every) else sitting
        yield below if is_first and below._replace(game="") == sitting else sitting


def _from_player_by_player(entries: Sequence[Entry]) -> list[Table]:
    """The second time that a name has a label, it is in the second game."""
    times: Counter[tuple[str, str]] = Counter()
    tables: dict[tuple[int, str], list[Entry]] = {}
    for entry in entries:
        label = entry.scored.label
        times[entry.name, label] += 1
        tables.setdefault((times[entry.name, label], label), []).append(entry)
    return [tables[key] for key in sorted(tables, key=lambda key: key[0])]


def _cut(entries: Sequence[Entry], dates_first_rows: bool) -> Iterator[Table]:
    if entries[0].scored.sitting.game and len({each.name for each in entries}) == len(entries):
        yield entries
        return
    start = 0
    while start < len(entries):
        table = _until_a_name_repeats(entries, start)
        size = _size_by_gaps(table, dates_first_rows) or _size_by_deck(entries, start, len(table))
        yield table[:size]
        start += size


def _until_a_name_repeats(entries: Sequence[Entry], start: int) -> Table:
    names: set[str] = set()
    for at in range(start, len(entries)):
        if entries[at].name in names:
            return entries[start:at]
        names.add(entries[at].name)
    return entries[start:]


def _size_by_gaps(table: Table, dates_first_rows: bool) -> int | None:
    """An empty row, a date written anew or a new line of names may end a table that is whole."""
    has_lines = any(a.scored is b.scored for a, b in pairwise(table))
    for at, (above, entry) in enumerate(pairwise(table), 1):
        scored = entry.scored
        if scored is above.scored:
            continue
        # Where games are not numbered, rows of other days between two of one day mean nothing.
        is_parted = scored.sitting.game and scored.row.number != above.scored.row.number + 1
        is_apart = scored.is_after_gap or is_parted
        if at == 1 and is_apart:
            return None
        is_redated = scored.date_cell and (dates_first_rows or has_lines)
        # A row that checks the sums may stand apart from its game.
        is_another = is_name(entry.name) or at + 1 < len(table)
        if (is_apart or is_redated) and is_another and _is_whole(table[:at]):
            return at
        if has_lines and _is_whole(table[:at]) and _goes_on_alone(table, at):
            return at
    return None


def _goes_on_alone(table: Table, at: int) -> bool:
    """Whether a line of names is a game's own, and not the rest of the line above it."""
    row = table[at].scored.row
    has_more = sum(bool(number_in(cell) is not None) for cell in row.cells) > len(table) - at
    return has_more or _is_whole([each for each in table[at:] if each.scored.row is row])


def _size_by_deck(entries: Sequence[Entry], start: int, most: int) -> int:
    """Where nothing parts two games, each has all the tricks and all the clubs."""
    if start + most == len(entries) and _has_all_cards(entries[start:]):
        return most
    for size in range(min(most, 9), 1, -1):
        table = entries[start : start + size]
        if _has_all_cards(table) or _has_all_cards(table[:-1]):
            following = _until_a_name_repeats(entries, start + size)[:9]
            if any(_has_all_cards(following[:count]) for count in range(2, len(following) + 1)):
                return size
    return most


def _sums(table: Table) -> list[int]:
    points = ([number_in(each.scored.row.cell(at)) or 0 for at in each.columns] for each in table)
    return [*map(sum, zip(*points, strict=False))]


def _has_all_cards(table: Table) -> bool:
    if len(table) < 2 or len(table[0].columns) < 2:
        return False
    tricks, clubs, *_later = *_sums([each._replace(columns=each.columns[:2]) for each in table]), 0
    return tricks == len(DECK) // len(table) and clubs in (_CLUBS, tricks + _CLUBS)


def _is_whole(table: Table) -> bool:
    if len(table) < 2:
        return False
    has_all_cards = _has_all_cards(table) or _has_all_cards(table[:-1])
    return has_all_cards or max(_sums(table), default=0) >= _A_GAME
