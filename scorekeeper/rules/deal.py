"""One round at one table: what the deck holds for that many players."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.rules.cards import DECK, Card
from scorekeeper.rules.errors import require_in_range
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS, ONE_TRICK, Counter, Round, Rules

MAX_PASSES = 52
MAX_FREE_POINTS = 9_999


@dataclass(frozen=True)
class Deal:
    """Rounds count from 1 and seats from 0."""

    rules: Rules
    number: int
    players: int
    dealer: int = 0
    step: int = 1
    """From a seat to the one that plays next: -1 if play goes against the order of the seats."""

    def __post_init__(self) -> None:
        last = len(self.rules.rounds) * self.rules.laps(MAX_PLAYERS)
        require_in_range("round", self.number, 1, last)
        require_in_range("players", self.players, MIN_PLAYERS, MAX_PLAYERS)
        require_in_range("dealer", self.dealer, 0, self.players - 1)

    @property
    def round(self) -> Round:
        return self.rules.round(self.number)

    @property
    def leader(self) -> int:
        return self.dealer if self.rules.dealer_leads else self.after(self.dealer)

    def after(self, seat: int, turns: int = 1) -> int:
        return (seat + turns * self.step) % self.players

    def turns_between(self, first: int, seat: int) -> int:
        return (seat - first) * self.step % self.players

    @property
    def taken_out(self) -> tuple[Card, ...]:
        odd = len(DECK) % self.players
        return self.rules.taken_out[:odd] if self.round.kind == "tricks" else ()

    @property
    def tricks(self) -> int:
        return len(DECK) // self.players

    @cached_property
    def hands(self) -> tuple[int, ...]:
        """Cards dealt to each seat. Any odd ones go to the seats after the dealer."""
        each, odd = divmod(len(DECK) - len(self.taken_out), self.players)
        first = self.after(self.dealer)
        return tuple(each + (self.turns_between(first, seat) < odd) for seat in range(self.players))

    def total(self, counter: Counter) -> int | None:
        """What the players' counts add up to, if they have a fixed sum."""
        match counter.counts:
            case "tricks":
                return self.tricks
            case trick if trick in ONE_TRICK:
                return 1
            case "cards":
                return len(self.round.cards_of(counter).difference(self.taken_out))
            case _:
                return counter.total

    def least(self, counter: Counter) -> int:
        return {"place": 1, "free": -MAX_FREE_POINTS}.get(counter.counts, 0)

    def most(self, counter: Counter) -> int:
        """The highest count that one player can have."""
        if counter.counts == "cards_left":
            return max(self.hands)
        limits = {"passes": MAX_PASSES, "place": self.players, "free": MAX_FREE_POINTS}
        return limits.get(counter.counts) or self.total(counter) or 0


def deals(rules: Rules, players: int, first_dealer: int = 0, laps: int = 1) -> tuple[Deal, ...]:
    """With the seats clockwise, and the deal moving one seat each round, or each lap."""
    require_in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
    require_in_range("first_dealer", first_dealer, 0, players - 1)
    step = -1 if rules.counter_clockwise else 1
    in_a_row = len(rules.rounds) if rules.each_deals_all else 1
    return tuple(
        Deal(rules, index + 1, players, (first_dealer + index // in_a_row * step) % players, step)
        for index in range(len(rules.rounds) * laps)
    )
