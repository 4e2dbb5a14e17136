"""What goes out comes back the same, over seeded random histories."""

import csv
import io
import json
import re
from contextlib import suppress
from datetime import date
from functools import cache
from random import Random

import openpyxl
import pytest

from scorekeeper.base.refusals import Refusal
from scorekeeper.games import actions as games
from scorekeeper.games import log, rounds
from scorekeeper.groups.players import players_by_id
from scorekeeper.house_rules.actions import delete_house_rules, house_rules_of
from scorekeeper.players import actions as players
from scorekeeper.rules import PRESETS, play_round, preset
from scorekeeper.rules.codec import definition_of
from tests.support import house_rules
from tests.support.files import ROUNDS, TOTALS, export, results, take_in
from tests.support.simulated import random_options
from tests.support.visitors import Program, Visitor

NAMES = [
    "=1+1",
    "-Ola",
    "@Åse",
    "'+Liv",
    "'t Hart",
    'Per "P"; Ås, jr',
    "007",
    "Sum",
    "#N/A",
    "美 🂡",
]
NOTES = ["", "", "=SUM(A1)", "- to\nlinjer", 'Blåbær; "søte", \t<b>', "'sitat'", "12"]
ROUND_NAMES = [None, None, "Sum", "Dato", "Grand", "Stikk", "=A1", "Kløver", "Bestemors (lang)"]


def random_history(app, group, random):
    for name in ("=Hytta", "Vår 5-kamp", "Slettet"):
        body = house_rules.random_house_rules(random, name)
        for round_ in body["rounds"]:
            round_["name"] = random.choice(ROUND_NAMES)
        house_rules.save(group, body)
    take_in(group, ROUNDS)
    take_in(group, TOTALS)
    with app.test_request_context():
        saved = house_rules_of(group.id)
        offered = [each.rules for each in saved] + list(PRESETS.values())
        offered.append(preset("femkamp", **random_options(random)))
        for rules in offered:
            random_game(group, rules, offered, random)
        delete_house_rules(group.id, saved[-1].id)
        for player in random.sample(list(players_by_id(group.id).values()), 2):
            players.change_player(group.id, player.id, player.name, colour=9, retired=True)


def random_game(group, rules, offered, random):
    names, day = random.sample(NAMES, random.randint(2, 8)), date(2025, 1, random.randint(1, 3))
    game, _is_new = games.start_game(group.id, names, rules, first_dealer=1, played_on=day)

    def play(number):
        row = rounds.row_of(games.get_game(game.id), number)
        played, seats = play_round(row.deal, random), [game.player_ids[at] for at in row.playing]
        entry = {
            "players": seats,
            "counts": {key: list(counts) for key, counts in played.counts.items()},
            "starter": None if played.starter is None else seats[played.starter],
            "unchecked": False,
        }
        games.give(
            game.id, {"kind": "enter", "round": row.id, "entry": entry, "replaces": row.entry}
        )

    play(1)
    if random.random() < 0.4:
        seats, rules = random.sample(game.player_ids, len(names)), random.choice(offered)
        change = {"seats": seats, "rules": definition_of(rules), "unchecked": True}
        with suppress(Refusal):
            games.give(game.id, {"kind": "rearrange", **change})
    for number in range(1, len(game.revisions) + (random.random() < 0.85)):
        play(number)
    details = {"place": random.choice(["", "+Hytta", "3"]), "note": random.choice(NOTES)}
    games.give(game.id, {"kind": "describe", "details": details})
    if random.random() < 0.3:
        log.undo(game.id, log.log_of(game)[0].change.id)
    if not game.finished and random.random() < 0.5:
        games.give(game.id, {"kind": "give_up"})
    if random.random() < 0.15:
        games.give(game.id, {"kind": "delete"})


def without_ids(content):
    """The group, with each id replaced by what it stands for."""
    text, group = content.decode(), json.loads(content)
    for each in (*group["players"], *group["rules"]):
        text = text.replace(
            each["id"], json.dumps(each.get("name") or each["definition"]).encode().hex()
        )
    group = json.loads(text)
    return group["players"], group["house_rules"], [game | {"id": None} for game in group["games"]]


def statistics(group):
    answer = group.call("GET", f"/api/groups/{group.id}/stats").json
    return answer["games"], [player | {"id": None} for player in answer["players"]]


def finished(group):
    kept = json.loads(export(group, "json"))
    rules = {each["id"]: each["definition"] for each in kept["rules"]}
    shown = [game for game in kept["games"] if not game["deleted"]]
    return [
        (result, rules[game["rules"]], game["note"], game["place"])
        for result, game, listed in zip(results(group), shown, group.games()[::-1], strict=True)
        if listed["finished"]
    ]


@cache
def group_with_history(app, seed):
    group = Program(app)
    random_history(app, group, Random(seed))
    return group


@pytest.fixture(params=range(2))
def source(app, request):
    return group_with_history(app, request.param)


def test_json_gives_an_empty_group_the_same_history_and_statistics(source, group):
    content = export(source, "json")
    assert take_in(group, content)["warnings"] == []
    assert without_ids(export(group, "json")) == without_ids(content)
    assert statistics(group) == statistics(source)
    assert not {game["id"] for game in group.games()} & {game["id"] for game in source.games()}
    assert source.keeper_key.encode() not in content
    assert source.viewer_key.encode() not in content


