"""Each folder here holds what that release made, from one group, and what it answered.

- `data.tar.gz`: the database as a killed server left it, and a backup of it
- `answers.json`: the group's key, and what the API said about that database
- `export.*`: the group's exports
- `phone.json`: the storage of a phone that played on with no signal
- `installed.json.xz`: its service worker, and the answers that the worker kept, by address
- `pocket.json`, `pocket-copy.json`: the pocket edition's storage, and the file that it saved
"""

import json
import sqlite3
import tarfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import select

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.base.database import db
from scorekeeper.games.outcome import outcome_text
from scorekeeper.games.tables import Game
from tests.support import command, reference
from tests.support.visitors import Program, Visitor

FIRST, SECOND = "bef41a4", "f87f2c7"


class Release:
    def __init__(self, name, scratch):
        self.folder, self.data_dir = Path(__file__).parent / name, scratch / "data"
        self.answers = self.read("answers.json")
        self.group, self.key = self.answers["group"]["id"], self.answers["group"]["key"]
        with tarfile.open(self.folder / "data.tar.gz") as archive:
            archive.extractall(self.data_dir, filter="data")

    def read(self, file):
        return json.loads((self.folder / file).read_bytes())

    def game_with_note(self, note):
        [game] = (game for game in self.answers["games"] if game["note"] == note)
        return game

    def open(self, data_dir=None):
        """Starts today's app on the release's database, and returns its keeper."""
        self.keeper = Visitor(create_app(config.load(data_dir or self.data_dir, {})), self.key)
        return self.keeper

    def ask(self, path):
        return self.keeper.client.get(f"/api/{path}").json


