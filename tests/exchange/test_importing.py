"""What an import adds, what it leaves alone, and undoing it."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from http.client import HTTPConnection

import pytest

from scorekeeper.base.database import new_id
from scorekeeper.exchange.book import Choices
from scorekeeper.exchange.importing.plan import import_book
from scorekeeper.exchange.importing.source import Source
from scorekeeper.games import actions as games
from scorekeeper.games import listing
from scorekeeper.games.actions import give
from scorekeeper.games.listing import known_players
from scorekeeper.groups.players import players_by_id
from scorekeeper.house_rules.rulesets import last_rules
from scorekeeper.players import actions as players
from tests.support import commands, files, house_rules
from tests.support.cups import TWELVE, Cup
from tests.support.files import (
    ROUNDS,
    ROUNDS_GAMES,
    TOTALS,
    changed,
    export,
    refusal,
    results,
    send,
    take_in,
    warned,
)
from tests.support.server import Server
from tests.support.visitors import Program


def counted(answer):
    return answer["added"], answer["skipped"]


def test_imported_points_are_finished_and_marked_as_not_checked(group):
    take_in(group, ROUNDS)
    game = group.games()[0]
    assert game["finished"]
    assert {(each["unchecked"], each["counts"]) for each in game["rounds"]} == {(True, None)}
    assert group.call("GET", f"/api/groups/{group.id}/stats").json["games"] == 2


def test_a_dry_run_answers_the_same_and_stores_nothing(group):
    slip, before = changed(ROUNDS, (3, "Sum", "18")), export(group, "json")
    trial = take_in(group, slip, dry_run="true")
    assert export(group, "json") == before
    assert trial == take_in(group, slip, dry_run="false")


@pytest.mark.both_databases
def test_the_same_file_adds_nothing_and_new_rows_add_only_themselves(group):
    assert counted(take_in(group, TOTALS[:2])) == (1, 0)
    assert counted(take_in(group, TOTALS[:2])) == (0, 1)
    assert counted(take_in(group, TOTALS)) == (2, 1)
    assert results(group) == files.TOTALS_GAMES


def test_identical_games_in_one_file_are_all_kept(group):
    assert counted(take_in(group, [*ROUNDS[:5], *ROUNDS[1:5]])) == (2, 0)
    assert counted(take_in(group, [*ROUNDS[:5], *ROUNDS[1:5] * 2])) == (1, 2)


def test_totals_alone_match_the_same_game_with_its_rounds(group):
    group.play(group.start(played_on="2025-12-24"))
    totals = [["Dato", "liv", "ola", "per", "kari"], ["24.12.25", "12", "10", "19", "5"]]
    assert counted(take_in(group, totals)) == (0, 1)


def test_equal_totals_from_other_rounds_are_another_game(group):
    take_in(group, ROUNDS[:5])
    swaps = (2, "Pass", "2"), (2, "Kløver", "3"), (3, "Pass", "5"), (3, "Kløver", "4")
    assert counted(take_in(group, changed(ROUNDS[:5], *swaps))) == (1, 0)


def test_a_game_is_recognised_after_being_corrected_renamed_or_deleted(app, group):
    take_in(group, ROUNDS)
    second, first = group.games()
    with app.test_request_context():
        give(first["id"], {"kind": "describe", "details": {"played_on": "2020-01-01"}})
        games.give(second["id"], {"kind": "delete"})
        players.change_player(group.id, first["players"][0]["id"], "Mor")
    answer = take_in(group, ROUNDS)
    assert counted(answer) == (0, 2)
    assert [(row, "deleted games" in detail) for row, detail in warned(answer)] == [(6, True)]


def test_an_older_export_adds_nothing_after_the_game_has_gone_on(group):
    game = group.start()
    older = export(group, "json")
    group.play(game)
    assert counted(take_in(group, older)) == (0, 1)


def test_an_import_leaves_the_table_the_last_rules_and_the_recent_players_alone(app, group):
    live = group.start(["Tor", "Ulf"], rules={"preset": "sjukamp"})
    take_in(
        group,
        [["Dato", "Anne", "Bo"], [date.today().isoformat(), "7", "31"], ["1.1.2199", "9", "29"]],
    )
    with app.app_context():
        assert listing.current_game_id(group.id) == live["id"]
        assert last_rules(group.id).preset == "sjukamp"
        assert [player.name for player in known_players(group.id)] == ["Tor", "Ulf", "Anne", "Bo"]


def test_a_new_group_still_starts_with_the_usual_rules_after_an_import(app, group):
    take_in(group, TOTALS, rules="sjukamp")
    with app.app_context():
        assert last_rules(group.id).preset == "femkamp"


@pytest.mark.parametrize("fields", [{}, {"update": "true"}])
def test_a_game_that_is_only_alike_is_another_game(group, fields):
    played = group.play(group.start(played_on="2025-12-24"))
    answer = take_in(group, b"Dato;Kari;Per;Ola;Liv\n24.12.2025;5;19;14;8", **fields)
    assert (counted(answer), answer["warnings"]) == ((1, 0), [])
    assert group.fetch(played) == played


def test_json_after_a_spreadsheet_of_the_same_games_brings_cups_trips_and_house_rules(app, group):
    source = Program(app)
    house_rules.save(source, house_rules.DAVOSERJAZZ)
    Cup(source, TWELVE[:4], name="Jula").play_draw()
    trip = {"name": "Påsken", "from": "2027-03-20", "to": "2027-03-29"}
    source.call("POST", f"/api/groups/{source.id}/trips", trip)
    take_in(group, export(source, "csv"))
    for _time in range(2):
        assert counted(take_in(group, export(source, "json"))) == (0, 1)
        stored = json.loads(export(group, "json"))
        assert [(cup["name"], len(cup["tables"])) for cup in stored["cups"]] == [("Jula", 1)]
        assert (len(stored["house_rules"]), stored["trips"]) == (1, [trip])


def test_a_viewers_export_has_no_deleted_game(group):
    game = group.start()
    commands.describe(group, game, note="Hemmelig")
    commands.give(group, game, "delete")
    assert b"Hemmelig" in export(group, "json")
    group.keeper_key = group.viewer_key
    assert json.loads(export(group, "json"))["games"] == []


def test_an_unfinished_game_comes_in_once_if_it_is_wanted(group):
    rows = [row[:6] for row in ROUNDS[:5]]
    assert files.question(group, rows)[0] == "unfinished"
    assert counted(take_in(group, rows, unfinished="keep")) == (1, 0)
    [game] = group.games()
    assert (game["finished"], game["totals"]) == (False, [9, 17, 5, 11])
    other = [
        rows[0],
        *([*row[:3], *other[3:]] for row, other in zip(rows[1:], rows[:0:-1], strict=True)),
    ]
    assert counted(take_in(group, [*rows, *other], unfinished="keep")) == (1, 1)


def test_house_rules_with_a_name_in_use_are_not_replaced(app, group):
    source = Program(app)
    house_rules.save(source, house_rules.DAVOSERJAZZ)
    house_rules.save(group, house_rules.DAVOSERJAZZ | {"must_beat": True})
    assert "“Davoserjazz” are not added" in warned(take_in(group, export(source, "json")))[0][1]
    assert json.loads(export(group, "json"))["house_rules"][0]["must_beat"]


@pytest.mark.parametrize("rival", ["import", "new player"])
def test_an_import_starts_again_if_the_group_changes_meanwhile(app, group, rival, tmp_path):
    rivals = [lambda: take_in(group, ROUNDS) if rival == "import" else group.start(["Åsa", "Bo"])]

    def meanwhile(_share):
        with ThreadPoolExecutor(1) as pool:
            while rivals:
                pool.submit(rivals.pop()).result()

    (tmp_path / "book").write_bytes(files.text(ROUNDS))
    with app.test_request_context(), (tmp_path / "book").open("rb") as file:
        book = Source.of(file, group.id, Choices()).book
        import_book(group.id, book, Choices(), new_id(), "book", meanwhile)
        assert [player.name for player in players_by_id(group.id).values()].count("Åsa") == 1
    assert [game for game in results(group) if "Kari" in game[1]] == ROUNDS_GAMES


def test_a_file_cannot_bring_more_players_than_a_group_holds(group, monkeypatch):
    monkeypatch.setattr("scorekeeper.groups.players.MAX_PLAYERS_IN_GROUP", 5)
    group.start(["Tor", "Ulf"])
    assert "holds at most 5 players" in refusal(group, TOTALS)


def test_a_group_holds_no_more_than_its_limit(group, monkeypatch):
    monkeypatch.setattr(games, "MAX_GAMES", 3)
    first = group.start()
    assert "holds at most 3 games" in refusal(group, TOTALS)
    take_in(group, ROUNDS)
    assert "holds at most 3 games" in group.post_game().json["detail"]
    assert group.post_game(id=first["id"]).status_code == 200
    assert counted(take_in(group, export(group, "json"))) == (0, 3)


@pytest.mark.parametrize(
    "fields", [{"rules": "bridge"}, {"dry_run": "perhaps"}, {"dryrun": "1"}, {"date_order": "\0"}]
)
def test_an_unknown_option_is_refused(group, fields):
    assert refusal(group, ROUNDS, **fields).startswith(next(iter(fields)))


def test_only_a_keeper_imports_and_only_members_export(app, group):
    path = f"/api/groups/{group.id}"
    assert group.call("POST", f"{path}/import").json["field"] == "file"
    assert group.call("GET", f"{path}/export.json", key=Program(app).keeper_key).status_code == 404
    assert group.client.get(f"{path}/export.csv").status_code == 401
    group.keeper_key = group.viewer_key
    assert send(group, ROUNDS).status_code == 403


def test_a_server_killed_while_it_stores_an_import_has_all_of_it_or_none(tmp_path):
    rows = [TOTALS[0], *(["1.1.2020", str(number % 20), "35"] for number in range(500))]
    with Server(tmp_path) as server:
        group, (body, headers) = server.new_group(), files.multipart(files.text(rows))
        journal = tmp_path / "scorekeeper.sqlite3-wal"
        size = journal.stat().st_size
        connection = HTTPConnection("127.0.0.1", server.port)
        headers["Authorization"] = f"Bearer {group.keeper_key}"
        connection.request("POST", f"/api/groups/{group.id}/import", body, headers)
        with closing(connection), ThreadPoolExecutor(1) as pool:
            answer = pool.submit(connection.getresponse)
            while journal.stat().st_size == size and not answer.done():
                pass
            server.kill()
        assert journal.stat().st_size > size
    with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as database:
        tables = ("games", "seats", "players", "imports")
        stored = [database.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]
    assert stored in ([0, 0, 0, 0], [500, 1000, 2, 1])
