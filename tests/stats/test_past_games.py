import html
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.rules import preset
from tests.support import reference
from tests.support.commands import describe

TOTALS = [1, 2, 3, 4]


@pytest.fixture
def past(group, viewer):
    return lambda query="": viewer.get(f"{group.url}/games?{query}")


def listed(page):
    return re.findall(r'class="game-card" href="/games/(.+?)"', page.html)


def evenings(page):
    """How many games each has."""
    return [each.count('class="game-card"') for each in page.html.split('class="evening"')[1:]]


def at(server_time):
    return datetime.fromisoformat(server_time).astimezone(UTC).replace(tzinfo=None)


def test_an_evening_has_a_table_of_its_finished_games(book, group, past):
    book.add(totals=TOTALS)
    book.add(["Liv", "Åse", "Kari"], totals=[-9, 5, 5], rules=preset(queen_points=5))
    group.play(group.start(played_on="2026-12-24"), reference.ROUNDS[:1])
    table = "1 Kari 1 2 1.50 2 Liv 1 2 2.50 3 Per 0 1 2.00 3 Åse 0 1 2.00 5 Ola 0 1 3.00"
    assert f"2 games Player Wins Games Avg. place {table}" in past().text


def test_a_narrowed_list_shows_the_whole_evenings_table(book, past):
    for _ in range(3):
        book.add(totals=TOTALS)
    for _ in range(2):
        guest = book.add(["Åse", "Per"], totals=[1, 2])["players"][0]
    for query in (f"player={guest['id']}", "players=2"):
        page = past(query)
        assert evenings(page) == [2]
        assert "5 games Player Wins Games Avg. place 1 Kari 3 3" in page.text


def test_an_evening_that_runs_past_midnight_stays_together(book, past):
    for moment in ("24 22:00", "24 23:30", "25 00:20", "25 01:10", "25 19:00"):
        book.add(totals=TOTALS, day=f"2026-12-{moment[:2]}", created_at=at(f"2026-12-{moment}"))
    page = past()
    assert evenings(page) == [1, 4]
    assert "1 Kari 4 4 1.00" in page.text
    assert evenings(past("until=2026-12-24")) == [4]
    assert evenings(past("since=2026-12-25")) == [1]
    late = book.add(
        ["Åse", "Per"], totals=[1, 2], day="2026-12-25", created_at=at("2026-12-25 02:00")
    )
    assert "Thursday 24 December" in past(f"player={late['players'][0]['id']}").text
    assert evenings(past("since=0001-01-01&until=9999-12-31")) == [1, 5]


@pytest.mark.parametrize("known", [{}, {"date_precision": "month"}])
def test_a_game_that_is_typed_in_later_does_not_split_the_night(book, stats, known):
    for moment in ("01 23:30", "02 00:20"):
        book.add(totals=TOTALS, day=f"2026-07-{moment[:2]}", created_at=at(f"2026-07-{moment}"))
    book.add(totals=TOTALS, day="2026-07-01", created_at=at("2026-07-02 14:00"), **known)
    assert stats("from=2026-07-02&to=2026-07-02")["games"] == 0


def test_the_phones_clock_decides_the_evening_far_from_the_servers_time_zone(book, past):
    for moment in ("10 23:40", "11 00:20", "11 19:00"):
        clock = datetime.fromisoformat(f"2026-07-{moment}")
        on_the_server = clock - timedelta(hours=12)
        book.add(totals=TOTALS, day=str(clock.date()), clock=clock, created_at=on_the_server)
    assert evenings(past()) == [1, 2]


def test_games_that_are_sent_together_days_later_keep_their_own_evenings(book, past):
    for minute, day in enumerate(("2026-12-24", "2026-12-25", "2026-12-26")):
        book.add(totals=TOTALS, day=day, created_at=at(f"2026-12-28 01:0{minute}"))
    assert evenings(past()) == [1, 1, 1]


def test_pages_keep_the_filter_hold_whole_evenings_and_skip_nothing(book, past, viewer):
    days = ["2026-01-01"] * 43 + [f"2026-02-0{day}" for day in (1, 2, 3) for _ in range(5)]
    games = [book.add(totals=TOTALS, day=day)["id"] for day in days]
    book.add(["Kari", "Per"], totals=[1, 2], day="2025-01-01")
    pages = [past("players=4")]
    while older := re.search(r'href="([^"]+)">Older games', pages[-1].html):
        pages.append(viewer.get(html.unescape(older[1])))
    assert list(map(evenings, pages)) == [[5, 5, 5], [40], [3]]
    assert [game for page in pages for game in listed(page)] == games[::-1]


@pytest.mark.both_databases
def test_games_are_found_by_player_rules_size_and_dates(book, past):
    usual = book.add(totals=TOTALS, day="2026-01-01")
    dear = book.add(["Åse", "Per"], totals=[1, 2], day="2026-01-02", rules=preset(queen_points=5))
    house = book.add(totals=TOTALS, day="2026-01-03", rules=replace(preset(), name="Hytta"))
    book.add(totals=TOTALS, deleted=True)
    for query, expected in {
        "player=&rules=&players=&since=&until=": [house, dear, usual],
        f"player={dear['players'][0]['id']}": [dear],
        "rules=femkamp": [dear, usual],
        "rules=house:Hytta": [house],
        "players=4": [house, usual],
        "since=2026-01-02": [house, dear],
        "until=2026-01-02&players=4": [usual],
    }.items():
        assert listed(past(query)) == [game["id"] for game in expected], query
    assert "No games match" in past("rules=sjukamp").text


@pytest.mark.parametrize(
    "query",
    [
        "player=%00",
        "rules=bridge",
        "players=9",
        "since=jul",
        "since=2026-01-02&until=2026-01-01",
        "after=%00",
    ],
)
def test_a_filter_that_means_nothing_is_refused_and_not_ignored(book, past, query):
    book.add(totals=TOTALS)
    page = past(query)
    assert (page.status, listed(page)) == (422, [])


def test_a_games_place_and_note_are_shown_as_text(book, group, past):
    describe(group, book.add(totals=TOTALS), place=" Hytta ", note="Per <i>sølte</i>")
    assert "24 December 2026 Hytta" in past().text
    assert "Per &lt;i&gt;sølte&lt;/i&gt;" in past().html
