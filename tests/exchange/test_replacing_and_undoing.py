"""A corrected book in place of an earlier import, and putting back all that an import did."""

import json

import pytest

from scorekeeper.exchange.importing.undo import undo_import
from scorekeeper.games.listing import current_game_id, known_players
from scorekeeper.house_rules.rulesets import last_rules
from tests.support import commands, house_rules
from tests.support.cups import TWELVE, Cup
from tests.support.files import (
    ROUNDS,
    TOTALS,
    TOTALS_GAMES,
    changed,
    export,
    last_import,
    question,
    results,
    take_in,
    without,
)
from tests.support.visitors import Program

WITH_A_STRAY_COLUMN = [
    [*row[:5], cell] for row, cell in zip(TOTALS, ["Kaker", "2", "8", "3"], strict=True)
]
MISTAKES = {
    "a total": (changed(TOTALS, (3, "Kari", "16")), (0, 1, 0)),
    "a year": (changed(TOTALS, (4, "Dato", "2015-12-27")), (0, 1, 0)),
    "a name": (changed(TOTALS, (1, "Per", "Peder")), (0, 2, 0)),
    "a column": (WITH_A_STRAY_COLUMN, (0, 3, 0)),
    "a game too many": ([*TOTALS, ["2026-01-01", "20", "19"]], (0, 0, 1)),
    "a game too few": (TOTALS[:3], (1, 0, 0)),
}


def replace(group, rows, **fields):
    answer = take_in(group, rows, replaces=last_import(group), **fields)
    return answer["added"], answer["updated"], answer["removed"]


def undo(app, group, **options):
    import_id = last_import(group)
    with app.test_request_context():
        return undo_import(group.id, import_id, **options)


def everything(group):
    """All but the times and revisions, which only ever go forward."""
    stored = json.loads(export(group, "json"))
    games = [(game["id"], game["state"], game["log"]) for game in stored["games"]]
    return stored | {"games": games, "rules": None}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_corrected_book_gives_the_games_that_a_right_one_would_and_can_be_undone(
    app, group, mistake
):
    rows, changes = MISTAKES[mistake]
    take_in(group, rows)
    before = everything(group)
    assert replace(group, TOTALS) == changes
    assert sorted(results(group)) == sorted(TOTALS_GAMES)
    with app.app_context():
        offered = {player.name for player in known_players(group.id)}
    assert offered == {"Kari", "Per", "Søren", "Åsa"}
    assert take_in(group, TOTALS)["added"] == 0
    undo(app, group)
    assert everything(group) == before
    assert undo(app, group).kept == 0
    assert group.games() == []


def test_replacing_touches_no_game_that_came_another_way_nor_the_table(app, group):
    played = group.play(group.start(played_on="2025-12-24"))
    take_in(group, changed(ROUNDS, (2, "Spiller", "Karl")))
    live = group.start(["Tor", "Ulf"], rules={"preset": "sjukamp"})
    assert replace(group, [ROUNDS[0], *changed(ROUNDS, (6, "Spiller", "Sören"))[5:]]) == (0, 1, 1)
    assert group.fetch(played) == played
    with app.app_context():
        assert (current_game_id(group.id), last_rules(group.id).preset) == (live["id"], "sjukamp")


def test_a_correction_made_here_outlasts_a_replacement_or_is_asked_about(group):
    take_in(group, TOTALS)
    game = commands.describe(group, group.games()[0], place="Hytta")
    assert replace(group, changed(TOTALS, (2, "Per", "30"))) == (0, 1, 0)
    assert group.fetch(game)["place"] == "Hytta"
    for rows in (changed(TOTALS, (4, "Per", "21")), TOTALS[:3]):
        assert question(group, rows, replaces=last_import(group))[0] == f"update-{game['id']}"
    assert replace(group, TOTALS[:3], **{f"update-{game['id']}": "false"}) == (0, 1, 0)
    assert len(group.games()) == 3


