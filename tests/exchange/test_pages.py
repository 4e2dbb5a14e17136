"""Importing a file, as a browser without JavaScript does it."""

import io
import re

import pytest
from sqlalchemy import select

from scorekeeper.app import create_app
from scorekeeper.base.database import db
from scorekeeper.exchange.importing import uploads
from scorekeeper.exchange.tables import UploadPart
from scorekeeper.web import background
from tests.support import files, house_rules
from tests.support.files import ROUNDS, ROUNDS_GAMES, TOTALS, changed, results, take_in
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


@pytest.mark.both_databases
def test_the_preview_shows_games_new_players_and_warnings_before_anything_is_stored(keeper, group):
    group.start(["kari", "Per"])
    preview = upload(keeper, group, changed(ROUNDS, (3, "Sum", "18")))
    assert "2 new games Worth a look Row 3 Per has a total of 18" in preview.text
    assert [name for name in preview.form("Import")[1] if name.startswith("name-")] == [
        "name-Ola",
        "name-Liv",
        "name-Søren",
        "name-Åsa",
    ]
    assert "27 December 2025 5-kamp Søren −2 Åsa 25 kari 15" in preview.text
    assert len(group.games()) == 1

    assert "2 games were added" in preview.submit("Import").text
    assert "2 games were added" in preview.submit("Import").text
    assert len(group.games()) == 3
    assert "No new games 2 games are here already" in upload(keeper, group, ROUNDS).text


def test_an_import_is_undone_after_a_page_that_says_what_is_lost(keeper, group):
    index = upload(keeper, group, ROUNDS, "<b>jul.csv").submit("Import")
    assert "<b>jul.csv 2 games from the file" in index.text
    group.enter(group.games()[1], 1, {"tricks": [13, 0, 0, 0]}, replaces=1)
    question = keeper.get(undo_link(index))
    assert "1 of the games has been changed here since" in question.text
    assert "2 games were removed" in question.submit("Remove the games").text
    assert group.games() == []
    assert "Nothing from that import is here" in question.submit("Remove the games").text


def test_the_page_asks_what_the_file_leaves_open(keeper, group):
    question = upload(keeper, group, [TOTALS[0], ["03/04/2025", "7", "31"]])
    assert (question.status, "How are the dates written?" in question.text) == (422, True)
    preview = question.submit("Read it again", {"date_order": "month_first"})
    saved = house_rules.save(group, house_rules.DAVOSERJAZZ)
    preview = preview.submit("Read it again", {"rules": saved["id"]})
    assert "4 March 2025 Davoserjazz" in preview.text
    preview.submit("Import")
    [game] = group.games()
    assert (game["played_on"], game["rules"]["name"]) == ("2025-03-04", "Davoserjazz")


def test_a_fault_is_told_in_the_pages_language(app, group):
    keeper = Visitor(app, group.keeper_key, "nb")
    file = (io.BytesIO(files.text(changed(ROUNDS, (4, "Pass", "fem")))), "bok.csv")
    page = keeper.get(f"{group.url}/exchange").submit("Les fila", {"file": file})
    assert "Rad 4: «fem» under «Pass» er ikke et helt tall. Ingenting ble lagret." in page.text
    assert "Velg én fil" in keeper.get(f"{group.url}/exchange").submit("Les fila").text


@pytest.mark.both_databases
def test_another_server_process_can_confirm_a_large_file(app, keeper, group, monkeypatch):
    monkeypatch.setattr(uploads, "_PART_BYTES", 100_000)
    preview = upload(keeper, group, [*ROUNDS[:5], *[[" " * 1000]] * 300, *ROUNDS[5:]])
    other = create_app(app.config)
    keeper.client.application = other
    preview.submit("Import")
    with other.app_context():
        db.engine.dispose()
    assert results(group) == ROUNDS_GAMES


