"""The deck."""

from typing import Literal, NamedTuple, get_args

Suit = Literal["clubs", "diamonds", "hearts", "spades"]
SUITS: tuple[Suit, ...] = get_args(Suit)

SEVEN, JACK, QUEEN, KING, ACE = 7, 11, 12, 13, 14
RANKS = range(2, ACE + 1)


class Card(NamedTuple):
    suit: Suit
    rank: int

    @property
    def ace_low_rank(self) -> int:
        return 1 if self.rank == ACE else self.rank


DECK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)
