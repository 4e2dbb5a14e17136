from io import BytesIO
from unittest.mock import Mock

import pytest

from scorekeeper.base.database import commit_so_far
from scorekeeper.base.signals import game_changed
from scorekeeper.players import actions
from scorekeeper.players.actions import merge_players
from scorekeeper.stats import history
from tests.support import reference
from tests.support.commands import give, reseat
from tests.support.visitors import Program


@pytest.fixture
def page_of(group):
    return lambda game, seat=0: f"{group.url}/players/{game['players'][seat]['id']}"


@pytest.fixture
def notified():
    games = []

    def note(game):
        games.append((game.id, game.names))

    with game_changed.connected_to(note):
        yield games


def names_in(game):
    return [player["name"] for player in game["players"]]


def merge(keeper, page, into):
    return keeper.get(f"{page}/merge?into={into['id']}").submit("Merge")


def test_a_players_page_shows_form_rivals_and_rounds(book, viewer, page_of):
    book.add(counts=reference.ROUNDS)
    book.add(totals=[3, 3, 9, 9])
    text = viewer.get(page_of(book.add(["Kari", "Ola"], totals=[2, 1]))).text
    for said in (
        "in 3 games 2 wins",
        "1 of 4 24 December 2026 1 of 4 24 December 2026 2 of 2",
        "Games without a win now 1 Most wins in a row 2",
        "Ahead Level Behind Ola 2 0 1 Liv 2 0 0 Per 1 1 0",
        "Clubs Takes 1.7 fewer clubs than the others (1 deal) −1.7",
        "Queens As many queens as the others",
        "Grand Takes 3.7 more tricks than the others (1 deal) −3.7",
        "5-kamp · 4 players Best 3, and 4.0 on average in 2 games",
    ):
        assert said in text


def test_the_ratings_chart_rises_with_a_win_and_has_its_numbers(book, viewer, page_of, stats):
    page = viewer.get(page_of(book.add(totals=[1, 2, 3, 4])))
    assert '<polyline points="40,140 334,10 "/>' in page.html
    assert f"Date Rating 24 December 2026 {stats()['players']['Kari']['rating']}" in page.text


def test_a_new_name_and_colour_show_everywhere_at_once(group, keeper, page_of, stats, notified):
    group.play(group.start())
    assert "Kari" in stats()["players"]
    game = group.start()
    keeper.get(f"{page_of(game)}/edit").submit("Save", {"name": " <b>Mor ", "colour": "7"})
    assert stats()["players"]["<b>Mor"]["wins"] == 1
    assert notified[-1] == (game["id"], ["<b>Mor", "Per", "Ola", "Liv"])
    now = group.fetch(game)
    assert (now["players"][0]["colour"], now["version"]) == (7, game["version"] + 1)
    for path in ("games", "standings", "records", "players"):
        assert "&lt;b&gt;Mor" in keeper.get(f"{group.url}/{path}").html


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "per"}, "There is already a player called Per"),
        ({"name": " "}, "A name is missing"),
        ({"name": "a\0"}, "cannot be shown"),
        ({"colour": "10"}, "Choose one from the list"),
    ],
)
def test_a_bad_change_is_refused_with_its_reason(group, keeper, page_of, fields, reason):
    game = group.start()
    page = keeper.get(f"{page_of(game)}/edit").submit("Save", fields)
    assert (page.status, reason in page.text) == (422, True)
    assert group.fetch(game) == game


@pytest.mark.parametrize(
    ("first_typed", "once_undone"),
    [(["Per", "Kari"], ["Per", "Kari"]), (["Krai", "Kari", "Per"], ["Kari", "Krai", "Per"])],
)
@pytest.mark.both_databases
def test_a_name_that_sits_in_no_game_can_be_taken_and_nobody_is_seated_twice(
    app, group, keeper, page_of, first_typed, once_undone
):
    game = group.start(first_typed)
    reseat(group, game, ["Krai", "Per"])
    keeper.get(f"{page_of(group.fetch(game))}/edit").submit("Save", {"name": "Kari"})
    assert names_in(group.fetch(game)) == ["Kari", "Per"]
    keeper.get(f"{game['url']}/log").submit("Undo: Seats or rules changed")
    assert names_in(group.fetch(game)) == once_undone


def test_a_name_in_a_deleted_game_can_be_taken_and_that_game_keeps_its_own_people(
    group, keeper, page_of
):
    mistake, game = group.start(["Kari", "Krai"]), group.start(["Krai", "Per"])
    give(group, mistake, "delete")
    keeper.get(f"{page_of(game)}/edit").submit("Save", {"name": "Kari"})
    assert names_in(group.fetch(game)) == ["Kari", "Per"]
    keeper.post(f"{mistake['url']}/restore")
    assert names_in(group.fetch(mistake)) == ["Kari (2)", "Kari"]


def test_an_export_after_a_merge_gives_the_same_statistics_elsewhere(
    app, book, group, keeper, page_of, stats
):
    as_mor = book.add(["Mor", "Per"], totals=[1, 2])
    game = group.start(["Mor", "Kari", "Per", "Ola", "Liv"])
    reseat(group, game, reference.NAMES)
    game = group.fetch(game)
    for number, counts in enumerate(reference.ROUNDS, 1):
        group.enter(game, number, counts, replaces=game["layout"])
    merge(keeper, page_of(as_mor), game["players"][0])
    assert "Mor" not in keeper.get(f"{group.url}/players").text.split()

    export, other = group.call("GET", f"/api/groups/{group.id}/export.json").data, Program(app)
    path = f"/api/groups/{other.id}"
    assert other.call("GET", f"{path}/stats").json["games"] == 0
    other.call("POST", f"{path}/import", data={"file": (BytesIO(export), "games.json")})
    assert [each | {"id": ""} for each in other.call("GET", f"{path}/stats").json["players"]] == [
        each | {"id": ""} for each in stats()["players"].values()
    ]


