"""A JSON file that has another version of a game that is here."""

import json
from uuid import uuid4

import pytest

from scorekeeper.rules import preset
from scorekeeper.rules.apply import apply
from scorekeeper.rules.state import new_game
from tests.support import commands, reference
from tests.support.files import export, question, results, take_in
from tests.support.visitors import Program

OTHER_TRICKS = {"tricks": [13, 0, 0, 0]}


def counted(answer):
    return answer["added"], answer["skipped"], answer.get("updated", 0)


def phones_file(game, *given, **more):
    """What a phone saves when it has given these commands, each under its id, to its copy."""
    state = game["state"]
    for each in given:
        state = apply(state, each["command"])
    saved = {"id": game["id"], "state": state, "delivered": [each["id"] for each in given], **more}
    players = [{"id": each["id"], "name": each["name"]} for each in game["players"]]
    content = {"format": "scorekeeper", "version": 2, "players": players, "games": [saved]}
    return json.dumps(content).encode()


def waiting(command):
    return {"id": str(uuid4()), "command": command}


def correction(game):
    players = game["state"]["rounds"]["pass"]["entry"]["players"]
    return waiting(commands.entering(game, "pass", OTHER_TRICKS, players=players))


def test_a_later_export_finishes_or_corrects_the_game_and_an_earlier_one_leaves_it(app, group):
    source = Program(app)
    game = source.start()
    begun = export(source, "json")
    take_in(group, begun)
    source.play(game)
    finished = export(source, "json")
    assert counted(take_in(group, finished, update="false")) == (0, 1, 0)
    assert counted(take_in(group, finished)) == (0, 0, 1)
    source.enter(game, 1, OTHER_TRICKS, replaces=1)
    assert counted(take_in(group, export(source, "json"))) == (0, 0, 1)
    for earlier in (begun, finished):
        assert counted(take_in(group, earlier)) == (0, 1, 0)
    assert results(group) == results(source)
    assert group.call("GET", f"/api/groups/{group.id}/stats").json["games"] == 1


def test_a_game_that_both_have_corrected_is_asked_about(app, group):
    source = Program(app)
    game = source.play(source.start())
    take_in(group, export(source, "json"))
    source.enter(game, 1, OTHER_TRICKS, replaces=1)
    here = commands.describe(group, group.games()[0], note="Snø")
    field, _detail = question(group, export(source, "json"))
    assert field == f"update-{here['id']}"
    assert counted(take_in(group, export(source, "json"), **{field: "false"})) == (0, 1, 0)
    assert counted(take_in(group, export(source, "json"), **{field: "true"})) == (0, 0, 1)
    assert results(group) == results(source)


def test_a_phones_correction_follows_from_the_version_that_it_was_made_on(group):
    game = group.play(group.start())
    corrected = correction(game)
    content = phones_file(game, corrected, version=game["version"])
    assert counted(take_in(group, content)) == (0, 0, 1)
    assert group.fetch(game)["totals"] != reference.TOTALS
    later = commands.describe(group, game, note="Snø")
    assert counted(take_in(group, content)) == (0, 1, 0)

    body = {"game": game["id"], "commands": [corrected]}
    assert (
        group.call("POST", f"/api/groups/{group.id}/commands", body).json["state"] == later["state"]
    )


@pytest.mark.parametrize("knows_its_version", [True, False])
def test_a_phones_correction_is_asked_about_if_the_game_may_have_moved_on(group, knows_its_version):
    game = group.play(group.start())
    more = {"version": game["version"]} if knows_its_version else {}
    commands.describe(group, game, note="Snø")
    assert question(group, phones_file(game, correction(game), **more))[0] == f"update-{game['id']}"


def test_a_phones_game_that_was_finished_since_is_finished_here(group):
    game = group.play(group.start(), reference.ROUNDS[:4])
    players = [*commands.player_ids(game)[1:], commands.player_ids(game)[0]]
    last = waiting(commands.entering(game, "grand", {"tricks": [3, 2, 2, 6]}, players=players))
    assert counted(take_in(group, phones_file(game, last))) == (0, 0, 1)
    assert group.fetch(game)["totals"] == reference.TOTALS


def test_each_later_file_from_a_phone_with_no_server_follows_the_last(group):
    known = group.start(["Kari", "Per"])["players"][0]["id"]
    players = [{"id": known, "name": "Mamma"}, {"id": str(uuid4()), "name": "Åse"}]
    state = new_game(preset(), [each["id"] for each in players], known, "2025-12-24")
    game, given = {"id": str(uuid4()), "state": state, "players": players}, []
    for note in ("Snø", "Sol", "Snø"):
        given.append(waiting({"kind": "describe", "details": {"note": note}}))
        take_in(group, phones_file(game, *given))
        assert group.fetch(game)["note"] == note
    assert counted(take_in(group, phones_file(game, *given[:2]))) == (0, 1, 0)
    assert [each["name"] for each in group.fetch(game)["players"]] == ["Kari", "Åse"]
    assert "Mamma" not in export(group, "json").decode()
