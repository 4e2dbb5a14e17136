"""The draw, for many turnouts. `CUP_SEEDS=200` tries more of them."""

import os
from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from scorekeeper.cups.seating import draw_tables, table_sizes
from scorekeeper.cups.turns import EarlierTable

SEEDS = range(int(os.environ.get("CUP_SEEDS", 2)))


def pairs(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def at_odd_tables(tables):
    return [name for table in tables if len(table) != 4 for name in table]


def draws(turnouts, random):
    """For each turnout, the tables that were before it and those that it got."""
    earlier = []
    for present in turnouts:
        new = draw_tables(present, [EarlierTable(seats, seats[0]) for seats in earlier], random)
        assert sorted(name for table in new for name in table) == sorted(present)
        yield earlier, new
        earlier = earlier + new


def everyone(players):
    return [str(number) for number in range(players)]


def widest_gap(earlier, present, odd):
    """Between the odd-table counts of two who have come equally often, after such a draw."""
    came = Counter([*present, *(name for table in earlier for name in table)])
    sat_odd, counts = Counter([*odd, *at_odd_tables(earlier)]), defaultdict(list)
    for name, times in came.items():
        counts[times].append(sat_odd[name])
    return max(max(each) - min(each) for each in counts.values())


def test_tables_are_fours_with_threes_or_a_five():
    assert [table_sizes(players) for players in range(2, 12)] == [
        *([2], [3], [4], [5], [3, 3]),
        *([4, 3], [4, 4], [4, 5], [4, 3, 3], [4, 4, 3]),
    ]


@pytest.mark.parametrize("players", [7, 9, 10, 11, 13, 14, 23])
def test_the_odd_tables_and_the_first_deal_go_round(players):
    present = everyone(players)
    for seed in SEEDS:
        for earlier, new in draws([present] * 5, Random(seed)):
            assert widest_gap(earlier, present, at_odd_tables(new)) <= 1
            dealt_first = Counter(table[0] for table in earlier)
            for table in new:
                assert dealt_first[table[0]] == min(dealt_first[name] for name in table)


def test_with_people_coming_and_going_the_odd_tables_go_round_whenever_they_can(monkeypatch):
    # Who sits at an odd table is settled before the search, which may as well be short.
    monkeypatch.setattr("scorekeeper.cups.seating._MOST_STEPS", 30)
    for seed in range(20 * len(SEEDS)):
        random = Random(seed)
        turnouts = [random.sample(everyone(12), random.randint(7, 11)) for _ in range(7)]
        for present, (earlier, new) in zip(turnouts, draws(turnouts, random), strict=True):
            odd = at_odd_tables(new)
            if widest_gap(earlier, present, odd) > 1:
                choices = combinations(present, len(odd))
                assert all(widest_gap(earlier, present, each) > 1 for each in choices), seed
                break


@pytest.mark.parametrize(("players", "times", "seeds"), [(16, 3, 30), (28, 4, 5), (100, 6, 1)])
def test_no_pair_meets_twice(players, times, seeds):
    for seed in range(seeds):
        *_, (earlier, new) = draws([everyone(players)] * times, Random(seed))
        assert set(Counter(pairs(earlier + new)).values()) == {1}


def seatings(names, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(names, sizes[0]):
        for others in seatings([name for name in names if name not in table], sizes[1:]):
            yield [table, *others]


@pytest.mark.parametrize("players", [6, 7, 8, 9, 10])
def test_where_some_must_meet_again_no_fair_seating_has_fewer(players):
    present = everyone(players)
    every_seating = list(seatings(present, table_sizes(players)))
    for seed in SEEDS:
        for earlier, new in draws([present] * 3, Random(seed)):
            met = set(pairs(earlier))
            least = min(
                len(met.intersection(pairs(each)))
                for each in every_seating
                if widest_gap(earlier, present, at_odd_tables(each)) <= 1
            )
            assert len(met.intersection(pairs(new))) == least
