import doctest
import subprocess
import sys

import pytest

from scorekeeper.rules import (
    PRESETS,
    Card,
    Deal,
    RulesError,
    check,
    deals,
    places,
    points,
    preset,
    totals,
)
from scorekeeper.rules.codec import rules_from_json, rules_to_json
from tests.support import reference
from tests.support.server import ROOT

D2, H2, S2, D3 = Card("diamonds", 2), Card("hearts", 2), Card("spades", 2), Card("diamonds", 3)


def score(rules, number, counts):
    deal = Deal(rules, number, players=len(next(iter(counts.values()))))
    return points(deal, check(deal, counts))


def test_the_reference_game():
    game = deals(preset(), players=4)
    rounds = [
        points(deal, check(deal, counts))
        for deal, counts in zip(game, reference.ROUNDS, strict=True)
    ]
    assert [list(row) for row in rounds] == reference.POINTS
    assert totals(rounds) == (5, 19, 10, 12)
    assert [(deal.dealer, deal.leader) for deal in game] == [(0, 1), (1, 2), (2, 3), (3, 0), (0, 1)]


@pytest.mark.parametrize(
    ("players", "taken_out", "tricks"),
    [
        (2, (), 26),
        (3, (D2,), 17),
        (4, (), 13),
        (5, (D2, H2), 10),
        (6, (D2, H2, S2, D3), 8),
        (7, (D2, H2, S2), 7),
        (8, (D2, H2, S2, D3), 6),
    ],
)
def test_cards_are_taken_out_until_the_hands_are_even(players, taken_out, tricks):
    deal = Deal(preset(), 1, players)
    assert (deal.taken_out, deal.hands) == (taken_out, (tricks,) * players)


def test_fan_tan_deals_the_odd_cards_left_of_the_dealer():
    assert Deal(preset(), 4, players=5, dealer=3).hands == (11, 10, 10, 10, 11)


@pytest.mark.parametrize(
    ("key", "rounds", "queen", "seven", "starter"),
    [
        ("femkamp", "pass clubs queens fantan grand", 4, "hearts", "left_of_dealer"),
        ("femkamp-classic", "pass clubs queens fantan grand", 5, "hearts", "holder"),
        ("femkamp-grand-first", "pass clubs queens grand fantan", 4, "hearts", "left_of_dealer"),
        ("femkamp-fantan-third", "pass clubs fantan queens grand", 4, "hearts", "left_of_dealer"),
        ("sjukamp", "pass clubs fantan queens grand trump finale", 4, "diamonds", "holder"),
    ],
)
def test_the_presets(key, rounds, queen, seven, starter):
    rules = preset(key)
    keys = [round_.key for round_ in rules.rounds]
    assert (keys, rules.opening_seven, rules.fantan_starter) == (rounds.split(), seven, starter)
    assert score(rules, keys.index("queens") + 1, {"queens": [1, 3]}) == (queen, 3 * queen)
    assert rules_from_json(rules_to_json(rules)) == rules == PRESETS[key]


def test_the_queen_of_clubs_costs_eight_in_the_finale_whatever_queens_cost():
    counts = {"club_queen": [1, 0, 0], "other_queens": [0, 3, 0], "other_clubs": [0, 0, 12]}
    assert score(preset("sjukamp", queen_points=20), 7, counts) == (8, 12, 12)


def test_every_club_is_free_only_with_the_option_and_only_if_all_are_taken():
    assert score(preset(), 2, {"clubs": [13, 0]}) == (13, 0)
    assert score(preset(all_clubs_free=True), 2, {"clubs": [13, 0]}) == (0, 0)
    assert score(preset(all_clubs_free=True), 2, {"clubs": [12, 1]}) == (12, 1)


def test_equal_totals_share_a_place():
    assert places([-2, 7, -2, 9]) == (1, 3, 1, 4)


@pytest.mark.parametrize(
    ("key", "options", "field"),
    [
        ("poker", {}, "preset"),
        (["femkamp"], {}, "preset"),
        ("femkamp", {"king_points": 4}, "king_points"),
        *[
            ("femkamp", {"queen_points": bad}, "queen_points")
            for bad in (0, 21, True, 4.0, "4", None)
        ],
        ("femkamp", {"all_clubs_free": 1}, "all_clubs_free"),
        ("femkamp", {"opening_seven": "stars"}, "opening_seven"),
        ("femkamp", {"fantan_starter": "dealer"}, "fantan_starter"),
        ("sjukamp", {"opening_seven": "any"}, "fantan_starter"),
    ],
)
def test_an_unknown_preset_or_option_is_named(key, options, field):
    with pytest.raises(RulesError) as refused:
        preset(key, **options)
    assert (refused.value.code, refused.value.field) == ("invalid", field)


def test_the_rules_need_nothing_but_python():
    code = "import scorekeeper.rules as r; print(len(r.preset('sjukamp').rounds))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], text=True) == "7\n"


def test_the_example_in_the_manual():
    result = doctest.testfile(str(ROOT / "docs/rules.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)
