"""What each row and column of a block is, and what else reading it takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorekeeper.exchange.book import Choices
from scorekeeper.exchange.reader.calendar import Calendar
from scorekeeper.exchange.reader.rulebook import Rulebook

NOT_POINTS = frozenset(
    ("date", "day", "month", "year", "game", "number", "round", "player", "rules", "definition")
) | {"note", "remarks", "place", "ignored"}

Seat = int | str
"""Where one player's numbers stand: a column if the names are in the header, and else a name."""


@dataclass(frozen=True)
class Layout:
    columns: Mapping[int, str]
    """One of `NOT_POINTS`, "points", or what the person calls its points: "total" or a round."""
    rows: Mapping[int, str] = field(default_factory=dict)
    """Only those that the person has spoken of. The others are what their cells make them."""
    not_players: frozenset[str] = frozenset()
    """Names whose rows are left out."""

    def having(self, role: str) -> list[int]:
        return self._by_role.get(role, [])

    @cached_property
    def points(self) -> list[int]:
        return sorted(at for at, role in self.columns.items() if role not in NOT_POINTS)

    @property
    def has_names_in_header(self) -> bool:
        return not self.having("player")

    def without(self, seats: Iterable[Seat]) -> "Layout":
        columns, names = dict(self.columns), set(self.not_players)
        for seat in seats:
            if isinstance(seat, int):
                columns[seat] = "ignored"
            else:
                names.add(seat)
        return replace(self, columns=columns, not_players=frozenset(names))

    @cached_property
    def _by_role(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, role in sorted(self.columns.items()):
            found.setdefault(role, []).append(at)
        return found


@dataclass(frozen=True)
class Context:
    """What a block takes from the rest of the book and from the person."""

    calendar: Calendar
    title: str
    """The last heading that names rules."""
    rulebook: Rulebook
    spellings: Mapping[str, str]
    """For a name's key, how the book first writes it."""
    choices: Choices
