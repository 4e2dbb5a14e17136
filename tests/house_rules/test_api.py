from random import Random

import pytest

from scorekeeper.rules import play_game
from tests.support.house_rules import (
    DAVOSERJAZZ,
    house_url,
    points_by_the_cards,
    random_house_rules,
    round_of,
    rules_of,
    save,
)
from tests.support.visitors import Program


def listed(group):
    return group.call("GET", house_url(group), key=group.viewer_key).json["house_rules"]


def test_house_rules_are_created_listed_and_played(group):
    saved = save(group, DAVOSERJAZZ)
    assert listed(group) == [saved]
    game = group.start(rules={"house_rules": saved["id"]})
    assert game["rules"] == {"preset": None, "name": "Davoserjazz"}
    keys = ["pass", "clubs", "queens", "club_king", "first_trick_and_last_trick", "fantan"]
    assert [each["key"] for each in game["rounds"]] == keys
    counts = {"first_trick": [1, 0, 0, 0], "last_trick": [1, 0, 0, 0]}
    assert group.enter(game, 5, counts)["totals"] == [20, 0, 0, 0]
    assert group.put(game, 4, {"club_king": [1, 1, 0, 0]}).json["code"] == "wrong_total"


def test_what_is_left_out_is_as_in_the_preset(group):
    saved = save(group, {"name": "Hytta", "preset": "sjukamp", "must_beat": True})
    assert (len(saved["rounds"]), saved["opening_seven"], saved["must_beat"]) == (
        7,
        "diamonds",
        True,
    )


def test_totals_follow_from_the_cards_that_are_taken_out(group):
    taken_out = ["club_two", "club_three", "heart_two", "spade_two"]
    saved = save(group, {"name": "Hytta", "taken_out": taken_out})
    game = group.start(["A", "B", "C"], rules={"house_rules": saved["id"]})
    assert group.put(game, 2, {"clubs": [5, 4, 4]}).json["code"] == "wrong_total"
    assert group.enter(game, 2, {"clubs": [4, 4, 4]})["totals"] == [4, 4, 4]


@pytest.mark.both_databases
def test_a_retry_finds_the_same_rules_and_other_rules_cannot_take_their_name(group):
    saved = save(group, DAVOSERJAZZ)
    again = group.call("POST", house_url(group), DAVOSERJAZZ)
    assert (again.status_code, again.json) == (200, saved)
    namesake = group.call("POST", house_url(group), {"name": " davoserJAZZ"})
    assert (namesake.status_code, namesake.json["field"]) == (422, "name")


def test_a_group_has_room_for_fifty(group):
    for number in range(50):
        save(group, {"name": str(number)})
    refused = group.call("POST", house_url(group), {"name": "One more"})
    assert (refused.status_code, len(listed(group))) == (422, 50)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": "\0"}, "name"),
        ({"preset": "bridge"}, "preset"),
        ({"rounds": []}, "rounds"),
        ({"rounds": [round_of(tricks=1)] * 21}, "rounds"),
        ({"rounds": [round_of()]}, "rounds.0.counters"),
        ({"rounds": [round_of(tricks=10**30)]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(tricks=True)]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(jokers=1)]}, "rounds.0.counters.0.counts"),
        ({"rounds": [round_of(diamond_two=1)]}, "rounds.0.counters.0.counts"),
        ({"rounds": [round_of(clubs=1, queens=4)]}, "rounds.0.counters"),
        ({"rounds": [round_of("x" * 41, tricks=1)]}, "rounds.0.name"),
        ({"rounds": [round_of(trump="stars", tricks=1)]}, "rounds.0.trump"),
        ({"rounds": [round_of(tricks=None)]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(tricks=[1, 2])]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(place=5)]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(place=[])]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(place=[1] * 9)]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(place=[501])]}, "rounds.0.counters.0.points"),
        ({"rounds": [round_of(free=10_000)]}, "rounds.0.counters.0.total"),
        ({"rounds": [round_of(free=None, tricks=1)]}, "rounds.0.counters"),
        ({"rounds": [round_of(place=[1], trump="clubs")]}, "rounds.0.counters"),
        ({"rounds": [round_of(club_king=5, all_free=True)]}, "rounds.0.all_free"),
        ({"rounds": [round_of(last_trick=5, all_free=True)]}, "rounds.0.all_free"),
        ({"rounds": [round_of(tricks=1, note="a\nb")]}, "rounds.0.note"),
        ({"note": "x" * 201}, "note"),
        ({"wins": "middle"}, "wins"),
        ({"opening_rank": 15}, "opening_rank"),
        ({"opening_rank": "chosen", "fantan_starter": "holder"}, "fantan_starter"),
        *(({"name": name}, "name") for name in ("5-kamp", "7 KAMP", "Femkamp", "Klassisk 5-kamp")),
        ({"taken_out": ["club_two"]}, "taken_out"),
        ({"taken_out": ["club_two"] * 4}, "taken_out.1"),
        ({"taken_out": ["joker"]}, "taken_out.0"),
        ({"opening_seven": "any", "fantan_starter": "holder"}, "fantan_starter"),
    ],
)
def test_bad_rules_are_refused_by_field_and_nothing_is_stored(group, fields, field):
    refused = group.call("POST", house_url(group), {"name": "Hytta"} | fields)
    assert (refused.status_code, refused.json["field"]) == (422, field)
    assert listed(group) == []


def test_house_rules_are_the_groups_own(app, group):
    saved, other = save(group, DAVOSERJAZZ), Program(app)
    assert group.call("POST", house_url(group), {"name": "B"}, group.viewer_key).status_code == 403
    assert other.call("GET", house_url(group)).status_code == 404
    for asked in (saved["id"], None, ["x"], "\0"):
        assert other.post_game(rules={"house_rules": asked}).json["field"] == "rules.house_rules"
    assert group.post_game(rules={"house_rules": saved["id"], "queen_points": 5}).status_code == 422


def test_games_under_random_house_rules_are_accepted_and_scored_as_their_cards_say(group):
    random = Random(5)
    for number in range(14):
        body, players = random_house_rules(random, str(number)), 2 + number % 7
        saved, first_dealer = save(group, body), random.randrange(players)
        game = group.start(
            list("ABCDEFGH"[:players]),
            first_dealer=first_dealer,
            rules={"house_rules": saved["id"]},
        )
        expected = []
        for played in play_game(rules_of(body), players, random, first_dealer):
            game = group.enter(game, played.deal.number, played.counts)
            assert game["rounds"][played.deal.number - 1]["dealer"] == played.deal.dealer
            expected.append(points_by_the_cards(body, played))
        assert [each["points"] for each in game["rounds"]] == expected
        assert game["totals"] == [sum(column) for column in zip(*expected, strict=True)]
        best = max(game["totals"]) if body["wins"] == "highest" else min(game["totals"])
        assert game["places"].index(1) == game["totals"].index(best)
