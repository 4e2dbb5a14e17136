"""The one table, for any stretch of time: most wins first, then the best average place.

static/stats/table.js does the same on the phone.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.groups.people import Person
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.periods import Period, results_in
from scorekeeper.stats.results import Result


class Line(NamedTuple):
    place: int
    person: Person
    games: int
    wins: int
    average_place: Fraction
    """Exact, so that level players are level."""


class Table(NamedTuple):
    games: int
    lines: list[Line]
    """Best first, and level players by name."""

    @property
    def leaders(self) -> list[Person]:
        return [line.person for line in self.lines if line.place == 1]


@cached
def table_for(history: History, period: Period) -> Table:
    return table_of(results_in(history, period), history.people)


def table_of(results: Sequence[Result], people: Mapping[str, Person]) -> Table:
    times_placed: dict[str, Counter[int]] = defaultdict(Counter)
    # The same seating ends in the same order again and again, so each is gone through once.
    for (players, places), times in Counter((r.players, r.places) for r in results).items():
        for player_id, place in zip(players, places, strict=True):
            times_placed[player_id][place] += times
    unplaced = [
        Line(0, people[player_id], placed.total(), placed[1], _average(placed))
        for player_id, placed in times_placed.items()
    ]
    merits = sorted(map(_merit, unplaced))
    lines = [line._replace(place=bisect_left(merits, _merit(line)) + 1) for line in unplaced]
    return Table(len(results), sorted(lines, key=lambda line: (line.place, line.person.name)))


def _average(times_placed: Counter[int]) -> Fraction:
    places = sum(place * times for place, times in times_placed.items())
    return Fraction(places, times_placed.total())


def _merit(line: Line) -> tuple[int, Fraction]:
    return -line.wins, line.average_place
