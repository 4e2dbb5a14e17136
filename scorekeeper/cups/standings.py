"""A cup's table: most cup points first, then most wins, then the best sum of totals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.groups.people import Person
from scorekeeper.rules import places

CUP_POINTS_FOR_A_WIN = 3


class Result(NamedTuple):
    """A finished game, without those who left it."""

    player_ids: Sequence[str]
    totals: Sequence[int]
    lowest_wins: bool


@dataclass
class Line:
    person: Person
    place: int = 0
    games: int = 0
    wins: int = 0
    points: Fraction = Fraction(0)
    """Cup points. Exact, since thirds and sevenths must be able to tie."""
    sums: dict[bool, int] = field(default_factory=dict)
    """The sum of totals, by whether the lowest won."""
    total_decides: bool = False
    """Level with another on cup points and wins, so that the totals were compared."""

    @property
    def total(self) -> int | None:
        """None if the player's games were won in opposite directions."""
        return sum(self.sums.values()) if len(self.sums) <= 1 else None


def cup_points(placed: Sequence[int]) -> list[Fraction]:
    """Evenly from the winner's down to the last one's 0. A shared place shares its points."""
    last = len(placed)
    middles = (place + Fraction(placed.count(place) - 1, 2) for place in placed)
    return [CUP_POINTS_FOR_A_WIN * (last - middle) / (last - 1) for middle in middles]


def cup_table(
    results: Iterable[Result], people: Mapping[str, Person], still_to_play: Iterable[str]
) -> list[Line]:
    """The best first. Those in `still_to_play` get a line also if they have no result."""
    lines = {player_id: Line(people[player_id]) for player_id in still_to_play}
    for player_ids, totals, lowest_wins in results:
        placed = places([_cost(total, lowest_wins) for total in totals])
        for player_id, total, place, points in zip(
            player_ids, totals, placed, cup_points(placed), strict=True
        ):
            line = lines.setdefault(player_id, Line(people[player_id]))
            line.games += 1
            line.points += points
            line.sums[lowest_wins] = line.sums.get(lowest_wins, 0) + total
            if place == 1:
                line.wins += 1
    _give_places(lines.values())
    return sorted(lines.values(), key=lambda line: (line.place, line.person.name))


def _give_places(lines: Iterable[Line]) -> None:
    level = defaultdict(list)
    for line in lines:
        # Someone who has lost a game is still ahead of someone who has not played.
        level[line.points, line.wins, line.games > 0].append(line)
    ahead = 0
    for merit in sorted(level, reverse=True):
        _place_by_totals(level[merit], ahead)
        ahead += len(level[merit])


def _place_by_totals(level: Sequence[Line], ahead: int) -> None:
    """They share the place unless all their games were won in the same direction."""
    directions = {lowest_wins for line in level for lowest_wins in line.sums}
    if len(level) == 1 or len(directions) != 1:
        for line in level:
            line.place = ahead + 1
        return
    [lowest_wins] = directions
    costs = [_cost(line.sums[lowest_wins], lowest_wins) for line in level]
    for line, place in zip(level, places(costs), strict=True):
        line.place = ahead + place
        line.total_decides = True


def _cost(total: int, lowest_wins: bool) -> int:
    return total if lowest_wins else -total
