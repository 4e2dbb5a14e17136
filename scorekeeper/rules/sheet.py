"""A game as it is written on paper: by seat, with the points, totals and places that follow.

static/rules/sheet.js is its JavaScript copy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.rules.checks import Entry
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.model import Round, Rules
from scorekeeper.rules.scoring import places, points, stand_in
from scorekeeper.rules.state import (
    Dealing,
    GameState,
    RoundEntry,
    RoundState,
    blank_round,
    deal_of,
    dealings,
    is_finished,
    rules_of,
)

BySeat = tuple[int | None, ...]


@dataclass(frozen=True)
class SheetRow:
    """One round. Whoever was absent has no counts, and a stand-in score unless they have left."""

    id: str
    deal: Deal
    """For those who play, in turn from the seat after the dealer's."""
    dealer: int
    playing: tuple[int, ...]
    """Their seats, in that order."""
    entry: RoundEntry | None
    counts: dict[str, BySeat] | None = None
    starter: int | None = None
    points: BySeat | None = None

    @property
    def number(self) -> int:
        return self.deal.number

    @property
    def round(self) -> Round:
        return self.deal.round

    @property
    def leader(self) -> int:
        leads = self.deal.rules.dealer_leads and self.dealer in self.playing
        return self.dealer if leads else self.playing[0]

    @property
    def unchecked(self) -> bool:
        """Points that came without counts could not be checked."""
        return self.entry is not None and ("counts" not in self.entry or self.entry["unchecked"])


class Sheet:
    def __init__(self, game: GameState) -> None:
        self.game, self.rules = game, rules_of(game)
        self.finished = is_finished(game)
        self.dealt = [_row(game, self.rules, *each) for each in dealings(game)]
        """In the order of dealing."""
        self.rows = sorted(self.dealt, key=lambda row: row.number)
        self.scored = [row for row in self.dealt if row.points is not None]

    @property
    def next_row(self) -> SheetRow | None:
        return None if self.finished else next(row for row in self.dealt if row.points is None)

    @cached_property
    def totals(self) -> tuple[int, ...]:
        game, stated = self.game, self.game["stated_totals"]
        stands = stated is not None and len(self.scored) < len(self.rows)
        return tuple(
            (stated[player] if stated and stands else self._sum_of(seat))
            + sum(each["points"] for each in game["adjustments"] if each["player"] == player)
            for seat, player in enumerate(game["seats"])
        )

    @cached_property
    def places(self) -> BySeat:
        """None for whoever has left."""
        staying = [
            seat
            for seat, player in enumerate(self.game["seats"])
            if player not in self.game["left"]
        ]
        totals = [self.totals[seat] for seat in staying]
        found = dict(zip(staying, places(totals, self.rules), strict=True))
        return tuple(map(found.get, range(len(self.totals))))

    @property
    def ranking(self) -> list[int]:
        """The seats that have a place, best first."""
        return [
            seat for _place, seat in sorted((p, seat) for seat, p in enumerate(self.places) if p)
        ]

    @property
    def is_regular(self) -> bool:
        """Whether all played every round, with nothing added, so that totals can be compared."""
        game = self.game
        everyone_played = all(len(row.playing) == len(game["seats"]) for row in self.scored)
        return everyone_played and not (game["left"] or game["ended"] or game["adjustments"])

    def dealers_of(self, lap: int) -> list[int]:
        """Where each deals a lap there is one, unless the rules or seats changed in mid-lap."""
        in_lap = (row for row in self.dealt if self.rules.lap_of(row.number) == lap)
        return list(dict.fromkeys(row.dealer for row in in_lap))

    def in_one_lap(self) -> "Sheet":
        """For a score book with one column for each round: its points over all the laps."""
        size, game = len(self.rules.rounds), self.game
        if len(self.rows) == size:
            return self
        rounds: dict[str, RoundState] = {}
        for at, first in enumerate(self.rows[:size]):
            scored = [row.points for row in self.rows[at::size] if row.points]
            sums = [sum(filter(None, column)) for column in zip(*scored, strict=True)]
            rounds[first.id] = blank_round(first.number, game["seats"][first.dealer])
            rounds[first.id]["entry"] = {"players": game["seats"], "points": sums} if sums else None
        return Sheet(game | {"order": list(rounds), "rounds": rounds})

    def _sum_of(self, seat: int) -> int:
        return sum(row.points[seat] or 0 for row in self.scored if row.points)


def _row(game: GameState, rules: Rules, round_id: str, dealing: Dealing) -> SheetRow:
    seats, round_ = game["seats"], game["rounds"][round_id]
    deal, entry = deal_of(rules, round_["number"], dealing.players), round_["entry"]
    playing = tuple(map(seats.index, dealing.players))
    table = (round_id, deal, seats.index(dealing.dealer), playing, entry)
    if entry is None:
        return SheetRow(*table)

    def by_seat(values: Sequence[int], absent: int | None = None) -> BySeat:
        own = dict(zip(dealing.players, values, strict=True))
        return tuple(
            own.get(player, None if player in game["left"] else absent) for player in seats
        )

    if "counts" not in entry:
        return SheetRow(*table, points=by_seat(entry["points"], stand_in(rules, entry["points"])))
    scored = points(deal, Entry({key: tuple(row) for key, row in entry["counts"].items()}))
    return SheetRow(
        *table,
        counts={key: by_seat(row) for key, row in entry["counts"].items()},
        starter=None if entry["starter"] is None else seats.index(entry["starter"]),
        points=by_seat(scored, stand_in(rules, scored)),
    )
