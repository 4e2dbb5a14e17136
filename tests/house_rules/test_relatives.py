"""Trex and Barbu from the first deal to the last, and on into the statistics and the exports."""

from random import Random

import pytest

from tests.support import reference
from tests.support.files import export, results, take_in
from tests.support.house_rules import save
from tests.support.relatives import BARBU, BARBU_LAP, TREX, TREX_LAP, turned
from tests.support.visitors import Program

# By as many seats as each lap's counts are turned, the seats get the lap's totals of:
# Kari the 1st three times and the 4th; Per the 2nd three times and the 1st; and so on.
TURNS = (0, 0, 1, 0)
TREX_TOTALS = [355, -195, -35, -125]
BARBU_TOTALS = [134, -17, -24, -93]


@pytest.mark.parametrize(
    ("name", "lap", "dealers", "after_one_lap", "totals"),
    [
        ("Trex", TREX, ["Kari", "Liv", "Ola", "Per"], TREX_LAP, TREX_TOTALS),
        ("Barbu", BARBU, reference.NAMES, BARBU_LAP, BARBU_TOTALS),
    ],
    ids=["trex", "barbu"],
)
def test_a_whole_game_is_played_in_any_order(group, name, lap, dealers, after_one_lap, totals):
    saved = save(group, {"name": name, "preset": name.lower()})
    game, random = group.start(rules={"house_rules": saved["id"]}), Random(1)
    for laps_played, turn in enumerate(TURNS):
        for number, (_title, counts) in random.sample(list(enumerate(lap, 1)), len(lap)):
            game = group.enter(game, laps_played * len(lap) + number, turned(counts, turn))
        if laps_played == 0:
            assert game["totals"] == after_one_lap
    assert (game["totals"], game["places"][0], game["finished"]) == (totals, 1, True)
    assert [reference.NAMES[each["dealer"]] for each in game["rounds"]] == [
        dealer for dealer in dealers for _round in lap
    ]


def play_trex(group, turns):
    saved = group.call("POST", f"/api{group.url}/house-rules", {"name": "Trex", "preset": "trex"})
    game = group.start(rules={"house_rules": saved.json["id"]})
    return group.play(game, [turned(counts, turn) for turn in turns for _title, counts in TREX])


def test_the_statistics_know_that_the_highest_total_is_the_best(group, keeper, stats):
    game = play_trex(group, TURNS)
    play_trex(group, (0, 0, 0, 0))
    players = stats()["players"]
    assert [(players[name]["wins"], players[name]["best_total"]) for name in ("Kari", "Per")] == [
        (2, 540),
        (0, -195),
    ]
    records = keeper.get(f"{group.url}/records").text
    for said in ("The most points in a game Kari", "The fewest points in a game Per"):
        assert said in records
    kari = keeper.get(f"{group.url}/players/{game['players'][0]['id']}")
    assert "Goes out as number 1.4 on average (8 deals) +75.0" in kari.text
    assert "Best 540" in kari.text


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_game_in_laps_comes_back_from_every_export(app, group, kind):
    game, other = play_trex(group, TURNS), Program(app)
    take_in(other, export(group, kind))
    [back] = other.games()
    assert (back["totals"], back["places"]) == (TREX_TOTALS, game["places"])
    assert len(back["rounds"]) == (20 if kind == "json" else 5)
    before = results(group)
    take_in(group, export(group, kind))
    assert results(group) == before
