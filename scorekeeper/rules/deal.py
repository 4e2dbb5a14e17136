"""One round at one table: what the deck holds for that many players."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.rules.cards import DECK, Card
from scorekeeper.rules.errors import require_in_range
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS, Counter, Round, Rules

MAX_PASSES = 52


@dataclass(frozen=True)
class Deal:
    """Rounds count from 1 and seats from 0."""

    rules: Rules
    number: int
    players: int
    dealer: int = 0

    def __post_init__(self) -> None:
        require_in_range("round", self.number, 1, len(self.rules.rounds))
        require_in_range("players", self.players, MIN_PLAYERS, MAX_PLAYERS)
        require_in_range("dealer", self.dealer, 0, self.players - 1)

    @property
    def round(self) -> Round:
        return self.rules.rounds[self.number - 1]

    @property
    def leader(self) -> int:
        return (self.dealer + 1) % self.players

    @property
    def taken_out(self) -> tuple[Card, ...]:
        return () if self.round.is_fantan else self.rules.taken_out[: len(DECK) % self.players]

    @property
    def tricks(self) -> int:
        return len(DECK) // self.players

    @cached_property
    def hands(self) -> tuple[int, ...]:
        """Cards dealt to each seat. Any odd ones go to the seats left of the dealer."""
        each, odd = divmod(len(DECK) - len(self.taken_out), self.players)
        return tuple(
            each + ((seat - self.leader) % self.players < odd) for seat in range(self.players)
        )

    def total(self, counter: Counter) -> int | None:
        """What the players' counts add up to. Fan Tan's have no fixed sum."""
        match counter.counts:
            case "tricks":
                return self.tricks
            case "first_trick" | "last_trick":
                return 1
            case "cards":
                return len(self.round.cards_of(counter).difference(self.taken_out))
            case "passes" | "cards_left":
                return None

    def most(self, counter: Counter) -> int:
        """The highest count that one player can have."""
        total = self.total(counter)
        if total is not None:
            return total
        return MAX_PASSES if counter.counts == "passes" else max(self.hands)


def deals(rules: Rules, players: int, first_dealer: int = 0) -> tuple[Deal, ...]:
    """A whole game, with the deal moving one seat each round."""
    require_in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
    require_in_range("first_dealer", first_dealer, 0, players - 1)
    return tuple(
        Deal(rules, index + 1, players, (first_dealer + index) % players)
        for index in range(len(rules.rounds))
    )
