from datetime import date
from uuid import uuid4

import pytest

from tests.support import reference
from tests.support.commands import give
from tests.support.visitors import Program


@pytest.mark.both_databases
def test_the_reference_game_from_start_to_winner(group):
    created = group.post_game(played_on="2026-12-24")
    assert created.status_code == 201
    game = group.play(created.json)
    assert [player["name"] for player in game["players"]] == reference.NAMES
    assert [row["points"] for row in game["rounds"]] == reference.POINTS
    assert (game["totals"], game["places"], game["finished"]) == (
        [5, 19, 10, 12],
        [1, 4, 2, 3],
        True,
    )
    assert game["rounds"][3] == {
        "number": 4,
        "key": "fantan",
        "dealer": 3,
        "revision": 1,
        "starter": 0,
        "unchecked": False,
        "counts": reference.ROUNDS[3],
        "points": [2, 5, 7, 3],
    }
    assert group.fetch(game) == game


def test_only_the_players_are_required(group):
    game = group.start(["Kari", "Per"])
    assert (game["rules"]["preset"], game["played_on"]) == ("femkamp", date.today().isoformat())
    assert [(row["dealer"], row["counts"], row["points"]) for row in game["rounds"][:2]] == [
        (0, None, None),
        (1, None, None),
    ]


def test_a_games_rules_start_another_by_value_or_by_id(group):
    game = group.start(rules={"preset": "sjukamp", "queen_points": 5})
    assert group.start(rules=game["rules"])["rules_id"] == game["rules_id"]
    assert group.start(rules_id=game["rules_id"])["rules"] == game["rules"]
    assert group.enter(game, 4, {"queens": [4, 0, 0, 0]})["totals"] == [20, 0, 0, 0]


def test_a_game_id_sent_twice_makes_one_game(app, group):
    game_id = str(uuid4())
    first = group.post_game(id=game_id)
    again = group.post_game(["Someone", "Else"], id=game_id.upper())
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert len(group.games()) == 1
    for taken in (game_id, first.json["rematch_id"]):
        clash = Program(app).post_game(id=taken)
        assert (clash.status_code, clash.json["code"], "game" in clash.json) == (
            409,
            "conflict",
            False,
        )


def test_names_are_trimmed_normalised_and_known_again(group):
    first = group.start(["  A\u030ase ", "Per  Olav", "李娜", "\u200e<b>Ola</b>", "x" * 40])[
        "players"
    ]
    assert [player["name"] for player in first] == [
        "Åse",
        "Per Olav",
        "李娜",
        "<b>Ola</b>",
        "x" * 40,
    ]
    assert group.start(["åse ", "PER OLAV"])["players"] == first[:2]
    assert len({player["colour"] for player in first}) == 5


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"players": ["Kari"]}, "players"),
        ({"players": list("ABCDEFGHI")}, "players"),
        ({"players": "Kari, Per"}, "players"),
        ({"players": ["Åse", "åse "]}, "players.1"),
        *[
            ({"players": ["Kari", bad]}, "players.1")
            for bad in (" ", "\u200b", "x" * 41, "a\0b", 7, None)
        ],
        *[({"first_dealer": bad}, "first_dealer") for bad in (4, -1, True, 1.5, "1", 10**30)],
        *[
            ({"played_on": bad}, "played_on")
            for bad in ("24.12.2026", "2026-02-30", "0001-01-01", 5)
        ],
        ({"id": "game-1"}, "id"),
        ({"rules": "femkamp"}, "rules"),
        ({"rules": {"preset": "poker"}}, "rules.preset"),
        ({"rules": {"queen_points": 21}}, "rules.queen_points"),
        ({"rules": {"jokers": 2}}, "rules.jokers"),
        ({"rules": {"preset": "sjukamp", "opening_seven": "any"}}, "rules.fantan_starter"),
        ({"rules_id": "unknown"}, "rules_id"),
        ({"dealer": 1}, "dealer"),
    ],
)
def test_a_bad_new_game_is_refused_by_field_and_nothing_is_stored(group, fields, field):
    refused = group.post_game(**fields)
    assert (refused.status_code, refused.mimetype) == (422, "application/problem+json")
    assert (refused.json["code"], refused.json["field"]) == ("invalid", field)
    assert field in refused.json["detail"]
    assert group.games() == []


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 5000, b'{"players": ["\\ud800", "b"]}']
)
def test_a_body_that_is_no_json_object_is_refused(group, body):
    path = f"/api/groups/{group.id}/games"
    refused = group.client.post(
        path,
        data=body,
        content_type="application/json",
        headers={"Authorization": f"Bearer {group.keeper_key}"},
    )
    assert (refused.status_code, refused.json["code"]) == (422, "invalid")


@pytest.mark.both_databases
def test_games_are_listed_newest_first_page_by_page_without_the_deleted(group):
    games = [group.start(played_on=f"2026-01-{day % 28 + 1:02}") for day in range(53)]
    give(group, games.pop(), "delete")
    listed, path = [], f"/api/groups/{group.id}/games"
    while path:
        page = group.call("GET", path).json
        listed += [game["id"] for game in page["games"]]
        path = page["next"]
    assert (
        listed == [game["id"] for game in sorted(games, key=lambda game: game["played_on"])][::-1]
    )
    assert len(page["games"]) == 2


def test_the_etag_holds_until_the_game_changes(group):
    game = group.start()
    path = f"/api/games/{game['id']}"
    seen = {"If-None-Match": group.call("GET", path).headers["ETag"], "Accept-Encoding": "gzip"}
    assert group.call("GET", path, headers=seen).status_code == 304
    group.enter(game, 1, reference.ROUNDS[0])
    assert group.call("GET", path, headers=seen).status_code == 200