@pytest.mark.both_databases
def test_undoing_takes_out_all_that_came_and_nothing_else(app, group):
    source = Program(app)
    house_rules.save(source, house_rules.DAVOSERJAZZ)
    game = source.start()
    Cup(source, TWELVE[:4]).play_draw()
    take_in(group, export(source, "csv"))
    take_in(group, export(source, "json"))
    source.play(game)
    take_in(source, ROUNDS[:1] + ROUNDS[5:])
    Cup(source, TWELVE[4:8], name="Jula").play_draw()
    source.call(
        "POST",
        f"/api/groups/{source.id}/trips",
        {"name": "Jul", "from": "2025-12-24", "to": "2025-12-27"},
    )
    before = everything(group)
    answer = take_in(group, export(source, "json"))
    assert (answer["added"], answer["updated"]) == (2, 1)
    assert undo(app, group) == (2, 1, 0)
    assert everything(group) == before

    undo(app, group)
    left = everything(group)
    assert (len(left["games"]), left["cups"], left["house_rules"]) == (1, [], [])


@pytest.mark.parametrize("also_corrected", [False, True])
def test_undoing_keeps_a_game_that_was_corrected_since_unless_told(app, group, also_corrected):
    take_in(group, TOTALS[:3])
    replace(group, changed(TOTALS, (2, "Per", "30")))
    added, untouched, replaced = group.games()
    for game in (added, replaced):
        commands.describe(group, game, place="Hytta")
    for place in ("Hytta", ""):
        commands.describe(group, untouched, place=place)
    undo(app, group, also_corrected=also_corrected)
    kept = [[7, 30], [15, -2, 25], [0, 22, 9, 14]]
    assert [game[3] for game in results(group)] == ([[7, 31], kept[1]] if also_corrected else kept)


def test_a_player_who_has_played_here_since_stays(app, group):
    take_in(group, TOTALS)
    later = group.start(["Tor", "Søren"])
    undo(app, group)
    assert group.games() == [later]
    assert [player["name"] for player in everything(group)["players"]] == ["Søren", "Tor"]


def rename(group, old, new):
    [player] = (each for each in everything(group)["players"] if each["name"] == old)
    path = f"/api/groups/{group.id}/players/{player['id']}"
    assert group.call("PATCH", path, {"name": new}).status_code == 200


@pytest.mark.parametrize("is_renamed_later", [False, True])
def test_a_corrected_book_keeps_who_is_who(group, is_renamed_later):
    take_in(group, TOTALS, **({} if is_renamed_later else {"name-Per": "Peder"}))
    if is_renamed_later:
        rename(group, "Per", "Peder")
    assert replace(group, changed(TOTALS, (2, "Per", "30"))) == (0, 1, 0)
    assert results(group)[0][1:] == (["Kari", "Peder"], [None] * 5, [7, 30])
    assert "Per" not in [player["name"] for player in everything(group)["players"]]


def test_a_corrected_book_keeps_the_date_that_was_given_to_undated_games(group):
    undated = without(TOTALS, "Dato")
    take_in(group, undated, date="24.12.2019")
    assert replace(group, undated[:3]) == (0, 0, 1)
    assert [game[0] for game in results(group)] == ["2019-12-24"] * 2


def test_a_player_whom_one_edition_retired_comes_back_with_the_next(app, group):
    def retired():
        return [each["name"] for each in everything(group)["players"] if each["retired"]]

    take_in(group, TOTALS)
    replace(group, TOTALS[:2])
    assert sorted(retired()) == ["Søren", "Åsa"]
    replace(group, TOTALS)
    assert retired() == []
    undo(app, group)
    assert sorted(retired()) == ["Søren", "Åsa"]


def test_a_newer_export_retires_no_player_who_has_yet_to_play(app, group):
    source = Program(app)
    Cup(source, TWELVE[:4])
    take_in(group, export(source, "json"))
    source.play(source.start())
    replace(group, export(source, "json"))
    assert not any(each["retired"] for each in everything(group)["players"])
