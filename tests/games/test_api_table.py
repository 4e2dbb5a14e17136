"""The routes by which people come and go, and the one that takes any command."""

from uuid import uuid4

import pytest

from tests.support import reference
from tests.support.commands import deliver, entering, give, player_ids
from tests.support.files import export, take_in
from tests.support.visitors import Program


def call(group, method, game, path, body=None):
    """Twice, since each is safe to repeat."""
    first, second = (group.call(method, f"/api/games/{game['id']}/{path}", body) for _ in range(2))
    assert first.json == second.json
    return first.json


@pytest.mark.parametrize(
    ("absent_score", "stand_ins"),
    [("average", [3, 3, 4, 4, -3]), ("worst", [5, 6, 8, 7, -2]), ("zero", [0] * 5)],
)
def test_a_seat_that_is_absent_gets_stand_in_scores(group, absent_score, stand_ins):
    game = group.start([*reference.NAMES, "Åse"], rules={"absent_score": absent_score})
    game = group.play(
        game, [{key: [*row, None] for key, row in each.items()} for each in reference.ROUNDS]
    )
    assert [each["points"] for each in game["rounds"]] == [
        [*row, own] for row, own in zip(reference.POINTS, stand_ins, strict=True)
    ]
    assert game["rounds"][0]["counts"] == {"tricks": [3, 4, 5, 1, None]}


def test_joining_leaving_adjusting_and_ending_count_for_wins_and_travel_in_exports(
    app, group, stats
):
    game = group.play(group.start(), reference.ROUNDS[:2])
    game = call(group, "POST", game, "players", {"name": "Åse", "seat": 1})
    kari, ase, *_others = (player["id"] for player in game["players"])
    assert game["totals"] == [5, 6, 9, 5, 7]
    game = call(group, "DELETE", game, f"players/{kari}")
    game = group.enter(game, 3, {"queens": [None, 0, 2, 1, 1]}, replaces=game["layout"])
    kept, taken_back = (f"adjustments/{uuid4()}" for _ in range(2))
    for path in (kept, taken_back):
        call(group, "PUT", game, path, {"player": ase, "points": -2, "reason": "=Pent"})
    call(group, "DELETE", game, taken_back)
    game = call(group, "POST", game, "end")
    assert (game["finished"], game["totals"], game["places"]) == (
        True,
        [5, 4, 17, 9, 11],
        [None, 1, 4, 2, 3],
    )
    assert game["rounds"][2]["points"] == [None, 0, 8, 4, 4]
    players = stats()["players"]
    assert ("Kari" in players, players["Åse"]["wins"], players["Åse"]["best_total"]) == (
        False,
        1,
        None,
    )

    assert "Absent from Pass and Clubs. Adjustment −2: =Pent" in export(group, "csv").decode()
    elsewhere = Program(app)
    assert take_in(elsewhere, export(group, "json"))["warnings"] == []
    [moved] = elsewhere.games()
    assert [moved[name] for name in ("rounds", "totals", "places")] == [
        game[name] for name in ("rounds", "totals", "places")
    ]


def test_the_dealer_can_sit_out_with_four_or_more(group):
    rules = {"dealer_sits_out": True}
    assert group.post_game(["A", "B", "C"], rules=rules).json["field"] == "rules.dealer_sits_out"
    game = group.start(rules=rules)
    assert "Kari is not in this round" in group.put(game, 1, reference.ROUNDS[0]).json["detail"]
    assert group.enter(game, 1, {"tricks": [None, 8, 5, 4]})["totals"] == [6, 8, 5, 4]


def test_rules_that_would_clear_a_round_are_refused(group):
    game = group.enter(group.start(rules={"preset": "sjukamp"}), 6, {"tricks": [13, 0, 0, 0]})
    assert call(group, "PUT", game, "rules", {"preset": "femkamp"})["status"] == 422
    assert group.fetch(game) == game


@pytest.mark.both_databases
def test_an_id_wins_over_a_name_also_after_a_rename_and_a_merge(group, keeper):
    kari, per = group.start(["Kari", "Per"])["players"]
    mor = group.start(["Mor", "Ola"])["players"][0]
    renamed = group.call("PATCH", f"/api/groups/{group.id}/players/{per['id']}", {"name": "Far"})
    assert (renamed.json["id"], renamed.json["name"]) == (per["id"], "Far")
    keeper.post(f"{group.url}/players/{mor['id']}/merge", {"into": kari["id"]})
    game = group.start([{"id": each["id"], "name": each["name"]} for each in (mor, per)])
    assert [(each["id"], each["name"]) for each in game["players"]] == [
        (kari["id"], "Kari"),
        (per["id"], "Far"),
    ]


def test_commands_are_carried_out_all_or_none(group):
    game = group.start()
    refused = deliver(group, game, {"kind": "give_up"}, {"kind": "end"})
    assert (refused.status_code, group.fetch(game)) == (422, game)


def test_a_game_that_was_given_up_stays_so_through_delete_and_restore(group):
    game = group.play(group.start(), reference.ROUNDS[:1])
    for kind in ("give_up", "delete", "restore", "restore"):
        game = give(group, game, kind)
    assert game["given_up"]


def test_a_round_that_waited_does_not_reopen_a_game_that_was_ended(group):
    game = group.play(group.start(), reference.ROUNDS[:1])
    ended = give(group, game, "end")
    waited = entering(game, "clubs", {"clubs": [13, 0, 0, 0]})
    refused = deliver(group, game, waited)
    assert (refused.status_code, refused.json["game"]) == (409, ended)
    assert refused.json["detail"] == "The game is already finished"
    assert deliver(group, game, entering(game, "pass", {"tricks": [13, 0, 0, 0]})).json["finished"]
    resumed = deliver(group, game, {"kind": "resume"}, waited).json
    assert (resumed["finished"], resumed["totals"]) == (False, [26, 0, 0, 0])