def test_an_imported_log_reads_the_same_and_can_be_undone(app, source, group, keeper):
    take_in(group, export(source, "json"))
    at_source = Visitor(app, source.keeper_key)
    for old, new in list(zip(source.games(), group.games(), strict=True))[-4:]:
        page = keeper.get(f"{new['url']}/log")
        assert page.text == at_source.get(f"{old['url']}/log").text
        assert keeper.post(re.search(r'action="(.+?)"', page.html)[1]).status == 200


@pytest.mark.parametrize(("kind", "language"), [("csv", "nb"), ("csv", "en"), ("xlsx", "nb")])
def test_a_spreadsheet_brings_back_every_finished_game(source, group, kind, language):
    answer = take_in(group, export(source, kind, language))
    assert finished(group) == finished(source)
    assert answer["warnings"] == []


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_groups_own_export_adds_nothing_to_it(source, kind):
    before = export(source, "json")
    answer = take_in(source, export(source, kind))
    assert (answer["added"], answer["warnings"]) == (0, [])
    assert export(source, "json") == before


def test_an_export_that_has_been_through_another_group_adds_nothing(source, group):
    take_in(group, export(source, "json"))
    assert take_in(source, export(group, "json"))["added"] == 0


@pytest.mark.parametrize(
    ("language", "delimiter", "header"),
    [
        ("nb", ";", "Dato;Spill;Spiller;Pass;Kløver;Damer;Kabal;Grand;Sum;Regler;Sted;Notat"),
        ("en", ",", "Date,Game,Player,Pass,Clubs,Queens,Fan Tan,Grand,Total,Rules,Place,Note"),
    ],
)
def test_csv_has_the_separator_that_is_usual_in_its_language(group, language, delimiter, header):
    group.play(group.start(["=1+1", "-Ola", "Åse", "Liv"], played_on="2025-12-24"))
    lines = export(group, "csv", language).decode().split("\r\n")
    assert lines[0] == f"\ufeff{header}"
    rows = list(csv.reader(lines[1:5], delimiter=delimiter))
    assert rows[0] == ["2025-12-24", "1", "'=1+1", "3", "2", "4", "2", "-6", "5", "5-kamp", "", ""]
    assert [row[2] for row in rows[1:3]] == ["'-Ola", "Åse"]


def test_the_separator_can_be_chosen_in_any_language(group):
    path = f"/api/groups/{group.id}/export.csv?separator="
    with group.call("GET", f"{path}semicolon") as answer:
        assert answer.text.startswith("\ufeffDate;Game;Player")
    assert group.call("GET", f"{path}tab").json["field"] == "separator"


@pytest.mark.parametrize("language", ["nb", "en"])
def test_a_spreadsheet_brings_back_those_who_came_late_or_left_and_an_early_end(
    app, group, language
):
    source = Program(app)
    game = source.enter(source.start(), 1, {"tricks": [3, 4, 5, 1]})
    path, (kari, per) = f"/api/games/{game['id']}", (each["id"] for each in game["players"][:2])
    source.call("POST", f"{path}/players", {"name": "Åse", "seat": 4})
    source.call("DELETE", f"{path}/players/{kari}")
    source.enter(
        source.fetch(game),
        2,
        {"clubs": [None, 5, 0, 6, 2]},
        replaces=source.fetch(game)["rounds"][1]["revision"],
    )
    source.call(
        "PUT", f"{path}/adjustments/{game['id']}", {"player": per, "points": 5, "reason": "Juks"}
    )
    ended = source.call("POST", f"{path}/end").json

    assert take_in(group, export(source, "csv", language))["warnings"] == []
    assert results(group) == results(source)
    assert group.games()[0]["places"] == ended["places"] == [None, 4, 1, 3, 1]
    assert take_in(source, export(source, "csv", language))["added"] == 0


def test_the_workbook_has_real_dates_and_numbers_text_as_text_and_the_counts(group):
    group.play(group.start(["=1+1", "-Ola", "Åse", "Liv"], played_on="2025-12-24"))
    points, counts = openpyxl.load_workbook(io.BytesIO(export(group, "xlsx", "nb"))).worksheets
    assert [cell.data_type for cell in points[2]][:10] == [*"dnsnnnnnns"]
    assert [cell.value for cell in points[2]][2:9] == ["=1+1", 3, 2, 4, 2, -6, 5]
    header, _first, second, *_rest = counts.values
    assert dict(zip(header[2:], second[2:], strict=True)) == {
        "Spiller": "-Ola",
        "Pass: stikk": 4,
        "Kløver: kløver": 5,
        "Damer: damer": 2,
        "Kabal: prikker": 3,
        "Kabal: restkort": 2,
        "Grand: stikk": 3,
    }


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_an_empty_group_with_any_name_can_be_exported_and_imported(app, group, kind):
    empty = Program(app, 'Hytta "på"/fjellet\u2028 美')
    assert take_in(group, export(empty, kind))["added"] == 0
    with empty.call("GET", f"/api/groups/{empty.id}/export.{kind}", key=empty.viewer_key) as answer:
        assert "''Hytta-p%C3%A5-fjellet-" in answer.headers["Content-Disposition"]
