"""Rules as data: a game is a list of rounds, and a round is a list of counters.

Keyword-only fields are stored only where they differ from their defaults. New ones go there.
"""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from scorekeeper.rules.cards import DECK, SEVEN, Card, Suit

MIN_PLAYERS, MAX_PLAYERS = 2, 8
FEWEST_FOR_DEALER_TO_SIT_OUT = 4
MAX_DEALS = 64

OneTrick = Literal["first_trick", "second_last_trick", "last_trick"]
Countable = Literal["tricks", OneTrick, "cards", "passes", "cards_left", "place", "free"]
"""What a counter counts."""
RoundKind = Literal["tricks", "passes", "place", "free"]
"""How a round is entered and checked. It follows from what the round's first counter counts."""
Trump = Literal[Suit, "chosen"]
Wins = Literal["lowest", "highest"]
OpeningRank = int | Literal["chosen"]
OpeningSeven = Literal["hearts", "clubs", "diamonds", "spades", "any"]
FantanStarter = Literal["left_of_dealer", "holder"]
AbsentScore = Literal["average", "worst", "zero"]

ONE_TRICK: dict[str, int] = {"first_trick": 0, "second_last_trick": -2, "last_trick": -1}
"""Each one's index among the tricks."""

# The red twos are the published rule. The rest are cards that score in no preset.
DEFAULT_TAKEN_OUT = (Card("diamonds", 2), Card("hearts", 2), Card("spades", 2), Card("diamonds", 3))


@dataclass(frozen=True)
class Counter:
    """One thing that each player counts after a round, and the points for each of them."""

    key: str
    counts: Countable
    points: int
    suit: Suit | None = None
    rank: int | None = None
    _: KW_ONLY
    by_place: tuple[int, ...] = ()
    """For the order of going out, in place of `points`. Only the prices that were given.

    No table may have more places, but games were once stored so, and there those get 0.
    """
    total: int | None = None
    """What free points must add up to, if anything."""

    def worth(self, count: int) -> int:
        return sum(self.by_place[count - 1 : count]) if self.by_place else self.points * count

    @cached_property
    def named_cards(self) -> frozenset[Card]:
        if self.counts != "cards":
            return frozenset()
        return frozenset(
            card
            for card in DECK
            if self.suit in (None, card.suit) and self.rank in (None, card.rank)
        )


@dataclass(frozen=True)
class Round:
    key: str
    counters: tuple[Counter, ...]
    trump: Trump | None = None
    all_free: bool = False
    """Whoever takes everything that the round counts scores 0."""
    ace_low: bool = False
    name: str | None = None
    """The players' own name for it. Without one, the key's name is shown in their language."""
    _: KW_ONLY
    all_to_others: bool = False
    """With `all_free`: each of the others gets those points instead."""
    note: str | None = None

    @property
    def kind(self) -> RoundKind:
        """Fan Tan is scored by `passes` and cards left, or by `place`."""
        for counter in self.counters[:1]:
            if counter.counts in ("passes", "place", "free"):
                return counter.counts
        return "tricks"

    @property
    def is_fantan(self) -> bool:
        """The usual one, in which passes are tallied and someone starts."""
        return self.kind == "passes"

    @property
    def is_any_fantan(self) -> bool:
        """Fan Tan, however it is scored."""
        return self.kind in ("passes", "place")

    def counter(self, key: str) -> Counter:
        return next(counter for counter in self.counters if counter.key == key)

    def is_named_twice(self, counter: Counter) -> bool:
        """Whether a wider counter names its card too, as with the finale's queen of clubs."""
        return any(frozenset() < counter.named_cards < each.named_cards for each in self.counters)

    def cards_of(self, counter: Counter) -> frozenset[Card]:
        """A card that two counters name belongs to the narrower one alone."""
        named = counter.named_cards
        return named.difference(
            *(other.named_cards for other in self.counters if other.named_cards < named)
        )


@dataclass(frozen=True)
class Rules:
    preset: str
    rounds: tuple[Round, ...]
    opening_seven: OpeningSeven = "hearts"
    fantan_starter: FantanStarter = "left_of_dealer"
    must_beat: bool = False
    taken_out: tuple[Card, ...] = DEFAULT_TAKEN_OUT
    """The first `52 mod players` of these sit out the trick rounds."""
    name: str | None = None
    """Set for house rules, whose `preset` only says what they started from."""
    _: KW_ONLY
    absent_score: AbsentScore = "average"
    dealer_sits_out: bool = False
    wins: Wins = "lowest"
    note: str | None = None
    counter_clockwise: bool = False
    dealer_leads: bool = False
    dealer_chooses: bool = False
    """The rounds come in any order, and are dealt in the order in which they are entered."""
    each_deals_all: bool = False
    """Each player in turn deals a lap of all the rounds."""
    opening_rank: OpeningRank = SEVEN
    """Of Fan Tan's first card, whose suit is `opening_seven`."""
    fantan_ace_high: bool = False
    fantan_extra_turn: bool = False
    """An ace or a king gives another turn, so the order of turns cannot be checked."""

    def cost(self, points: int) -> int:
        """The one comparison: whichever total wins, less of this is better."""
        return -points if self.wins == "highest" else points

    def laps(self, players: int) -> int:
        """How many times a table plays through the rounds."""
        return players if self.each_deals_all else 1

    def playing(self, players: int) -> int:
        """How many of those at the table play each round."""
        sits_out = self.dealer_sits_out and players >= FEWEST_FOR_DEALER_TO_SIT_OUT
        return players - 1 if sits_out else players

    def lap_of(self, number: int) -> int:
        return (number - 1) // len(self.rounds)

    def round(self, number: int) -> Round:
        """Numbers start at 1, and run on through the laps."""
        return self.rounds[(number - 1) % len(self.rounds)]

    @property
    def opening_card(self) -> Card | None:
        """None if more than one card can open Fan Tan."""
        if self.opening_seven == "any" or self.opening_rank == "chosen":
            return None
        return Card(self.opening_seven, self.opening_rank)


TABLE_OPTIONS = {"absent_score": "average", "dealer_sits_out": False}
"""What a table chooses for a game under any rules, with the defaults."""
