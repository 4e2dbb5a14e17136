"""Seats people so that the odd tables go round and, within that, few pairs meet again."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random

from scorekeeper.cups.turns import USUAL_TABLE, EarlierTable, first_dealer, turns_at_odd_tables

# One more pair that meets again is worse than any number that have met more often.
_MEETING_AGAIN = 10_000
# Each step weighs a swap with everyone else, so these bound the time whatever the turnout.
_MOST_SWAPS_WEIGHED = 150_000
_MOST_STEPS = 4_000
_LONGEST_REST = 4


def table_sizes(players: int) -> list[int]:
    """Fours, with a five or threes where that does not come out even."""
    if players <= 5:
        return [players]
    odd = [[], [5], [3, 3], [3]][players % USUAL_TABLE]
    return [USUAL_TABLE] * ((players - sum(odd)) // USUAL_TABLE) + odd


def draw_tables(
    present: Sequence[str], earlier: Sequence[EarlierTable], random: Random
) -> list[list[str]]:
    """Each table's seats come in a random order, but for the first dealer, who sits first."""
    plan = _Plan(random.sample(present, len(present)), earlier)
    table_of = _best_found(plan, random)
    tables: list[list[str]] = [[] for _ in plan.sizes]
    for player, table in zip(plan.players, table_of, strict=True):
        tables[table].append(player)
    return [dealer_first(random.sample(seats, len(seats)), earlier) for seats in tables]


def dealer_first(seats: Sequence[str], earlier: Sequence[EarlierTable]) -> list[str]:
    dealer = seats.index(first_dealer(seats, earlier))
    return [*seats[dealer:], *seats[:dealer]]


class _Plan:
    """A seating that is improved by swaps. Players and tables go by their index."""

    def __init__(self, present: Sequence[str], earlier: Sequence[EarlierTable]) -> None:
        turns = turns_at_odd_tables(present, earlier)
        # The odd tables are the last ones, so those whose turn it is are seated last.
        self.players = sorted(present, key=lambda player: turns[player], reverse=True)
        self.sizes = table_sizes(len(present))
        self.table_of = [table for table, size in enumerate(self.sizes) for _ in range(size)]

        queue = sorted(set(turns.values()))
        self._place_in_queue = [queue.index(turns[player]) for player in self.players]
        met = Counter(pair for table in earlier for pair in permutations(table.seats, 2))
        self._pair_cost = [
            [_cost_of_meeting(met[one, other]) for other in self.players] for one in self.players
        ]
        # What each player would cost at each table, as it is seated now.
        self._cost_at = [[0] * len(self.sizes) for _ in self.players]
        for one, other in permutations(range(len(self.players)), 2):
            self._cost_at[one][self.table_of[other]] += self._pair_cost[one][other]
        self.cost = sum(self._cost_at[one][table] for one, table in enumerate(self.table_of)) // 2

    def meeting_again(self) -> list[int]:
        return [one for one, table in enumerate(self.table_of) if self._cost_at[one][table]]

    def may_swap_with(self, one: int) -> list[int]:
        """Between an odd table and a four, only those whose turn it is equally."""
        here, place = self.table_of[one], self._place_in_queue[one]
        return [
            other
            for other, there in enumerate(self.table_of)
            if there != here
            and (self.sizes[there] == self.sizes[here] or self._place_in_queue[other] == place)
        ]

    def cost_of_swap(self, one: int, other: int) -> int:
        here, there = self.table_of[one], self.table_of[other]
        before = self._cost_at[one][here] + self._cost_at[other][there]
        after = self._cost_at[one][there] + self._cost_at[other][here]
        # Each is counted against the other at the new table, which the other has then left.
        return after - before - 2 * self._pair_cost[one][other]

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        self.cost += self.cost_of_swap(one, other)
        self.table_of[one], self.table_of[other] = there, here
        for cost_at, pair_cost in zip(self._cost_at, self._pair_cost, strict=True):
            cost_at[here] += pair_cost[other] - pair_cost[one]
            cost_at[there] += pair_cost[one] - pair_cost[other]


def _cost_of_meeting(times_met: int) -> int:
    return _MEETING_AGAIN + times_met if times_met else 0


def _best_found(plan: _Plan, random: Random) -> list[int]:
    """A tabu search: someone who meets an old opponent gets their best swap, again and again.

    The swap is made even if it is for the worse, and the two then rest, to leave a dead end.
    """
    least, best = plan.cost, list(plan.table_of)
    rests_until = [0] * len(plan.players)
    for step in range(min(_MOST_STEPS, _MOST_SWAPS_WEIGHED // len(plan.players))):
        if least == 0:
            break
        one = random.choice(plan.meeting_again())
        swaps = [
            (plan.cost_of_swap(one, other), random.random(), other)
            for other in plan.may_swap_with(one)
            if rests_until[other] <= step
        ]
        if not swaps:
            continue
        _cost, _lot, other = min(swaps)
        plan.swap(one, other)
        rests_until[one] = rests_until[other] = step + random.randint(2, _LONGEST_REST)
        if plan.cost < least:
            least, best = plan.cost, list(plan.table_of)
    return best
