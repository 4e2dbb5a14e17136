"""What reading any file gives: games, and what there is to say or ask about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from flask_babel import format_decimal
from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.json_format.cups import OldCup
from scorekeeper.exchange.json_format.shapes import TripShape
from scorekeeper.exchange.old_games import OldGame, OldPlayer
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.games.texts import YEARS
from scorekeeper.rules import Rules
from scorekeeper.rules.state import DatePrecision

MAX_RULES = 1_000


class When(NamedTuple):
    """What is not known of the date is the first day that it could be."""

    played_on: date
    precision: DatePrecision


UNKNOWN_DATE = When(date(YEARS[0], 1, 1), "unknown")


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning that stops nothing. In a JSON file, `row` is the game's number."""

    sheet: int
    row: int
    detail: str
    once: bool = False
    """For a habit of the whole file, which is reported at its first row only."""


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Numbers that are no scores, since the other numbers explain them."""

    sheet: int
    row: int
    detail: str


@dataclass(frozen=True, slots=True)
class Question:
    """Nothing is stored until the form field `field` has answered it."""

    sheet: int
    row: int
    detail: str
    field: str
    answers: Mapping[str, str]
    """The label of each value. Empty where the answer is typed."""
    column: int | None = None
    leave_out: str = ""
    """A row's or a column's field, which settles it too when it is "ignored"."""


Finding = Notice | LeftOut | Question


@dataclass(frozen=True)
class Choices:
    """The person's word on what a file leaves open. docs/api.md describes each field."""

    rules: Rules | None = None
    date_order: str = ""
    jul: str = ""
    dash: str = ""
    running: str = ""
    unfinished: str = ""
    replaces: str = ""
    date: When = UNKNOWN_DATE
    rows: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    """By sheet, and then by row. The same goes for `columns` and `headers`."""
    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    headers: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    cells: Mapping[tuple[int, int, int], str] = field(default_factory=dict)
    """By sheet, row and column."""
    players: Mapping[str, str] = field(default_factory=dict)
    """Whether a name in the file is a player: "yes" or "no"."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Who is meant, by the name in the file."""
    update: Mapping[str, str] = field(default_factory=dict)
    """"true" or "false" by the id of the game that is here, or by "" for all."""


@dataclass(frozen=True)
class FileGame:
    sheet: int
    row: int
    game: OldGame
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class Book:
    size: int
    games: Callable[[], Iterator[FileGame]]
    """One at a time, so that a large file need not be held as games."""
    findings: Sequence[Finding] = ()
    unfinished: int = 0
    """How many of a spreadsheet's games are, whether they come in or not."""
    players: Sequence[OldPlayer] = ()
    house_rules: Sequence[Rules] = ()
    cups: Sequence[OldCup] = ()
    trips: Sequence[TripShape] = ()


def row_refusal(row: int, cause: str) -> Refusal:
    return Refusal(_("Row %(row)s: %(cause)s", row=row, cause=cause))


def too_many_games() -> Refusal:
    return Refusal(
        _(
            "The file is too large: a group holds at most %(most)s games",
            most=format_decimal(MAX_GAMES),
        )
    )


def quoted(text: str) -> str:
    """Enough of a cell to find it by."""
    shown = "".join(each if each.isprintable() else " " for each in text[:40])
    return _("“%(text)s”", text=shown + "…" * (len(text) > 40))
