"""A finished game, as the statistics see it."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.base.fairness import give_way
from scorekeeper.games.listing import Start
from scorekeeper.games.outcome import PlayedRound, played_rounds
from scorekeeper.rules import Rules
from scorekeeper.rules.state import DatePrecision
from scorekeeper.stats.scoring import Scoring


@dataclass(slots=True, eq=False, weakref_slot=True)
class Result:
    """Never changed: a corrected game gets a new one."""

    start: Start
    evening: date
    """Its date, or the day before if play ran past midnight."""
    ruleset_id: str
    rules: Rules
    scoring: Scoring
    players: tuple[str, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]
    is_regular: bool
    """Any other game counts for wins, places and ratings, and not where totals are compared."""
    is_checked: bool
    outcome: str

    @property
    def game_id(self) -> str:
        return self.start.game_id

    @property
    def played_on(self) -> date:
        return self.start.played_on

    @property
    def date_precision(self) -> DatePrecision:
        return self.start.date_precision

    @property
    def winners(self) -> list[str]:
        return [each for each, place in zip(self.players, self.places, strict=True) if place == 1]

    def place_of(self, player_id: str) -> int:
        return self.places[self.players.index(player_id)]

    def total_of(self, player_id: str) -> int:
        return self.totals[self.players.index(player_id)]

    def rounds(self) -> list[PlayedRound]:
        """Read on each use, as they would be most of what a long history keeps in memory."""
        # Every long pass over the history comes through here.
        give_way()
        return played_rounds(self.outcome)