def test_a_program_still_takes_up_an_ended_game_with_a_round_by_seat(group):
    game = give(group, group.play(group.start(), reference.ROUNDS[:1]), "end")
    assert (group.put(game, 2, {"clubs": [1, 1, 1, 1]}).status_code, group.fetch(game)) == (
        422,
        game,
    )
    assert not group.enter(game, 2, reference.ROUNDS[1])["finished"]


def test_a_round_that_is_cleared_is_entered_again_with_whoever_has_since_left(group):
    game = group.play(group.start(), reference.ROUNDS[:2])
    game = give(group, game, "leave", player=player_ids(game)[1])
    cleared = group.call("DELETE", f"/api/games/{game['id']}/rounds/2?replaces=1").json
    assert [row["dealer"] for row in cleared["rounds"]] == [0, 1, 2, 3, 0]
    again = group.enter(game, 2, reference.ROUNDS[1], replaces=2)
    assert again["state"] == game["state"]
    assert "Per is not in this round" in group.put(game, 3, reference.ROUNDS[2]).json["detail"]


def test_a_cleared_round_keeps_a_dealer_who_sat_out_and_has_since_left(group):
    game = group.start(rules={"dealer_sits_out": True})
    group.enter(game, 1, {"tricks": [None, 8, 5, 4]})
    game = give(group, game, "leave", player=player_ids(game)[0])
    group.call("DELETE", f"/api/games/{game['id']}/rounds/1?replaces=1")
    assert group.enter(game, 1, {"tricks": [None, 8, 5, 4]}, replaces=2)["state"] == game["state"]


def test_nobody_from_outside_the_group_sits_down_even_for_a_moment(app, group):
    game, [stranger, _] = group.start(), player_ids(Program(app).start(["A", "B"]))
    commands = [
        {"kind": "join", "player": stranger},
        {"kind": "rearrange", "seats": player_ids(game)},
    ]
    assert (deliver(group, game, *commands).status_code, group.fetch(game)) == (422, game)


def test_whoever_has_left_deals_only_a_round_that_they_were_there_for(group):
    game = group.play(group.start(), reference.ROUNDS[:1])
    per = player_ids(game)[1]
    give(group, game, "leave", player=per)
    refused = deliver(group, game, {"kind": "set_dealer", "round": "clubs", "dealer": per})
    assert (refused.status_code, refused.json["detail"]) == (
        409,
        "Someone who has left cannot deal",
    )
    assert give(group, game, "set_dealer", round="pass", dealer=per)["rounds"][0]["dealer"] == 1


def test_whoever_has_left_fills_none_of_the_eight_seats(app, group, keeper):
    game = group.enter(group.start(list("ABCDEFGH")), 1, {"tricks": [6, 0, 0, 0, 0, 0, 0, 0]})
    assert call(group, "POST", game, "players", {"name": "I"})["status"] == 422
    for player, name in zip(player_ids(game), "IJKLMNOP", strict=True):
        give(group, game, "leave", player=player)
        game = call(group, "POST", game, "players", {"name": name})
    assert [place is None for place in game["places"]] == [True] * 8 + [False] * 8
    give(group, game, "leave", player=player_ids(game)[8])
    assert "room for 16 names" in call(group, "POST", game, "players", {"name": "Q"})["detail"]
    game = give(group, game, "end")
    assert keeper.get(game["url"]).text.count("has left") == 9
    elsewhere = Program(app)
    take_in(elsewhere, export(group, "json"))
    assert elsewhere.games()[0]["places"] == game["places"]


def test_a_rename_may_change_only_the_case(group):
    game = group.start(["kari", "Per"])
    group.call("PATCH", f"/api/groups/{group.id}/players/{player_ids(game)[0]}", {"name": "Kari"})
    renamed = group.fetch(game)
    assert (renamed["players"][0]["name"], renamed["version"]) == ("Kari", game["version"] + 1)


@pytest.mark.parametrize("own_id", ["Hytta", "kind", "join", "pass", "player", "note"])
def test_a_players_id_is_exchanged_only_where_a_player_stands(group, own_id):
    game = group.start()
    adjustment = {"id": own_id, "player": own_id, "points": 1, "reason": own_id}
    game = deliver(
        group,
        game,
        {"kind": "join", "player": own_id},
        {"kind": "sit_out", "round": "pass", "player": own_id},
        {"kind": "adjust", "adjustment": adjustment},
        {"kind": "describe", "details": {"place": own_id, "note": own_id}},
        people=[{"id": own_id, "name": "Åse"}],
    ).json
    ase = player_ids(game)[4]
    assert (game["place"], game["note"]) == (own_id, own_id)
    assert game["adjustments"] == [adjustment | {"player": ase}]
    assert game["state"]["rounds"]["pass"]["absent"] == [ase] != [own_id]
    people = [{"id": own_id, "name": "Åse"}]
    assert give(group, game, "take_back", people, adjustment=own_id)["adjustments"] == []


def test_the_board_names_the_winner_of_a_game_that_was_taken_up_again(group, keeper):
    older = group.play(group.start(), reference.ROUNDS[:4])
    newer = group.play(group.start(["A", "B", "C", "D"]))
    group.enter(older, 5, reference.ROUNDS[4])
    group.enter(newer, 1, {"tricks": [4, 3, 5, 1]}, replaces=1)
    assert "Kari wins!" in keeper.get(f"{group.url}/board").text
