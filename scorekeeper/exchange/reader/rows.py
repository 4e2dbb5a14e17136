"""Goes down a block, and gives each row with scores its date, its label and its game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.exchange.book import Finding, Notice, When, quoted
from scorekeeper.exchange.reader import questions
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.calendar import NOT_WHEN_PLAYED, Calendar
from scorekeeper.exchange.reader.cells import FAILED_FORMULA, is_number, kind_of, number_in
from scorekeeper.exchange.reader.dates import date_in, says_unknown
from scorekeeper.exchange.reader.grid import Row
from scorekeeper.exchange.reader.labels import (
    NAME_OF_RULES,
    is_called_a_figure,
    numbered_as,
    role_of,
    round_key_of,
)
from scorekeeper.exchange.reader.layout import Context, Layout

_DITTO = {'"', "〃", '-"-', "''", "”", "»"}
_A_GAMES_ROWS = 60
_NO_SCORES = ("ignored", "header", "heading")
_NOT_LABELS = ("", "first", "player", "no_game")


class Sitting(NamedTuple):
    """Equal for rows that may belong to one game."""

    when: When
    section: int
    game: str


class ScoredRow(NamedTuple):
    row: Row
    sitting: Sitting
    label: str
    date_cell: str
    """Empty where it only stands under a date."""
    has_date_or_number: bool
    """It has a date or a number of its own, or is the first under one."""
    is_after_gap: bool
    title: str


@dataclass(frozen=True)
class Rows:
    scored: Sequence[ScoredRow]
    marks: dict[int, str]
    """What the other rows are, by number."""
    findings: Sequence[Finding]
    context: Context
    """For the next block."""


def rows_of(block: Block, layout: Layout, context: Context) -> Rows:
    walk = _Walk(block, layout, context)
    for row in block.titles:
        walk.pass_unscored(row)
    walk.pass_header()
    for row in block.body:
        give_way()
        walk.step(row)
    after = replace(context, calendar=walk.calendar, title=walk.standing_title)
    return Rows(walk.scored, walk.marks, walk.findings, after)


class _Walk:
    """What a reader keeps in mind on the way down."""

    def __init__(self, block: Block, layout: Layout, context: Context) -> None:
        self.block, self.layout, self.rulebook = block, layout, context.rulebook
        self.calendar = context.calendar
        self.title = self.standing_title = context.title
        self.section, self.game, self.heading = 0, "", ""
        self.is_below_date_or_number = False
        self.scored: list[ScoredRow] = []
        self.marks: dict[int, str] = {}
        self.findings: list[Finding] = []

    def pass_header(self) -> None:
        header, points = self.block.header, self.layout.points
        corner = tuple("" if at in points else cell for at, cell in enumerate(header.cells))
        self._take_heading(Row(header.number, corner))
        self.marks[header.number] = "header"
        if header.cells:
            self.heading = ""
        # Beside a column of dates, a title's own day is no game's.
        if self.layout.having("date"):
            self.calendar = self.calendar.with_only_the_year()

    def step(self, row: Row) -> None:
        chosen_role = self.layout.rows.get(row.number, "")
        if chosen_role in _NO_SCORES or not self._has_scores(row):
            self.pass_unscored(row)
            return
        before = self.calendar.when
        is_after_gap = not self.scored or self.scored[-1].row.number != row.number - 1
        date_cell, label = self._take_date(row), self._label(row, is_after_gap)
        if not self.layout.has_names_in_header:
            # Such a cell says which game the row is part of.
            for at in (*self.layout.having("game"), *self.layout.having("round")):
                self._ask_if_failed(row, at)
        own_game = self._cell(row, "game")
        if own_game and not is_called_a_figure(own_game):
            self.game = str(number_in(own_game) or own_game)
        elif self.calendar.when != before:
            self.game = ""
        if chosen_role == "first" or (numbered_as(label) == "game" and label != self.heading):
            self.section += 1
        is_dated = date_in(date_cell) or says_unknown(date_cell) or is_number(date_cell)
        is_numbered = any(map(numbered_as, (own_game, label, self._cell(row, "number"))))
        self.scored.append(
            ScoredRow(
                row,
                Sitting(self.calendar.when, self.section, self.game),
                label if chosen_role in _NOT_LABELS else chosen_role,
                date_cell,
                bool(is_dated or is_numbered or self.is_below_date_or_number),
                is_after_gap,
                self.title,
            )
        )
        self.is_below_date_or_number = False

    def pass_unscored(self, row: Row) -> None:
        """Tells a heading from a row that nobody has filled in."""
        chosen_role = self.layout.rows.get(row.number, "")
        if chosen_role in ("ignored", "header") or row.cells == self.block.header.cells:
            self.marks[row.number] = chosen_role or "header"
        elif chosen_role or row.number < self.block.header.number or not self._is_unfilled(row):
            self.marks[row.number] = "heading"
            self._take_heading(row)
        else:
            self.marks[row.number] = "ignored"
            self._take_date(row)
            if kind_of(name := self._cell(row, "player")) and not role_of(name):
                self.findings.append(no_points(self.block, row, name))

    def _cell(self, row: Row, role: str) -> str:
        """Empty where it means "as above"."""
        columns = self.layout.having(role)
        cell = row.cell(columns[0]) if columns else ""
        return "" if cell in _DITTO else cell

    def _has_scores(self, row: Row) -> bool:
        """Beside a name, a dash or a mark for absence is a score too."""
        if row.cells == self.block.header.cells:
            return False
        cells = [row.cell(at) for at in self.layout.points]
        if any(kind_of(cell) == "number" or is_number(cell) for cell in cells):
            return True
        name = self._cell(row, "player")
        is_single = (self.block.is_note or len(cells) == 1) and not is_called_a_figure(name)
        return (is_single or self.block.is_our_export) and bool(name) and any(cells)

    def _is_unfilled(self, row: Row) -> bool:
        if not any(map(kind_of, row.cells)):
            return True
        if self.block.is_note:
            return False
        label, name = self._cell(row, "round"), self._cell(row, "player")
        if name and row.text == name:
            # A lone word in the column of names is a player only among other players.
            is_below_player = self.scored and self.scored[-1].row.number == row.number - 1
            is_heading = round_key_of(name) or numbered_as(name) or date_in(name)
            if round_key_of(self.heading) and not self._has_played(name):
                # Where rounds are headings, it is the next one under a name of the family's own.
                return False
            return bool(is_below_player) and not (is_heading or is_called_a_figure(name))
        is_a_round = self.layout.has_names_in_header and (round_key_of(label) or role_of(label))
        return bool(name or is_a_round) or row.text == self._cell(row, "note")

    def _has_played(self, name: str) -> bool:
        return any(self._cell(each.row, "player") == name for each in self.scored[-_A_GAMES_ROWS:])

    def _take_heading(self, row: Row) -> None:
        if not (text := row.text):
            return
        has_digits_for_a_date = any(map(str.isdigit, self._cell(row, "date")))
        after = self.calendar.after_heading(text)
        is_numbered = numbered_as(text) == "game"
        if after:
            at = next((at for at, cell in enumerate(row.cells) if date_in(cell)), 0)
            self._turn_to(after, row, at)
        elif has_digits_for_a_date and not (numbered_as(text) or NOT_WHEN_PLAYED.search(text)):
            # What stands where the date belongs may be a mistyped one, which ends the last.
            self._take_date(row)
        elif self.block.is_note and any(map(is_number, text.split())) and not numbered_as(text):
            detail = _("%(text)s is no result, and is left out", text=quoted(text))
            if not (NAME_OF_RULES.search(text) or round_key_of(text)):
                self.findings.append(Notice(self.block.sheet, row.number, detail))
        self._take_title(text, is_dated=bool(after) and self.calendar.when.precision == "day")
        if after or is_numbered or self.layout.has_names_in_header:
            self.section, self.game = self.section + 1, ""
        self.is_below_date_or_number |= bool(after or is_numbered)
        self.heading = "" if after and not is_called_a_figure(text) else text.rstrip(":")

    def _take_title(self, text: str, *, is_dated: bool) -> None:
        """Rules that are named with a day hold for that day, and others until further notice."""
        if NAME_OF_RULES.search(text) or " · " in text or self._names_rules(text):
            is_the_first = not (self.scored or self.standing_title) and " · " not in text
            self.title = text
            self.standing_title = text if is_the_first or not is_dated else self.standing_title
        elif is_dated:
            self.title = self.standing_title

    def _names_rules(self, text: str) -> bool:
        return not is_number(text) and bool(self.rulebook.called(text))

    def _take_date(self, row: Row) -> str:
        """Returns the text that the row has for a date."""
        year, cell = self._cell(row, "year"), self._cell(row, "date")
        if year and not is_called_a_figure(year) and year != str(self.calendar.year):
            self.calendar = self.calendar.after_heading(year) or Calendar(self.calendar.habits)
        month, day = self._cell(row, "month"), self._cell(row, "day").rstrip(".")
        if month or day:
            above = self.calendar.when
            month_above = above.played_on.month if above.precision == "day" else self.calendar.month
            month = month or str(month_above)
            cell = f"{day}.{month}.{self.calendar.year}".lstrip(".")
        at = next(iter(self.layout.having("date")), 0)
        for each in () if cell else self.layout.having("round"):
            if self._is_date_among_labels(row.cell(each)):
                at, cell = each, row.cell(each)
            self._take_title(row.cell(each), is_dated=bool(cell))
        if not cell or is_called_a_figure(cell) or round_key_of(cell):
            return "" if is_called_a_figure(year) else year
        self._ask_if_failed(row, at)
        is_only_the_year_known = year and says_unknown(cell)
        self._turn_to(self.calendar.after_date(year if is_only_the_year_known else cell), row, at)
        self.heading = ""
        return cell

    def _ask_if_failed(self, row: Row, at: int) -> None:
        if FAILED_FORMULA.fullmatch(row.cell(at)):
            detail = questions.why_no_number(row.cell(at), self.block.header.cell(at))
            self.findings.append(questions.about_cell(self.block, row.number, at, detail))

    def _is_date_among_labels(self, cell: str) -> bool:
        is_date = says_unknown(cell) or (date_in(cell) and not is_number(cell.rstrip(".")))
        return bool(is_date or kind_of(cell) == "date") and cell not in ("-", "–")

    def _turn_to(self, calendar: Calendar, row: Row, at: int) -> None:
        self.calendar = calendar
        if calendar.unclear:
            self.findings.append(questions.about_date(self.block, row, at, calendar.unclear))

    def _label(self, row: Row, is_after_gap: bool) -> str:
        """A word for a sum counts in any column before the points."""
        layout = self.layout
        if self.block.is_our_export:
            return ""
        others = (at for at in range(layout.points[0]) if layout.columns.get(at) != "player")
        if figure := next(filter(is_called_a_figure, map(row.cell, others)), ""):
            return figure
        for at in (*layout.having("round"), *layout.having("date"), *layout.having("year")):
            cell = row.cell(at)
            is_date = layout.columns[at] != "round" and kind_of(cell) != "word"
            if cell and cell not in _DITTO and not (is_date or self._is_date_among_labels(cell)):
                return cell
        if layout.has_names_in_header:
            game = self._cell(row, "game")
            return game if kind_of(game) == "word" else ""
        return self._label_above(row, is_after_gap)

    def _label_above(self, row: Row, is_after_gap: bool) -> str:
        """With a row for each player, a label may be written once for them all."""
        if is_after_gap or self.scored[-1].sitting.when != self.calendar.when:
            return self.heading
        is_another_game = self._cell(row, "game") not in ("", self.game)
        return self.heading if is_another_game else self.scored[-1].label


def no_points(block: Block, row: Row, name: str) -> Notice:
    detail = _("%(name)s has no points, and is left out", name=quoted(name))
    return Notice(block.sheet, row.number, detail, once=True)
