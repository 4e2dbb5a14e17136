import re
from dataclasses import replace
from itertools import accumulate, product
from random import Random
from statistics import median
from types import SimpleNamespace

import pytest

from scorekeeper.base.database import db
from scorekeeper.rules import places, preset
from scorekeeper.stats import history
from scorekeeper.stats.ratings import Ratings, rate
from tests.support import reference
from tests.support.commands import give
from tests.support.score_book import ScoreBook
from tests.support.visitors import Program


def wins(answer):
    return {name: player["wins"] for name, player in answer["players"].items() if player["wins"]}


def test_the_reference_game_gives_kari_a_win_and_the_highest_rating(group, stats):
    group.play(group.start())
    answer = stats()
    assert answer["games"] == 1
    assert [
        (p["name"], p["games"], p["wins"], p["average_total"], p["best_total"])
        for p in answer["players"].values()
    ] == [("Kari", 1, 1, 5, 5), ("Ola", 1, 0, 10, 10), ("Liv", 1, 0, 12, 12), ("Per", 1, 0, 19, 19)]
    assert answer["players"]["Kari"]["rating"] > 1000 > answer["players"]["Per"]["rating"]


def test_the_lowest_of_negative_totals_wins_and_a_shared_win_counts_for_each(book, stats):
    book.add(totals=[-9, -2, -9, -5])
    answer = stats()
    assert wins(answer) == {"Kari": 1, "Ola": 1}
    assert answer["players"]["Kari"]["rating"] == answer["players"]["Ola"]["rating"]


def test_unfinished_and_deleted_games_count_nowhere_until_finished_or_restored(
    group, keeper, stats
):
    game = group.play(group.start(), reference.ROUNDS[:4])
    assert stats() == {"games": 0, "players": {}}
    group.enter(game, 5, reference.ROUNDS[4])
    counted = stats()
    assert counted["games"] == 1
    give(group, game, "delete")
    assert stats()["games"] == 0
    keeper.post(f"{game['url']}/restore")
    assert stats() == counted


def test_totals_are_given_only_over_one_scoring_and_size(book, stats):
    book.add(totals=[5, 6, 7, 8])
    book.add(totals=[8, 6, 7, 8], rules=preset("femkamp-grand-first", opening_seven="any"))
    assert stats()["players"]["Kari"]["average_total"] == 6.5
    book.add(["Kari", "Per"], totals=[1, 2])
    book.add(totals=[0, 6, 7, 8], rules=preset("sjukamp"))
    book.add(totals=[0, 6, 7, 8], rules=replace(preset(), name="Hytta"))
    best = {
        query: (stats(query)["games"], stats(query)["players"]["Kari"]["best_total"])
        for query in ("", "players=4", "players=2", "rules=femkamp", "rules=femkamp&players=4")
    }
    assert list(best.values()) == [(5, None), (4, None), (1, 1), (2, None), (1, 5)]


def test_a_filter_that_means_nothing_is_refused(group):
    bad = ["rules=bridge", "rules=", "players=9", "players=%00", "players=٤", "from=jul", "to="]
    for query in [*bad, "to=2025-01-01&from=2025-01-02"]:
        response = group.call("GET", f"/api/groups/{group.id}/stats?{query}")
        assert (response.status_code, response.json["field"]) == (422, query.partition("=")[0])


def test_only_the_groups_own_keys_open_its_statistics(app, group):
    path = f"/api/groups/{group.id}/stats"
    keys = group.viewer_key, Program(app).keeper_key, "unknown"
    assert [group.call("GET", path, key=key).status_code for key in keys] == [200, 404, 401]


def test_a_rating_is_provisional_for_the_first_ten_games(book, group, viewer):
    page = f"{group.url}/ratings"
    for _ in range(10):
        book.add(["Kari", "Per"], totals=[1, 2])
    assert len(re.findall(r"\d provisional", viewer.get(page).text)) == 2
    book.add(["Kari", "Ola"], totals=[2, 1])
    assert re.search(r"1 Kari 11 \d+ 2 Ola 1 \d+ provisional", viewer.get(page).text)


def test_the_table_goes_by_wins_and_then_by_average_place(book, group, viewer):
    for totals in ([1, 2, 3, 4], [1, 2, 4, 3], [4, 2, 3, 1]):
        book.add(totals=totals)
    table = "Wins Games Avg. place 1 Kari 2 3 2.00 2 Liv 1 3 2.67 3 Per 0 3 2.00 4 Ola 0 3 3.33"
    assert table in viewer.get(f"{group.url}/standings").text


@pytest.mark.parametrize("players", range(2, 9))
def test_from_equal_ratings_a_better_place_always_earns_more(players):
    for ties in product((0, 1), repeat=players - 1):
        placed = places(list(accumulate(ties, initial=0)))
        [after] = rated([placed])
        assert places([-rating for rating in after]) == placed


def test_luck_alone_keeps_four_equal_players_close():
    random = Random(1)
    ends = [rated([random.sample(range(1, 5), 4) for _ in range(100)])[-1] for _ in range(15)]
    assert median(max(end) - min(end) for end in ends) < 130


def rated(games):
    results = [SimpleNamespace(players=range(len(placed)), places=placed) for placed in games]
    return rate(results, (), Ratings()).after