def test_a_long_import_shows_its_progress_and_then_its_result(keeper, group, monkeypatch):
    monkeypatch.setattr(background, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(background, "_SECONDS_PER_STEP", 0.002)
    rows = [TOTALS[0], *(["1.1.2020", str(number), "40"] for number in range(200))]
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


def test_a_waiting_file_and_an_import_belong_to_their_group(app, keeper, group):
    take_in(group, TOTALS)
    paths = (
        upload(keeper, group, ROUNDS).form("Import")[0],
        undo_link(keeper.get(f"{group.url}/exchange")),
    )
    other = Program(app)
    outsider = Visitor(app, other.keeper_key)
    waiting, undo = (path.replace(group.id, other.id) for path in paths)
    assert outsider.post(waiting).status == 404
    assert "Nothing from that import" in outsider.post(undo).text
    assert len(group.games()) == 3


@pytest.mark.parametrize("rows", [ROUNDS, TOTALS, files.without(ROUNDS, "Kabal")])
def test_an_imported_game_has_its_pages_and_a_rematch(keeper, group, rows):
    take_in(group, rows)
    game = group.games()[-1]
    for path in (game["url"], f"{game['url']}/log", group.url, f"{group.url}/board"):
        assert keeper.get(path).status == 200
    assert "Kari wins!" in keeper.get(game["url"]).text
    assert keeper.post(f"{game['url']}/rematch").path == group.games()[0]["url"] != game["url"]


def test_pasted_text_is_read_as_a_file_is_and_is_given_a_date(keeper, group):
    index = keeper.get(f"{group.url}/exchange")
    preview = index.submit("Read the file", {"text": "Kari: 7\r\nPer: 31"})
    assert "Date unknown 5-kamp Kari 7 Per 31" in preview.text
    assert "Write the date as" in preview.submit("Read it again", {"date": "i fjor"}).text
    preview.submit("Read it again", {"date": "juli 2021"}).submit("Import")
    assert [(game["played_on"], game["date_precision"]) for game in group.games()] == [
        ("2021-07-01", "month")
    ]
    assert "No new games" in index.submit("Read the file", {"text": "Kari 7\nPer 31"}).text


def test_the_person_says_what_a_row_a_column_and_a_name_is(keeper, group):
    group.start(["Karianne", "Per"])
    rows = [
        ["Dato", "Kari", "Per", "Kaker"],
        ["1.1.2020", "7", "31", "2"],
        ["2.1.2020", "3,5", "1", "2"],
    ]
    fault = upload(keeper, group, rows)
    assert (fault.status, "“3,5” under “Kari”" in fault.text) == (422, True)
    preview = fault.submit("Read it again", {"row-0-3": "ignored"})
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
        *(["1.1.2020", str(number % 20), "40"] for number in range(210)),
        ["2.1.2020", "1", "2"],
    ]
    preview = upload(keeper, group, rows).submit("Read it again", {"row-0-2": "ignored"})
    later = preview.submit("Read it again", {"rows_from": "120", "games_from": "200"})
    first, rest = (re.findall(r"(\d) January 2020 5-kamp", each.text) for each in (preview, later))
    assert first + rest == ["2"] + ["1"] * 209
    assert ("row-0-152" in later.html, "row-0-152" in preview.html) == (True, False)
    assert "210 games were added" in later.submit("Import").text


@pytest.mark.parametrize(("answer", "totals"), [("true", [[7, 30]]), ("false", [[7, 31], [7, 30]])])
def test_a_corrected_game_is_offered_as_an_update(keeper, group, answer, totals):
    take_in(group, TOTALS[:2])
    preview = upload(keeper, group, changed(TOTALS[:2], (2, "Per", "30")))
    assert re.search("Here Kari 7 Per 31 .* In the file Kari 7 Per 30", preview.text)
    for _tap in range(2):
        done = preview.submit("Import", {f"update-{group.games()[-1]['id']}": answer})
        assert f"1 game was {'updated' if answer == 'true' else 'added'}" in done.text
    assert [game[3] for game in results(group)] == totals


@pytest.mark.parametrize("content", [b"\0\0\0\x18ftypmp42" + bytes(9000), b'{"plays": []}'])
def test_a_file_that_cannot_be_read_is_not_kept(app, keeper, group, content):
    file = (io.BytesIO(content), "jul.mp4")
    assert keeper.get(f"{group.url}/exchange").submit("Read the file", {"file": file}).status == 422
    with app.app_context():
        assert not db.session.scalars(select(UploadPart).filter_by(group_id=group.id)).all()