def test_a_retired_player_is_not_suggested_but_keeps_the_history(
    book, group, keeper, page_of, stats
):
    old = book.add(["Bestefar", "Kari"], totals=[1, 2], day="2020-01-01")
    book.add(totals=[1, 2, 3, 4])
    new_game = f"{group.url}/new"
    assert "Bestefar" in keeper.get(new_game).html
    keeper.get(f"{page_of(old)}/edit").submit("Save", {"retired": "y"})
    assert "Bestefar" not in keeper.get(new_game).text
    assert "No longer suggested Bestefar" in keeper.get(f"{group.url}/players").text
    assert stats()["players"]["Bestefar"]["wins"] == 1


@pytest.mark.both_databases
def test_a_merge_keeps_both_histories(book, group, keeper, page_of, stats, notified):
    kari = book.add(totals=[1, 2, 3, 4])["players"][0]
    as_mor = book.add(["Mor", "Per"], totals=[1, 2])
    in_play = group.start(["Per", "Mor"])
    assert stats()["players"]["Kari"]["wins"] == 1

    assert "Mor and Kari are now one" in merge(keeper, page_of(as_mor), kari).text
    assert {name: player["wins"] for name, player in stats()["players"].items()} == {
        "Kari": 2,
        "Per": 0,
        "Ola": 0,
        "Liv": 0,
    }
    assert notified[-1] == (in_play["id"], ["Per", "Kari"])
    assert keeper.get(page_of(as_mor)).text.startswith("Kari")


def test_a_long_merge_that_is_cut_short_leaves_whole_games_and_can_be_finished(
    app, book, group, stats, monkeypatch
):
    def wins():
        return [stats()["players"].get(name, {}).get("wins") for name in ("Kari", "Mor")]

    def die_after_the_first_step():
        monkeypatch.setattr(actions, "_move_games", Mock(side_effect=SystemExit))
        commit_so_far()

    kari = book.add(totals=[1, 2, 3, 4])["players"][0]
    for _ in range(5):
        mor = book.add(["Mor", "Per"], totals=[1, 2])["players"][0]
    monkeypatch.setattr(actions, "GAMES_AT_A_TIME", 2)
    monkeypatch.setattr(actions, "commit_so_far", die_after_the_first_step)
    with app.app_context(), pytest.raises(SystemExit):
        merge_players(group.id, mor["id"], kari["id"])
    assert wins() == [3, 3]
    monkeypatch.undo()
    monkeypatch.setattr(actions, "GAMES_AT_A_TIME", 2)
    with app.app_context():
        merge_players(group.id, mor["id"], kari["id"])
    assert wins() == [6, None]


def test_a_merge_while_the_history_is_being_read_is_not_half_seen(book, group, stats, monkeypatch):
    kari = book.add(totals=[1, 2, 3, 4])["players"][0]
    mor = book.add(["Mor", "Per"], totals=[1, 2])["players"][0]

    def merge_first(group_id):
        monkeypatch.undo()
        merge_players(group_id, mor["id"], kari["id"])
        return history.players_by_id(group_id)

    monkeypatch.setattr(history, "players_by_id", merge_first)
    assert stats()["players"]["Kari"]["wins"] == 2


def test_a_change_of_seats_can_be_undone_after_a_merge(app, group, keeper, page_of):
    kari = group.start()["players"][0]
    game = group.start(["Mor", "Per"])
    reseat(group, game, ["Per", "Mor"])
    merge(keeper, page_of(game), kari)
    keeper.get(f"{game['url']}/log").submit("Undo: Seats or rules changed")
    assert names_in(group.fetch(game)) == ["Kari", "Per"]


@pytest.mark.parametrize("deleted", [False, True])
def test_two_who_sat_in_the_same_game_cannot_be_merged(book, group, keeper, page_of, deleted):
    game = book.add(totals=[1, 2, 3, 4], deleted=deleted)
    book.add(["Per", "Ola"], totals=[1, 2])
    into, path = game["players"][1]["id"], f"{page_of(game)}/merge"
    for page in (keeper.get(f"{path}?into={into}"), keeper.post(path, {"into": into})):
        assert page.status == 409
        assert "Kari and Per sat in the same game, so they cannot be one person 24 Dec" in page.text
        assert game["url"] in page.html
    assert keeper.get(page_of(game)).status == 200


def test_only_the_groups_keeper_changes_its_players(app, group, keeper, viewer, page_of):
    game, foreign = group.start(), Program(app).start()
    own = page_of(game)
    assert "Change or merge" not in viewer.get(own).text
    for action in ("edit", "merge"):
        assert viewer.get(f"{own}/{action}").status == viewer.post(f"{own}/{action}").status == 403
        assert keeper.post(f"{page_of(foreign)}/{action}").status == 404
    assert keeper.get(page_of(foreign)).status == keeper.get(f"{own}%00").status == 404
    for into in ({}, {"into": foreign["players"][0]["id"]}, {"into": game["players"][0]["id"]}):
        assert keeper.post(f"{own}/merge", into).status == 422
