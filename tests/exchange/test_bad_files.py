"""A file that is too large, damaged or tampered with is refused, and nothing is stored."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from scorekeeper.exchange.importing.uploads import MAX_FILE_BYTES
from scorekeeper.games import actions as games
from scorekeeper.games import log
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.rules import play_game, preset
from scorekeeper.rules.codec import definition_of
from tests.support import commands, reference
from tests.support.files import (
    ROUNDS,
    SHEET,
    TOTALS,
    export,
    locked_workbook,
    refusal,
    repacked,
    results,
    send,
    take_in,
    text,
    warned,
    with_far_cell,
    workbook,
)
from tests.support.visitors import Program


@pytest.fixture(scope="module")
def exported(shared_app):
    """One game, whose log has a line of every kind."""
    app = shared_app(None)
    group = Program(app)
    game = group.play(group.start(rules={"preset": "femkamp", "queen_points": 5}))
    group.enter(game, 1, {"tricks": [1, 1, 1, 1]}, unchecked=True, replaces=1)
    for rules in (preset("sjukamp"), preset()):
        change = {"rules": definition_of(rules), "unchecked": True}
        commands.reseat(group, game, reference.NAMES[::-1], **change)
    commands.describe(group, game, played_on="2025-01-01", place="Hytta", note="Snø")
    return json.loads(export(group, "json"))


@pytest.fixture
def first_format():
    return json.loads((Path(__file__).parents[1] / "released/bef41a4/export.json").read_bytes())


def encoded(value):
    return json.dumps(value).encode()


def with_value(whole, path, value):
    copy = deepcopy(whole)
    reduce(getitem, path[:-1], copy)[path[-1]] = value
    return encoded(copy)


def paths(node, path=()):
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


BAD = {
    "empty": (lambda: b"", "The file is empty"),
    "noise": (lambda: Random(1).randbytes(5000), "neither text nor a workbook"),
    "a photo": (lambda: b"\xff\xd8\xff\xe0" + bytes(500), "a picture or a video"),
    "a video": (lambda: b"\0\0\0\x18ftypmp42" + bytes(500), "a picture or a video"),
    "a PDF": (lambda: b"%PDF-1.7\nKari 5\nPer 33", "This is a PDF"),
    "a broken Excel 97 file": (
        lambda: b"\xd0\xcf\x11\xe0" + bytes(500),
        "Save it as .xlsx or .csv",
    ),
    "half a workbook": (lambda: workbook(ROUNDS)[:2000], "cut off or damaged"),
    "broken XML": (
        lambda: repacked(workbook(ROUNDS), SHEET, lambda xml: xml[:900]),
        "cut off or damaged",
    ),
    "a cell far down": (lambda: with_far_cell("A1000000"), "a cell far away"),
    "a cell far down and out": (lambda: with_far_cell("CA1000000"), "a cell far away"),
    "the very last cell": (lambda: with_far_cell("XFD1048576"), "a cell far away"),
    "a locked workbook": (locked_workbook, "has a password"),
    "cut-off UTF-16": (lambda: text(ROUNDS, encoding="utf-16")[:-1], "cut off or damaged"),
    "no scores": (lambda: b"Husk ved\nog melk", "No game was found"),
    "an endless row": (lambda: text([*TOTALS, [""] * 200_000]), "Row 5: A quotation mark is never"),
    "too many columns": (lambda: text([["Dato", *map(str, range(3000))]]), "far too many columns"),
    "too many games": (lambda: encoded({"games": [{}] * (MAX_GAMES + 1)}), "at most 20,000 games"),
    "deep": (lambda: b'{"games":' + b"[" * 100_000, "nested far too deeply"),
    "a deep list": (lambda: b"[" * 100_000, "JSON"),
    "newer": (
        lambda: b'{"format": "scorekeeper", "new": 1, "version": 3}',
        "version 3, from a newer",
    ),
    "an endless text": (lambda: encoded({"name": "x" * 10**6}), "damaged"),
    "foreign JSON": (lambda: b'{"plays": []}', "not an export from the scorekeeper"),
    "a huge number": (lambda: b'{"version": ' + b"9" * 9000 + b"}", "damaged"),
    "not UTF-8": (lambda: b'{"name": "\xf8"}', "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_the_reason(group, name):
    make, reason = BAD[name]
    assert reason in refusal(group, make())


@pytest.mark.parametrize(
    "limit", ["workbook.MAX_ROWS", "workbook.MAX_CELLS", "score_book.MAX_GAMES"]
)
def test_a_sheet_with_more_than_any_group_is_refused(group, monkeypatch, limit):
    monkeypatch.setattr(f"scorekeeper.exchange.reader.{limit}", 2)
    assert "The file is too large" in refusal(group, TOTALS)


def test_a_file_past_the_limit_is_refused_unread(group):
    too_long = {"CONTENT_LENGTH": str(MAX_FILE_BYTES + 1)}
    answer = group.call("POST", f"/api/groups/{group.id}/import", environ_overrides=too_long)
    assert (answer.status_code, answer.json["code"]) == (413, "content_too_large")
    assert "200 MB" in answer.json["detail"]


def test_the_limit_admits_a_full_group_of_7_kamp_for_five(group):
    game = group.start([f"Spiller {seat}" for seat in range(5)], rules={"preset": "sjukamp"})
    group.play(game, [played.counts for played in play_game(preset("sjukamp"), 5, Random(1))])
    [line] = [line for line in export(group, "json").splitlines() if b"played_on" in line]
    assert len(line) * MAX_GAMES < MAX_FILE_BYTES


def test_json_that_is_cut_short_anywhere_is_refused(group, exported):
    content = encoded(exported)
    for length in (*range(1, len(content), 499), len(content) - 1):
        assert "cut short" in refusal(group, content[:length])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_may_be_reordered_indented_and_saved_anew(group, exported, encoding):
    many = exported | {"games": exported["games"] * 20}
    content = json.dumps(many, indent=4, sort_keys=True, ensure_ascii=False).encode(encoding)
    answer = take_in(group, content)
    assert (answer["added"], answer["warnings"]) == (20, [])


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (
            ("games", 0, "state", "rounds", "clubs", "entry", "counts", "clubs", 0),
            14,
            "Game 1: state",
        ),
        (("games", 0, "state", "rounds", "pass", "entry", "unchecked"), False, "Game 1: state"),
        (("games", 0, "state", "seats", 0), "nobody", "Game 1: seats is missing, unknown or not"),
        (("games", 0, "state", "note"), "\0", "Game 1: Note: The text has a character"),
        (("rules", 0, "definition", "rounds"), [], "These rules cannot be played: rounds"),
        (
            ("trips",),
            [{"name": "Påsken", "from": "2020-02-02", "to": "2020-01-01"}],
            "to: The last",
        ),
    ],
)
def test_a_fault_in_json_is_named(group, exported, path, value, said):
    assert refusal(group, with_value(exported, path, value)).startswith(said)


def test_counts_in_the_first_format_are_checked(group, first_format):
    at = next(
        at
        for at, game in enumerate(first_format["games"])
        if "counts" in (game["rounds"][0]["entry"] or {})
    )
    tricks = ("games", at, "rounds", 0, "entry", "counts", "tricks")
    seats = len(first_format["games"][at]["seats"])
    assert "Pass: " in refusal(group, with_value(first_format, tricks, [30] * seats))
    answer = take_in(group, with_value(first_format, tricks, [1] * seats))
    assert "marked as unchecked" in warned(answer)[0][1]


def test_a_log_cannot_name_another_groups_player(app, group, exported):
    stranger = Program(app).start()["players"][0]["id"]
    at = next(
        at for at, line in enumerate(exported["games"][0]["log"]) if "seats" in line["before"]
    )
    answer = take_in(
        group, with_value(exported, ("games", 0, "log", at, "before", "seats", 0), stranger)
    )
    assert "oldest lines of its log" in warned(answer)[0][1]
    assert stranger.encode() not in export(group, "json")
    assert len(results(group)) == 1


def test_no_value_anywhere_in_json_breaks_the_import_the_log_or_an_undo(app, exported):
    odd = [
        None,
        True,
        -1,
        7,
        1.0,
        10**30,
        float("nan"),
        "",
        "\ud800",
        [],
        [[]],
        {},
        {"points": [1]},
    ]
    random, places = Random(7), list(paths(exported))
    statuses = set()
    for path in random.sample(places, 40):
        group = Program(app)
        statuses.add(send(group, with_value(exported, path, random.choice(odd))).status_code)
        for game in group.games():
            assert group.call("GET", f"{game['url']}/log").status_code == 200, path
            with app.test_request_context():
                stored = games.get_game(game["id"])
                lines = log.undoable(stored, log.log_of(stored))
            for line in lines:
                undone = group.call("POST", f"{game['url']}/log/{line}/undo")
                assert undone.status_code in (303, 409), path
            export(group, "json")
    assert statuses == {200, 422}