def as_released(now, then):
    """`now`, without the fields that have been added since."""
    if isinstance(then, dict):
        return {name: as_released(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


def totals_by_name(game):
    return dict(zip((each["name"] for each in game["players"]), game["totals"], strict=True))


def results(games):
    return [(game["played_on"], game["note"], totals_by_name(game)) for game in games]


def import_file(group, path):
    upload = {"file": (BytesIO(path.read_bytes()), "old")}
    answer = group.call("POST", f"/api/groups/{group.id}/import", data=upload)
    assert answer.status_code == 200, answer.text
    return answer.json


@pytest.mark.parametrize("name", [FIRST, SECOND])
@pytest.mark.parametrize("restored", [False, True])
def test_a_database_and_a_backup_answer_as_they_did(name, restored, tmp_path):
    release = Release(name, tmp_path)
    if restored:
        backup = release.data_dir / "backup.sqlite3"
        command.run("restore", backup, "--data-dir", tmp_path / "new").check_returncode()
    release.open(tmp_path / "new" if restored else None)
    then, group = release.answers, f"groups/{release.group}"

    assert as_released(release.ask(f"{group}/games")["games"], then["games"]) == then["games"]
    # How ratings are worked out may change.
    figures = [{**each, "rating": None} for each in then["stats"]["players"]]
    players = release.ask(f"{group}/stats")["players"]
    by_name = {each["name"]: {**each, "rating": None} for each in players}
    assert as_released([by_name[each["name"]] for each in figures], figures) == figures
    exported, released = release.ask(f"{group}/export.json"), release.read("export.json")
    assert [(game["id"], game["totals"], len(game["log"])) for game in exported["games"]] == [
        (game["id"], game["totals"], len(game["log"])) for game in released["games"]
    ]


def test_cups_house_rules_and_links_are_as_they_were(tmp_path):
    release = Release(SECOND, tmp_path)
    keeper, then = release.open(), release.answers
    cups = [release.ask(f"cups/{cup['id']}") for cup in then["cups"]]
    assert as_released(cups, then["cups"]) == then["cups"]
    house_rules = release.ask(f"groups/{release.group}/house-rules")["house_rules"]
    assert as_released(house_rules, then["house_rules"]) == then["house_rules"]
    for game_id, link in then["table_links"].items():
        table = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
        program = keeper.client.application.test_client()
        assert program.get(f"/api/games/{game_id}", headers=table).status_code == 200
    for game in then["games"]:
        assert [keeper.get(f"{game['url']}{page}").status for page in ("", "/log")] == [200, 200]


def test_stored_outcomes_are_what_their_games_give_today(tmp_path):
    with Release(SECOND, tmp_path).open().client.application.app_context():
        games = db.session.scalars(select(Game).where(Game.finished)).all()
        assert {game.irregular for game in games} == {False, True}
        for game in games:
            assert (game.outcome, game.irregular) == (
                outcome_text(game.sheet),
                not game.sheet.is_regular,
            )


def test_a_group_with_points_past_all_bounds_opens_exports_and_plays_on(app, tmp_path):
    release = Release(SECOND, tmp_path)
    [old] = (game for game in release.answers["games"] if game["totals"] == [9, 15, 14, 8])
    huge = dict.fromkeys(old["state"]["seats"][:1], 10**30)
    stated = {"stated_totals": old["state"]["stated_totals"]}
    broken = {"stated_totals": stated["stated_totals"] | huge}
    with closing(sqlite3.connect(release.data_dir / "scorekeeper.sqlite3")) as database, database:
        [[state, outcome]] = database.execute(
            "SELECT state_but_rules, outcome FROM games WHERE id = ?", [old["id"]]
        )
        database.execute(
            "UPDATE games SET state_but_rules = ?, outcome = ? WHERE id = ?",
            [
                json.dumps(json.loads(state) | broken),
                outcome.replace("[9,", f"[{10**30},"),
                old["id"],
            ],
        )
        database.execute(
            "INSERT INTO changes (game_id, at, before, after, is_undo) VALUES (?, ?, ?, ?, 0)",
            [old["id"], "2026-12-24 20:00:00", json.dumps(stated), json.dumps(broken)],
        )
    keeper = release.open()
    for page in ("", "/games", "/standings", "/records"):
        assert keeper.get(f"/groups/{release.group}{page}").status == 200
    assert release.ask(f"games/{old['id']}")["totals"] == [9_999_999, 15, 14, 8]
    exported = tmp_path / "export.json"
    exported.write_text(json.dumps(release.ask(f"groups/{release.group}/export.json")))
    assert import_file(Program(app), exported)["warnings"] == []
    keeper.get(f"{old['url']}/log").submit("Undo: Totals corrected")
    assert release.ask(f"games/{old['id']}")["totals"] == old["totals"]


def test_a_change_in_the_first_release_can_be_undone(tmp_path):
    release = Release(FIRST, tmp_path)
    [moved] = (game for game in release.answers["games"] if game["played_on"] == "2026-12-21")
    release.open().get(f"{moved['url']}/log").submit("Undo: Seats or rules changed")
    undone = release.ask(f"games/{moved['id']}")
    assert totals_by_name(undone) == {"Kari": 5, "Per": 9, "Ola": 5, "Liv": 7}


def test_a_takeover_in_the_second_release_can_be_undone(tmp_path):
    release = Release(SECOND, tmp_path)
    taken_over = release.game_with_note("Overtatt")
    release.open().get(f"{taken_over['url']}/log").submit("Undo: Seats or rules changed")
    undone = release.ask(f"games/{taken_over['id']}")
    assert totals_by_name(undone) == {"Kari": 5, "Per": 9, "Ola": 5, "Liv": 7}


@pytest.mark.parametrize(
    ("name", "kind"), [(FIRST, "json"), (FIRST, "csv"), (FIRST, "xlsx"), (SECOND, "json")]
)
def test_an_export_comes_in_whole(app, name, kind, tmp_path):
    release, group = Release(name, tmp_path), Program(app)
    answer = import_file(group, release.folder / f"export.{kind}")
    expected = [game for game in release.answers["games"] if kind == "json" or game["finished"]]
    assert results(group.games()) == results(expected)
    if kind == "json":
        assert answer["warnings"] == []
        rounds = [[row | {"revision": 0} for row in game["rounds"]] for game in expected]
        assert rounds == [
            [row | {"revision": 0} for row in game["rounds"]] for game in group.games()
        ]


def test_a_pocket_editions_copy_comes_in_whole(group, tmp_path):
    import_file(group, Release(SECOND, tmp_path).folder / "pocket-copy.json")
    assert [game["totals"] for game in group.games()] == [[7, 15, 3, 17], reference.TOTALS]


def test_commands_that_waited_on_a_phone_are_accepted(tmp_path):
    release = Release(SECOND, tmp_path)
    program = release.open().client.application.test_client()
    for name, text in release.read("phone.json").items():
        if name.startswith("5-kamp.2.waiting."):
            waiting = json.loads(text)
            delivery = {
                "game": waiting["game"],
                "commands": [{"id": waiting["id"], "command": waiting["command"]}],
                "people": [{"id": each["id"], "name": each["name"]} for each in waiting["people"]],
            }
            answer = program.post(
                f"/api/groups/{release.group}/commands",
                json=delivery,
                headers={"Authorization": f"Bearer {release.key}"},
            )
            assert answer.status_code == 200, answer.text
    live = release.game_with_note("Uten dekning")
    assert release.ask(f"games/{live['id']}")["totals"] == reference.TOTALS
    assert release.ask(f"games/{live['rematch_id']}")["totals"] == [7, 15, 3, 17]
