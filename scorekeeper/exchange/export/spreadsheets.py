"""Writes finished games as CSV or a workbook, in the reader's language. Users' text stays text."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import IO, Any, NamedTuple

from flask_babel import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from scorekeeper.base.names import name_key
from scorekeeper.exchange.export.snapshot import Snapshot
from scorekeeper.exchange.reader.files import FORMULA_START
from scorekeeper.exchange.reader.labels import round_headers
from scorekeeper.games.tables import Game
from scorekeeper.groups.tables import Group
from scorekeeper.language import words
from scorekeeper.rules import PRESETS, Rules
from scorekeeper.rules.sheet import Sheet, SheetRow
from scorekeeper.rules.state import DatePrecision

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FELT, _ON_FELT = "17533B", "FDF8EA"
Cell = date | int | str | None
_FINISHED = Game.finished.is_(True)


def write_csv(group: Group, file: IO[bytes], separator: str) -> None:
    rows = _SheetRows(group.id)
    # Excel needs the byte order mark to see UTF-8.
    text = codecs.getwriter("utf_8_sig")(file)
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(_escaped, rows.points_header))
    writer.writerows(map(_escaped, row.points) for row in rows)


def _escaped(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell


def write_workbook(group: Group, file: IO[bytes]) -> None:
    rows = _SheetRows(group.id)
    book = Workbook(write_only=True)
    points = _Worksheet(book.create_sheet(_("Points")), rows.points_header)
    counts = _Worksheet(book.create_sheet(_("Counts")), rows.counts_header)
    for row in rows:
        points.append(row.points)
        if row.counts:
            counts.append(row.counts)
    book.save(file)


class _Worksheet:
    def __init__(self, sheet: Any, header: Sequence[str]) -> None:
        self._sheet = sheet
        # A date that does not fit its column is shown as ####.
        wide = {_("Date"): 12, _("Player"): 16, _("Rules"): 16, _("Place"): 16, _("Note"): 30}
        for number, title in enumerate(header, 1):
            width = wide.get(title) or max(len(title) + 3, 8)
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.freeze_panes = "D2"
        cells = [self._text_cell(title) for title in header]
        for cell in cells:
            cell.font = Font(name="Calibri", size=11, bold=True, color=_ON_FELT)
            cell.fill = PatternFill("solid", fgColor=_FELT)
        sheet.append(cells)

    def append(self, cells: Sequence[Cell]) -> None:
        self._sheet.append(
            [self._text_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        )

    def _text_cell(self, text: str) -> Any:
        cell = WriteOnlyCell(self._sheet, _NOT_IN_XML.sub("\ufffd", text))
        # openpyxl takes =1+1 for a formula and #N/A for an error.
        cell.data_type = "s"
        if FORMULA_START.match(text):
            # Keeps it text also after someone has edited the cell.
            cell.quotePrefix = True
        return cell


class _PlayerRow(NamedTuple):
    points: list[Cell]
    counts: list[Cell] | None
    """None in a game that came without any."""


class _Columns:
    """The columns of all the rules that were played. Those with the same title are one."""

    def __init__(self) -> None:
        self.titles: list[str] = []
        self._places: dict[str, int] = {}

    def place(self, titles: Iterable[str]) -> list[int]:
        places = []
        for title in titles:
            places.append(self._places.setdefault(name_key(title), len(self.titles)))
            if places[-1] == len(self.titles):
                self.titles.append(title)
        return places

    def spread(self, places: Sequence[int], values: Iterable[Cell]) -> list[Cell]:
        cells: list[Cell] = [None] * len(self.titles)
        for place, value in zip(places, values, strict=True):
            cells[place] = value
        return cells


class _SheetRows:
    def __init__(self, group_id: str) -> None:
        self._snapshot = Snapshot(group_id)
        played = [
            self._snapshot.rulesets[each]
            for each in self._snapshot.ruleset_ids(_FINISHED, ~Game.deleted)
        ]
        played.sort(key=lambda each: (not _is_preset(each.rules), each.rules.preset))
        self._rounds, self._counters = _Columns(), _Columns()
        self._round_places, self._counter_places = {}, {}
        for ruleset in played:
            titles = round_headers(ruleset.rules)
            self._round_places[ruleset.id] = self._rounds.place(titles)
            self._counter_places[ruleset.id] = self._counters.place(
                f"{title}: {words.counter_name(round_, counter)}"
                for title, round_ in zip(titles, ruleset.rules.rounds, strict=True)
                for counter in round_.counters
            )
        names = _distinct(words.rules_name(each.rules) for each in played)
        self._names = {each.id: name for each, name in zip(played, names, strict=True)}
        self._definitions = {
            each.id: each.definition for each in played if not _is_preset(each.rules)
        }

        lead = [_("Date"), _("Game"), _("Player")]
        last = [_("Total"), _("Rules"), _("Place"), _("Note")]
        self._has_remarks = bool(
            self._snapshot.ruleset_ids(~Game.deleted, Game.irregular.is_(True))
        )
        last = [_("Adjustment"), *last, _("Remarks")] if self._has_remarks else last
        last += [_("Rules definition")] if self._definitions else []
        self.points_header = [*lead, *self._rounds.titles, *last]
        self.counts_header = [*lead, *self._counters.titles]

    def __iter__(self) -> Iterator[_PlayerRow]:
        unwritten = dict(self._definitions)
        for number, (game, played_sheet, _log) in enumerate(self._snapshot.games(_FINISHED), 1):
            sheet = played_sheet.in_one_lap()
            state, rules_id = sheet.game, game.ruleset_id
            has_counts = any(row.counts for row in sheet.rows)
            for seat, player_id in enumerate(state["seats"]):
                lead = [
                    _date(game.played_on, game.date_precision),
                    number,
                    self._snapshot.players[player_id].name,
                ]
                points = (_points(row, seat) for row in sheet.rows)
                added = sum(
                    each["points"] for each in state["adjustments"] if each["player"] == player_id
                )
                counts = (
                    row.counts[counter.key][seat] if row.counts else None
                    for row in sheet.rows
                    for counter in row.round.counters
                )
                yield _PlayerRow(
                    [
                        *lead,
                        *self._rounds.spread(self._round_places[rules_id], points),
                        *([added or None] if self._has_remarks else []),
                        sheet.totals[seat],
                        self._names[rules_id],
                        state["place"] or None,
                        state["note"] or None,
                        *([_remarks(played_sheet, seat)] if self._has_remarks else []),
                        *([unwritten.pop(rules_id, None)] if self._definitions else []),
                    ],
                    [*lead, *self._counters.spread(self._counter_places[rules_id], counts)]
                    if has_counts
                    else None,
                )


def _date(played_on: date, precision: DatePrecision) -> Cell:
    """A month goes in words, since a spreadsheet would turn 2021-07 into its first day."""
    return played_on if precision == "day" else words.day(played_on, precision)


def _points(row: SheetRow, seat: int) -> Cell:
    """A stand-in score is marked, so that it comes back as one."""
    if not row.points or seat in row.playing:
        return row.points[seat] if row.points else None
    return _("Left the game") if row.points[seat] is None else f"[{row.points[seat]}]"


def _remarks(sheet: Sheet, seat: int) -> str | None:
    """What sets this player's game apart from one that all played to the end."""
    game, player = sheet.game, sheet.game["seats"][seat]
    said = [_("Game ended early")] * game["ended"] + [_("Left the game")] * (player in game["left"])
    if missed := [words.round_name(row.round) for row in sheet.scored if seat not in row.playing]:
        said.append(_("Absent from %(rounds)s", rounds=words.listed(missed)))
    said += [
        words.adjustment_text(_("Adjustment"), each["points"], each["reason"])
        for each in game["adjustments"]
        if each["player"] == player
    ]
    return ". ".join(said) or None


def _is_preset(rules: Rules) -> bool:
    return rules == PRESETS[rules.preset]


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """Rules may share a name: house rules before and after an edit, or a preset with options."""
    taken: set[str] = set()
    for name in names:
        distinct, number = name, 1
        while name_key(distinct) in taken:
            number += 1
            distinct = f"{name} ({number})"
        taken.add(name_key(distinct))
        yield distinct
