from fractions import Fraction

import pytest

from scorekeeper.cups.standings import Result, cup_points, cup_table
from scorekeeper.groups.people import Person
from scorekeeper.rules import places

PEOPLE = {name: Person(name, name, name[0], 0) for name in ("Kari", "Per", "Ola", "Liv")}


def table(*games):
    results = [Result(list(totals), list(totals.values()), lowest) for totals, lowest in games]
    return [(line.place, line.person.name, line.total) for line in cup_table(results, PEOPLE, [])]


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ([5, 19, 10, 12], "3 0 2 1"),
        ([1, 2, 3], "3 3/2 0"),
        ([5, 5, 8, 9, 13], "21/8 21/8 3/2 3/4 0"),
        ([1, 2, 2, 2], "3 1 1 1"),
        ([4, 4], "3/2 3/2"),
    ],
)
def test_cup_points_are_spaced_evenly_and_shared(totals, points):
    assert cup_points(places(totals)) == list(map(Fraction, points.split()))


def test_the_best_sum_is_the_highest_where_the_highest_wins():
    games = ({"Kari": 90, "Per": 10}, False), ({"Ola": 70, "Liv": 30}, False)
    assert table(*games) == [(1, "Kari", 90), (2, "Ola", 70), (3, "Liv", 30), (4, "Per", 10)]


def test_totals_won_in_opposite_directions_are_neither_compared_nor_added():
    lowest, highest = ({"Kari": 5, "Per": 19}, True), ({"Ola": 400, "Liv": -300}, False)
    assert table(lowest, highest) == [
        *((1, "Kari", 5), (1, "Ola", 400)),
        *((3, "Liv", -300), (3, "Per", 19)),
    ]
    assert table(lowest, ({"Kari": -300, "Per": 400}, False)) == [
        (1, "Kari", None),
        (1, "Per", None),
    ]
