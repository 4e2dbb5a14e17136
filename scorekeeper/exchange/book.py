"""What reading any file gives: games, warnings, or a refusal that says where the fault is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from flask_babel import format_decimal
from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.json_format.cups import OldCup
from scorekeeper.exchange.old_games import OldGame, OldPlayer
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.games.texts import YEARS
from scorekeeper.rules import Rules
from scorekeeper.rules.state import DatePrecision

MAX_RULES = 1_000
Roles = dict[int, str]
"""What each row or column is, by its number: a word for its role, or the name of a round."""


class When(NamedTuple):
    """What is not known of the date is the first day that it could be."""

    played_on: date
    precision: DatePrecision


UNKNOWN_DATE = When(date(YEARS[0], 1, 1), "unknown")


class GridRow(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass
class Grid:
    """A sheet's rows that have something in them, and how they were read."""

    name: str
    rows: list[GridRow]
    row_marks: Roles = field(default_factory=dict)
    column_marks: Roles = field(default_factory=dict)


@dataclass(frozen=True)
class Choices:
    """The person's word on what a file may leave open. Rows and columns go by their sheet."""

    rules: Rules | None = None
    date_order: str = ""
    dash: str = ""
    running: str = ""
    date: When = UNKNOWN_DATE
    """For games that have none."""
    rows: Mapping[int, Roles] = field(default_factory=dict)
    columns: Mapping[int, Roles] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """Who is meant, by the name in the file."""
    update: Mapping[str, str] = field(default_factory=dict)
    """"true" or "false" by the id of the game that is here, or by "" for all."""


@dataclass(frozen=True)
class Slip:
    """A warning. In a JSON file, `row` is the game's number."""

    row: int
    detail: str
    once: bool = False
    """For a habit of the whole file, which is reported at its first row only."""
    asks: str = ""
    """The choice that would settle it."""
    sheet: int = 0


class Fault(Refusal):
    """A refusal that names its row, and any choice that would settle it."""

    def __init__(self, row: int, cause: str, asks: str = "") -> None:
        super().__init__(_("Row %(row)s: %(cause)s", row=row, cause=cause))
        self.row, self.cause, self.asks, self.sheet = row, cause, asks, 0


@dataclass(frozen=True)
class Reading:
    row: int
    game: OldGame
    slips: Sequence[Slip] = ()
    sheet: int = 0


@dataclass(frozen=True)
class Book:
    size: int
    readings: Callable[[], Iterator[Reading]]
    """One game at a time, so that a large file need not be held as games."""
    slips: Sequence[Slip] = ()
    players: Sequence[OldPlayer] = ()
    house_rules: Sequence[Rules] = ()
    cups: Sequence[OldCup] = ()


@contextmanager
def at_row(row: int) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except Refusal as refusal:
        raise Fault(row, refusal.detail) from refusal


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
