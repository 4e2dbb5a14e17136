"""Importing a file, as a browser without JavaScript does it."""

import io
import re
from random import Random

import pytest

from scorekeeper.app import create_app
from scorekeeper.base.database import db
from scorekeeper.exchange.importing import uploads
from scorekeeper.web import background
from tests.support import files, house_rules
from tests.support.files import ROUNDS, ROUNDS_GAMES, TOTALS, changed, results, take_in
from tests.support.routes import everything_stored
from tests.support.visitors import Program, Visitor


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that a busy machine does not turn a quick page into one that shows progress."""
    monkeypatch.setattr(background, "_PATIENCE_SECONDS", 60)


def upload(keeper, group, rows, name="hyttebok.csv"):
    file = (io.BytesIO(files.text(rows)), name)
    return keeper.get(f"{group.url}/exchange").submit("Read the file", {"file": file})


def undo_link(page):
    return re.search(r'href="([^"]+/undo)"', page.html)[1]


def test_the_preview_opens_on_who_how_many_when_and_what_is_left_out(keeper, group):
    group.start(["kari", "Per"])
    rows = [
        ["Dato", "Kari", "Per", "Ola", "Lavest"],
        ["1.1.2009", "5", "19", "10", "5"],
        ["1.1.2025", "20", "8", "12", "8"],
    ]
    preview = upload(keeper, group, rows)
    assert (
        "2 games, 2009 to 2025 3 players: Kari, Per, Ola. "
        "Left out: the column “Lavest”, which is the lowest in each row. New in the group: Ola. Import"
    ) in preview.text
    assert "1 January 2025 5-kamp kari 20 Per 8 Ola 12" in preview.text
    assert len(group.games()) == 1

    for _tap in range(2):
        assert "2 games were added" in preview.submit("Import").text
    assert len(group.games()) == 3
    assert "2 games are here already" in upload(keeper, group, rows).text


def test_nothing_of_a_file_is_stored_until_it_is_confirmed(app, keeper, group):
    keeper.get(f"{group.url}/exchange")
    before = everything_stored(app)
    preview = upload(keeper, group, ROUNDS).submit("Read it again")
    assert everything_stored(app) == before
    assert "did not arrive whole" in preview.submit("Import", {"packed": "H4sIAAAA"}).text
    assert everything_stored(app) == before


def test_a_packed_file_cannot_unpack_past_the_limit(keeper, group, monkeypatch):
    preview = upload(keeper, group, [*ROUNDS, [" " * 100_000]])
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 50_000)
    assert (preview.submit("Import").status, group.games()) == (413, [])


@pytest.mark.parametrize(("fields", "left"), [({}, 1), ({"also_corrected": "on"}, 0)])
def test_undoing_names_the_corrected_games_and_keeps_them_unless_told(keeper, group, fields, left):
    index = upload(keeper, group, ROUNDS, "<b>jul.csv").submit("Import")
    assert "<b>jul.csv 2 games from the file" in index.text
    group.enter(group.games()[1], 1, {"tricks": [13, 0, 0, 0]}, replaces=1)
    question = keeper.get(undo_link(index))
    assert "1 game has been corrected here since, and is kept 24 December 2025" in question.text
    assert f"{2 - left} game" in question.submit("Undo the import", fields).text
    assert len(group.games()) == left
    assert "Nothing from that import is here" in question.submit("Undo the import").text


def test_questions_come_unanswered_and_the_import_button_only_after_them(keeper, group):
    rows = [TOTALS[0], ["03/04/2025", "7", "31"], ["05/05/2025", "#REF!", "20"]]
    asking = upload(keeper, group, rows)
    assert "Cell B3 in row 3 The cell under “Kari” holds the error “#REF!”" in asking.text
    assert (asking.forms("Import"), " checked" in asking.html) == ([], False)
    asking = asking.submit("Go on", {"date_order": "month_first"})
    assert (asking.forms("Import"), "day first" in asking.text) == ([], False)
    preview = asking.submit("Go on", {"cell-0-3-1": "18"})
    assert "day first" in preview.submit("Forget my answers").text
    preview.submit("Import")
    assert [(game[0], game[3]) for game in results(group)] == [
        ("2025-03-04", [7, 31]),
        ("2025-05-05", [18, 20]),
    ]


def test_a_file_that_fits_no_rules_waits_for_the_person_to_name_them(keeper, group):
    saved = house_rules.save(group, house_rules.DAVOSERJAZZ)
    asking = upload(keeper, group, [TOTALS[0], ["1.1.2020", "212", "187"]])
    assert (asking.forms("Import"), "fit no rules" in asking.text) == ([], True)
    asking.submit("Go on", {"rules": saved["id"]}).submit("Import")
    assert group.games()[0]["rules"]["name"] == "Davoserjazz"


def test_an_unfinished_game_is_left_out_until_it_is_asked_for(keeper, group):
    preview = upload(keeper, group, [*ROUNDS[:5], *(row[:6] for row in ROUNDS[5:])])
    assert "The game is not finished. Fan Tan has no points. It is left out" in preview.text
    preview.submit("Take the unfinished game too").submit("Import")
    assert [game["finished"] for game in group.games()] == [False, True]


def test_days_in_a_row_are_offered_as_a_trip_after_the_import(keeper, group):
    assert "Name the trips" not in upload(keeper, group, TOTALS[:2]).submit("Import").text
    rows = [TOTALS[0], *([f"{day}.4.2020", str(day), "25"] for day in (9, 10, 11))]
    assert "Name the trips" in upload(keeper, group, rows).submit("Import").text


def test_a_fault_is_told_in_the_pages_language(app, group):
    keeper = Visitor(app, group.keeper_key, "nb")
    file = (io.BytesIO(files.text(changed(ROUNDS, (4, "Pass", "fem")))), "bok.csv")
    page = keeper.get(f"{group.url}/exchange").submit("Les fila", {"file": file})
    assert "Celle D4 i rad 4 «fem» under «Pass» er ikke et helt tall." in page.text
    assert "Velg én fil" in keeper.get(f"{group.url}/exchange").submit("Les fila").text


def test_another_server_process_can_confirm_a_large_file(app, keeper, group):
    noise = Random(1).randbytes(400_000).hex()
    lines = ([noise[at : at + 50_000]] for at in range(0, len(noise), 50_000))
    preview = upload(keeper, group, [*lines, *ROUNDS])
    other = create_app(app.config)
    keeper.client.application = other
    preview.submit("Import")
    with other.app_context():
        db.engine.dispose()
    assert results(group) == ROUNDS_GAMES


def test_a_long_import_shows_its_progress_and_then_its_result(keeper, group, monkeypatch):
    monkeypatch.setattr(background, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(background, "_SECONDS_PER_STEP", 0.002)
    rows = [TOTALS[0], *(["1.1.2020", str(number % 20), "35"] for number in range(200))]
    done = upload(keeper, group, rows).submit("Import")
    steps = [
        int(value) for value in re.findall(r'<progress class="step".+?value="(\d+)"', done.html)
    ]
    assert steps == sorted(steps)
    assert len(set(steps)) > 2
    assert "200 games were added" in done.text


def test_a_viewer_may_export_and_nothing_else(viewer, keeper, group):
    action, fields = upload(keeper, group, ROUNDS).form("Import")
    take_in(group, TOTALS)
    page = viewer.get(f"{group.url}/exchange")
    assert "<form" not in page.html.partition("<main>")[2].partition("</main>")[0]
    links = re.findall(r'href="(/api/[^"]+)"', page.html)
    assert [viewer.client.get(link, buffered=True).status_code for link in links] == [200] * 4
    undo = undo_link(keeper.get(f"{group.url}/exchange"))
    assert viewer.post(action, {"confirm": fields["confirm"]}).status == 403
    assert viewer.post(undo).status == viewer.get(f"{group.url}/old-game").status == 403


def test_an_import_belongs_to_its_group(app, keeper, group):
    take_in(group, TOTALS)
    other = Program(app)
    undo = undo_link(keeper.get(f"{group.url}/exchange")).replace(group.id, other.id)
    assert "Nothing from that import" in Visitor(app, other.keeper_key).post(undo).text
    assert "undone or replaced" in files.refusal(other, TOTALS, replaces=files.last_import(group))
    assert len(group.games()) == 3


@pytest.mark.parametrize("rows", [ROUNDS, TOTALS, files.without(ROUNDS, "Kabal")])
def test_an_imported_game_has_its_pages(keeper, group, rows):
    take_in(group, rows)
    game = group.games()[-1]
    for path in (game["url"], f"{game['url']}/log", group.url, f"{group.url}/board"):
        assert keeper.get(path).status == 200
    assert "Kari wins!" in keeper.get(game["url"]).text


def test_pasted_text_is_read_as_a_file_is_and_is_given_a_date(keeper, group):
    index = keeper.get(f"{group.url}/exchange")
    preview = index.submit("Read the file", {"text": "Kari: 7\r\nPer: 31"})
    assert "Date unknown 5-kamp Kari 7 Per 31" in preview.text
    assert "Write the date as" in preview.submit("Read it again", {"date": "i fjor"}).text
    preview.submit("Read it again", {"date": "juli 2021"}).submit("Import")
    assert [(game["played_on"], game["date_precision"]) for game in group.games()] == [
        ("2021-07-01", "month")
    ]
    assert (
        "1 game is here already" in index.submit("Read the file", {"text": "Kari 7\nPer 31"}).text
    )


def test_the_person_says_what_a_row_a_column_and_a_name_is(keeper, group):
    group.start(["Karianne", "Per"])
    rows = [
        ["Dato", "Kari", "Per", "Kaker"],
        ["1.1.2020", "7", "31", "2"],
        ["2.1.2020", "3,5", "1", "2"],
    ]
    asking = upload(keeper, group, rows)
    assert "“3,5” under “Kari”" in asking.text
    preview = asking.submit("Go on", {"row-0-3": "ignored"})
    assert "Kari 7 Per 31 Kaker 2" in preview.text

    unseen = preview.submit("Import", {"column-0-3": "note", "name-Kari": "Karianne"})
    assert ("Nothing is saved yet" in unseen.text, len(group.games())) == (True, 1)
    unseen.submit("Import")
    assert results(group)[0] == ("2020-01-01", ["Karianne", "Per"], [None] * 5, [7, 31])


def test_the_preview_shows_every_game_with_the_doubted_first_and_any_part_of_the_grid(
    keeper, group
):
    rows = [
        TOTALS[0],
        *(["1.1.2020", str(number % 20), "35"] for number in range(210)),
        ["2.1.2020", "1", "2"],
    ]
    preview = upload(keeper, group, rows).submit("Read it again", {"row-0-2": "ignored"})
    later = preview.submit("More games", {"rows_from": "121"})
    first, rest = (re.findall(r"(\d) January 2020 5-kamp", each.text) for each in (preview, later))
    assert first + rest == ["2"] + ["1"] * 209
    assert ("row-0-152" in later.html, "row-0-152" in preview.html) == (True, False)
    assert "210 games were added" in later.submit("Import").text


def test_a_corrected_book_is_offered_as_a_replacement_and_shows_what_changes(keeper, group):
    upload(keeper, group, TOTALS).submit("Import")
    corrected = [*changed(TOTALS[:3], (2, "Per", "30")), ["2026-01-01", "20", "19"]]
    preview = upload(keeper, group, corrected, "rettet.csv").submit("Replace hyttebok.csv")
    assert "Added: 1. Changed: 1. Removed: 1." in preview.text
    assert re.search("Here Kari 7 Per 31 .* In the file Kari 7 Per 30", preview.text)
    done = preview.submit("Import")
    assert "1 game was added. 1 game was updated. 1 game was removed" in done.text
    assert [game[3] for game in results(group)] == [[7, 30], [15, -2, 25], [20, 19]]

    again = keeper.get(re.search(r'href="([^"]+replaces=[^"]+)"', done.html)[1])
    preview = again.submit("Read the file", {"text": files.text(TOTALS).decode()})
    assert "in place of rettet.csv" in preview.text
    preview.submit("Import")
    assert results(group) == files.TOTALS_GAMES
