"""What goes round in a cup: sitting at a table that is not of four, and dealing first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

USUAL_TABLE = 4


class EarlierTable(NamedTuple):
    seats: Sequence[str]
    first_dealer: str | None
    is_final: bool = False


class Turn(NamedTuple):
    """A place in the queue for an odd table. The lowest goes first."""

    urgency: int
    """−1 if sitting elsewhere would leave the player two behind someone who came equally often,
    1 if an odd table would put them two ahead, and otherwise 0."""
    share: Fraction
    """About how much of the player's time has been spent at odd tables."""


def turns_at_odd_tables(present: Sequence[str], earlier: Iterable[EarlierTable]) -> dict[str, Turn]:
    came, sat_odd = Counter[str](), Counter[str]()
    # A final table is earned, not drawn.
    for table in (table for table in earlier if not table.is_final):
        came.update(table.seats)
        if len(table.seats) != USUAL_TABLE:
            sat_odd.update(table.seats)

    # Those who miss this draw keep their counts, so the others must stay within one of them.
    counts_of_absent = defaultdict(list)
    for player in came.keys() - set(present):
        counts_of_absent[came[player]].append(sat_odd[player])

    turns = {}
    for player in present:
        count, equals = sat_odd[player], counts_of_absent[came[player] + 1]
        urgency = 0
        if any(other > count + 1 for other in equals):
            urgency = -1
        elif any(other < count for other in equals):
            urgency = 1
        # The half tells 0 of 1 from 0 of 5, and keeps a newcomer from the front of the queue.
        turns[player] = Turn(urgency, (count + Fraction(1, 2)) / (came[player] + 1))
    return turns


def first_dealer(seats: Sequence[str], earlier: Iterable[EarlierTable]) -> str:
    """Whoever has dealt first least often. Of several, the one in the first seat."""
    dealt = Counter(table.first_dealer for table in earlier)
    return min(seats, key=lambda player: dealt[player])