@pytest.mark.parametrize(
    ("won", "verdict"),
    [(1, "No more wins than luck"), (2, "this many wins 26% of the time"), (4, "More than luck")],
)
def test_a_players_page_says_whether_it_is_luck(book, group, viewer, won, verdict):
    for game in range(4):
        kari = book.add(totals=[1 if game < won else 9, 2, 3, 4])["players"][0]
    assert verdict in viewer.get(f"{group.url}/players/{kari['id']}").text


def test_halves_round_up(book, group, viewer):
    for total in (1, 12, 12, 13, 13, 13, 13, 13):
        kari = book.add(totals=[total, 2, 30, 40])["players"][0]
    text = viewer.get(f"{group.url}/players/{kari['id']}").text
    assert "won (expected: 25%) 13%" in text
    assert "11.3 on average" in text


def test_a_best_total_is_never_from_an_unchecked_game(group, viewer, stats):
    miscounted = group.play(group.start())
    group.enter(miscounted, 5, {"tricks": [13, 3, 2, 2]}, replaces=1, unchecked=True)
    page = f"{group.url}/players/{miscounted['players'][0]['id']}"
    assert "Best –, and −2.0 on average" in viewer.get(page).text
    group.play(group.start())
    assert "Best 5, and 1.5 on average" in viewer.get(page).text
    assert stats()["players"]["Kari"]["best_total"] == 5


def test_the_win_rate_stands_beside_chance_for_all_time_and_by_year(book, group, viewer):
    book.add(totals=[1, 2, 3, 4], day="2025-12-31")
    book.add(["Kari", "Per"], totals=[2, 1], day="2026-01-01")
    page = f"{group.url}/ratings"
    assert "Kari 2 50% expected: 38%" in viewer.get(f"{page}?order=rate").text
    assert "Kari 1 100% expected: 25%" in viewer.get(f"{page}?order=rate&year=2025").text
    assert "Ola" not in viewer.get(f"{page}?year=2026").text
    bad = ("year=2024", "year=%00", "order=age")
    assert [viewer.get(f"{page}?{query}").status for query in bad] == [404, 404, 422]


def test_equals_share_a_rank(book, group, viewer):
    book.add(totals=[1, 1, 3, 4])
    text = viewer.get(f"{group.url}/standings").text
    assert "Kari and Per share the lead" in text
    assert "1 Kari 1 1 1.00 1 Per 1 1 1.00 3 Ola 0 1 3.00 4 Liv" in text


def test_the_table_speaks_of_no_points_and_leads_to_all_the_rest(book, group, viewer):
    kari = book.add(totals=[1, 2, 3, 4], day="2025-06-01")["players"][0]
    page = viewer.get(f"{group.url}/standings?year=2025")
    assert ("Kari won" in page.text, "point" in page.text.lower()) == (True, False)
    for path in (f"players/{kari['id']}", "games", "trips", "cups", "duel", "titles?year=2025"):
        assert f'href="{group.url}/{path}"' in page.html
        assert viewer.get(f"{group.url}/{path}").status == 200


def test_from_and_to_are_both_included_and_a_vague_date_counts_only_if_all_within(book, stats):
    for day in ("2025-03-01", "2025-03-10", "2025-03-31", "2025-04-01"):
        book.add(totals=[1, 2, 3, 4], day=day)
    for precision, day in (
        ("month", "2025-03-01"),
        ("year", "2025-01-01"),
        ("unknown", "1900-01-01"),
    ):
        book.add(totals=[1, 2, 3, 4], day=day, date_precision=precision)
    for query, games in {
        "": 7,
        "from=2025-03-10&to=2025-03-10": 1,
        "from=2025-03-01&to=2025-03-30": 2,
        "from=2025-03-01&to=2025-03-31": 4,
        "from=2025-03-31": 2,
        "to=2025-12-31": 6,
        "from=2026-01-01&to=9999-12-31": 0,
    }.items():
        assert stats(query)["games"] == games, query


def test_what_another_process_writes_shows_at_once(app, group, book, stats):
    book.add(totals=[1, 2, 3, 4])
    assert stats()["games"] == 1
    with app.app_context(), db.engine.begin() as other:
        other.exec_driver_sql("UPDATE games SET deleted = true WHERE group_id = ?", (group.id,))
        other.exec_driver_sql("UPDATE groups SET history_version = history_version + 1")
    assert stats()["games"] == 0


def test_a_game_from_before_outcomes_were_stored_counts_the_same(app, group, stats):
    group.play(group.start())
    counted = stats()
    with app.app_context():
        forget = db.text("UPDATE games SET outcome = NULL WHERE group_id = :id")
        db.session.execute(forget, {"id": group.id})
        db.session.commit()
    app.extensions["histories"].clear()
    assert stats() == counted


def test_only_so_many_games_are_kept_in_memory(own_app, monkeypatch):
    app = own_app
    monkeypatch.setattr(history, "MAX_KEPT_GAMES", 2)
    groups = [Program(app) for _ in range(3)]
    for each in groups:
        ScoreBook(app, each.id).add(totals=[1, 2, 3, 4])
        assert each.call("GET", f"/api/groups/{each.id}/stats").json["games"] == 1
    assert list(app.extensions["histories"]) == [each.id for each in groups[1:]]


@pytest.mark.parametrize(
    ("page", "promise"),
    [
        ("games", "Each game will be listed here"),
        ("standings", "will show who wins the most"),
        ("records", "will be kept here"),
        ("players", "gets a page here"),
    ],
)
def test_an_empty_page_says_what_will_appear(group, viewer, page, promise):
    assert promise in viewer.get(f"{group.url}/{page}").text
