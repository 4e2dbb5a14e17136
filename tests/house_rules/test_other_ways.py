"""Other ways to score, win and deal, through the API. Every figure is worked out by hand."""

import pytest

from tests.support.house_rules import FANTAN, round_of, save

PASS = round_of(tricks=1)
TRICKS = {"tricks": [3, 4, 5, 1]}


@pytest.fixture
def start(group):
    def start(*rounds, players=4, options=None, **fields):
        saved = save(group, {"name": "Hytta", "rounds": rounds, **fields})
        rules = {"house_rules": saved["id"], **(options or {})}
        return group.start(list("ABCDEFGH"[:players]), rules=rules)

    return start


def dealers(game):
    return [each["dealer"] for each in game["rounds"]]


def test_free_points_score_as_typed_and_are_checked_against_a_total(group, start):
    game = start(round_of(free=None), round_of(free=0))
    assert group.enter(game, 1, {"free": [12, -3, 0, 9999]})["totals"] == [12, -3, 0, 9999]
    assert group.put(game, 2, {"free": [10_000, 0, 0, 0]}).json["code"] == "impossible"
    off = group.put(game, 2, {"free": [5, -3, 0, 0]}).json
    assert (off["code"], off["detail"]) == ("wrong_total", "2 of 0 points: 2 too many")
    assert group.enter(game, 2, {"free": [5, -3, 0, 0]}, unchecked=True)["rounds"][1]["unchecked"]


def test_places_must_be_an_order(group, start):
    game = start(round_of(place=[200, 150, -5, 0]))
    for places in ([1, 1, 3, 4], [0, 1, 2, 3], [2, 3, 4, 5]):
        assert group.put(game, 1, {"place": places}, unchecked=True).json["code"] == "impossible"
    assert group.enter(game, 1, {"place": [2, 1, 4, 3]})["totals"] == [150, 200, 0, -5]


def test_taking_everything_can_give_each_of_the_others_the_points(group, start):
    game = start(*[round_of(hearts=1, spade_queen=13, all_to_others=True)] * 2)
    group.enter(game, 1, {"hearts": [0, 13, 0, 0], "spade_queen": [0, 1, 0, 0]})
    game = group.enter(game, 2, {"hearts": [0, 13, 0, 0], "spade_queen": [1, 0, 0, 0]})
    assert [each["points"] for each in game["rounds"]] == [[26, 0, 26, 26], [13, 13, 0, 0]]


@pytest.mark.parametrize(("absent_score", "stand_in"), [("average", 2), ("worst", 1)])
def test_when_the_highest_wins_the_absent_get_the_lower_score(group, start, absent_score, stand_in):
    game = start(
        round_of(free=None), players=3, wins="highest", options={"absent_score": absent_score}
    )
    game = group.enter(game, 1, {"free": [1, 4, None]})
    assert (game["totals"], game["places"][1]) == ([1, 4, stand_in], 1)


def test_with_extra_turns_any_passes_go_with_any_hands(group, start):
    game = start(FANTAN, fantan_extra_turn=True)
    assert group.put(game, 1, {"passes": [0] * 4, "cards_left": [1] * 4}).status_code == 422
    game = group.enter(game, 1, {"passes": [0, 9, 0, 2], "cards_left": [0, 1, 7, 3]})
    assert (game["totals"], game["rounds"][0]["unchecked"]) == ([0, 10, 7, 5], False)


def test_counter_clockwise_the_deal_and_the_turns_go_the_other_way(group, start):
    game = start(FANTAN, PASS, PASS, counter_clockwise=True)
    assert dealers(game) == [0, 3, 2]
    # D starts and C goes out, before B and A have had their thirteenth turn.
    clockwise = group.put(game, 1, {"passes": [0] * 4, "cards_left": [1, 1, 0, 2]})
    assert clockwise.json["code"] == "turn_order"
    game = group.enter(game, 1, {"passes": [0, 0, 0, 1], "cards_left": [1, 1, 0, 1]})
    assert game["rounds"][0]["starter"] == 3


def test_chosen_rounds_are_dealt_in_the_order_in_which_they_are_entered(group, keeper, start):
    game = start(*[PASS] * 4, dealer_chooses=True)
    assert dealers(game) == [0, 0, 0, 0]
    assert dealers(group.enter(game, 3, TRICKS)) == [1, 1, 0, 1]
    assert "deals" not in keeper.get(f"{game['url']}/log").text
    assert dealers(group.enter(game, 4, TRICKS)) == [2, 2, 0, 1]
    group.call("DELETE", f"/api/games/{game['id']}/rounds/4?replaces=1")
    assert dealers(group.enter(game, 1, TRICKS)) == [1, 2, 0, 2]


def test_each_deals_a_lap_and_the_laps_follow_the_table_until_play_begins(group, start):
    game = start(PASS, PASS, players=3, each_deals_all=True)
    assert dealers(game) == [0, 0, 1, 1, 2, 2]
    players = f"/api/games/{game['id']}/players"
    game = group.call("POST", players, {"name": "D"}).json
    assert dealers(game) == [0, 0, 1, 1, 2, 2, 3, 3]
    group.enter(game, 1, TRICKS, replaces=game["layout"])
    game = group.call("DELETE", f"{players}/{game['players'][1]['id']}").json
    assert dealers(game) == [0, 0, 2, 2, 3, 3, 0, 0]


def test_a_game_has_room_for_64_deals(group, start):
    game = start(*[PASS] * 16, each_deals_all=True)
    assert len(game["rounds"]) == 64
    for refused in (
        group.post_game(list("ABCDE"), rules_id=game["rules_id"]),
        group.call("POST", f"/api/games/{game['id']}/players", {"name": "E"}),
    ):
        assert (refused.status_code, "64 deals" in refused.json["detail"]) == (422, True)


def test_a_saved_pass_never_becomes_a_grand(group):
    game = group.enter(group.start(), 1, TRICKS)
    saved = save(group, {"name": "A", "rounds": [round_of(tricks=-1), round_of(clubs=1)]})
    moved = group.call("PUT", f"/api/games/{game['id']}/rules", {"house_rules": saved["id"]})
    assert (moved.status_code, group.fetch(game)) == (422, game)
    assert "clear what is entered in Pass" in moved.json["detail"]
