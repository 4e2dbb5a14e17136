"""What each kind of link may do, command by command."""

from typing import get_args

import pytest

from scorekeeper.rules import commands, preset
from scorekeeper.rules.codec import definition_of
from tests.support import reference
from tests.support.commands import deliver, entering, give, player_ids
from tests.support.cups import Cup
from tests.support.house_rules import round_of, save
from tests.support.visitors import Program


def undoing(game, **before):
    after = {name: game["state"][name] for name in before}
    return {"kind": "undo", "before": before, "after": after}


def scoring(game):
    """What the manual grants a table's link, in an order in which each changes the game."""
    player, saved = player_ids(game)[0], game["state"]["rounds"]["pass"]
    adjustment = {"id": "a", "player": player, "points": 5, "reason": ""}
    return [
        entering(game, "clubs", reference.ROUNDS[1]),
        {"kind": "clear", "round": "pass", "replaces": saved["entry"]},
        {"kind": "undo", "before": {"rounds": {"pass": saved}}, "after": {}},
        {"kind": "mark_pass", "round": "fantan", "player": player, "mark": "m"},
        {"kind": "unmark_pass", "round": "fantan", "mark": "m"},
        {"kind": "set_dealer", "round": "queens", "dealer": player},
        {"kind": "sit_out", "round": "queens", "player": player},
        {"kind": "sit_in", "round": "queens", "player": player},
        {"kind": "adjust", "adjustment": adjustment},
        {"kind": "take_back", "adjustment": "a"},
        {"kind": "end"},
        {"kind": "resume"},
    ]


def keeping(game):
    """What only a keeper may do, also by way of an undo."""
    seats = player_ids(game)
    return [
        {"kind": "start", "game": game["state"]},
        {"kind": "leave", "player": seats[0]},
        {"kind": "join", "player": seats[0]},
        {"kind": "rearrange", "seats": seats[::-1]},
        {"kind": "describe", "details": {"note": "Snø"}},
        {"kind": "give_up"},
        {"kind": "delete"},
        {"kind": "restore"},
        undoing(game, left=seats[:1]),
        undoing(game, given_up=True),
        undoing(game, deleted=True),
        undoing(game, played_on="2020-01-01"),
        undoing(game, stated_totals=dict.fromkeys(seats, 1)),
        undoing(game, rules=definition_of(preset(queen_points=9))),
    ]


@pytest.fixture
def tables(group):
    """Two games with a round entered, each with its link's key."""
    drawn = Cup(group, list("ABCDEFGH")).post("draws")
    games = [group.enter(game, 1, reference.ROUNDS[0]) for game in drawn["games"]]
    return [(game, drawn["table_links"][game["id"]].rpartition("/")[2]) for game in games]


def test_every_kind_of_command_is_tried(tables):
    game, _key = tables[0]
    kinds = {
        kind
        for command in get_args(commands.Command)
        for kind in get_args(command.__annotations__["kind"])
    }
    assert {each["kind"] for each in scoring(game) + keeping(game)} == {"start", *kinds}


def test_a_tables_link_keeps_the_score(group, tables):
    game, key = tables[0]
    for version, command in enumerate(scoring(game), game["version"] + 1):
        assert deliver(group, game, command, key=key).json.get("version") == version, command


def test_a_tables_link_does_nothing_else_that_a_keeper_can(group, tables):
    game, key = tables[0]
    for command in keeping(game):
        assert deliver(group, game, command, key=key).status_code == 403, command
    leaves = f"/api/games/{game['id']}/players/{player_ids(game)[0]}"
    assert group.call("DELETE", leaves, key=key).status_code == 401
    assert group.fetch(game) == game
    for command in keeping(game)[:8]:
        assert deliver(group, game, command).status_code == 200, command
    assert deliver(group, game, {"kind": "resume"}, key=key).status_code == 403
    give(group, game, "resume")
    for command in keeping(game)[8:]:
        redo = {"kind": "undo", "before": command["after"], "after": command["before"]}
        assert deliver(group, game, command, redo).status_code == 200, command


def test_a_tables_link_is_not_shown_its_game_once_that_is_deleted(group, tables):
    game, key = tables[0]
    assert group.call("GET", game["url"], key=key).status_code == 200
    give(group, game, "delete")
    assert group.call("GET", game["url"], key=key).status_code == 404


def test_a_tables_link_cannot_drop_laps_by_undoing(group):
    in_laps = {"name": "Hytta", "rounds": [round_of(tricks=1)], "each_deals_all": True}
    drawn = Cup(group, list("ABCD"), rules={"house_rules": save(group, in_laps)["id"]}).post(
        "draws"
    )
    [game], [link] = drawn["games"], drawn["table_links"].values()
    *kept, last = game["state"]["order"]
    shorter = {"kind": "undo", "before": {"order": kept, "rounds": {last: None}}, "after": {}}
    assert deliver(group, game, shorter, key=link.rpartition("/")[2]).status_code == 403
    assert deliver(group, game, shorter).status_code == 200


def test_no_other_link_gives_any_command(app, group, tables):
    (game, _key), (_other, other_table) = tables
    for key in (group.viewer_key, other_table, Program(app).keeper_key):
        for command in scoring(game) + keeping(game):
            assert deliver(group, game, command, key=key).status_code in (401, 403, 404), command
    assert group.fetch(game) == game
