import html
import re
from datetime import date, timedelta
from uuid import uuid4

import pytest

from scorekeeper.stats.holidays import easter_sunday
from scorekeeper.stats.trips import actions
from tests.support.visitors import Program

KARI_WINS, PER_WINS = [1, 2, 3, 4], [2, 1, 3, 4]
EASTER = {"name": "Påsken 2025", "from": "2025-04-16", "to": "2025-04-20"}


def post_trip(group, **changes):
    return group.call("POST", f"/api/groups/{group.id}/trips", EASTER | changes)


def link(page, words):
    found = re.findall(r'(?s)<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.html)
    return html.unescape(next(href for href, label in found if words in label))


def days_ago(days):
    return str(date.today() - timedelta(days=days))


@pytest.mark.both_databases
def test_a_trip_holds_every_finished_game_on_its_days_and_follows_changes(book, group, viewer):
    for day in ("2025-04-15", "2025-04-16", "2025-04-21"):
        book.add(totals=KARI_WINS, day=day)
    book.add(totals=PER_WINS, day="2025-04-20")
    group.start(played_on="2025-04-17")
    made = post_trip(group)
    trip = made.json
    assert (made.status_code, trip) == (201, EASTER | {"id": trip["id"], "url": trip["url"]})

    def standings():
        answer = group.call("GET", made.location, key=group.viewer_key).json
        return [(at["place"], at["name"], at["games"], at["wins"]) for at in answer["standings"]]

    assert standings() == [(1, "Kari", 2, 1), (1, "Per", 2, 1), (3, "Ola", 2, 0), (4, "Liv", 2, 0)]
    book.add(totals=PER_WINS, day="2025-04-18")
    assert standings()[:2] == [(1, "Per", 3, 2), (2, "Kari", 3, 1)]
    assert "Per won Påsken 2025, 3 games" in viewer.get(trip["url"]).text


def test_a_second_try_finds_the_first_trip(app, group):
    chosen = str(uuid4())
    tries = [post_trip(group, id=chosen), post_trip(group, id=chosen), post_trip(group)]
    assert [(each.status_code, each.json["id"]) for each in tries] == [
        (201, chosen),
        (200, chosen),
        (200, chosen),
    ]
    assert len(group.call("GET", f"/api/groups/{group.id}/trips").json["trips"]) == 1
    assert post_trip(Program(app), id=chosen).status_code == 409


def test_a_trip_that_cannot_be_is_refused_by_its_field(group, monkeypatch):
    for field, value in [
        ("name", " "),
        ("name", "x" * 41),
        ("from", "påske"),
        ("from", "0001-01-01"),
        ("to", "2025-04-15"),
        ("to", None),
    ]:
        refused = post_trip(group, **{field: value})
        assert (refused.status_code, refused.json["field"]) == (422, field)
    monkeypatch.setattr(actions, "MAX_TRIPS", 1)
    assert [post_trip(group, name=name).status_code for name in "AB"] == [201, 422]


def test_days_in_a_row_are_offered_with_the_holidays_name(book, group, keeper, viewer):
    easter, christmas = ["2025-04-16", "2025-04-19"], ["2023-12-30", "2024-01-01", "2024-01-02"]
    for day in [*easter, *christmas, "2025-06-06", "2025-06-07", "2025-06-09", "2025-09-01"]:
        book.add(totals=KARI_WINS, day=day)
    page = keeper.get(f"{group.url}/trips")
    assert (
        "Give them names 6–7 June 2025 2 games "
        "Call these days Easter 2025? 16–19 April 2025 · 2 games "
        "Call these days Christmas 2023? 30 December 2023 – 2 January 2024 · 3 games Name a trip"
    ) in page.text
    assert "Call these days" not in viewer.get(f"{group.url}/trips").text
    named = keeper.get(link(page, "Easter 2025")).submit("Save")
    assert "Kari won Easter 2025, 2 games" in named.text
    assert "Call these days Easter" not in keeper.get(f"{group.url}/trips").text


def test_the_first_place_offers_to_name_recent_days_and_then_to_add_more(book, group, keeper):
    def first_place():
        return keeper.get(f"{group.url}/tonight")

    for days in (21, 20):
        book.add(totals=KARI_WINS, day=days_ago(days))
    assert "/trips/" not in first_place().html
    for days in (3, 2):
        book.add(totals=KARI_WINS, day=days_ago(days))
    form = keeper.get(link(first_place(), " games</small>"))
    form.submit("Save", {"name": "Fjellet", "first_day": days_ago(3), "last_day": days_ago(2)})
    assert "/trips/" not in first_place().html
    book.add(totals=PER_WINS, day=days_ago(1))
    longer = keeper.get(link(first_place(), "part of Fjellet?")).submit("Save")
    assert re.search("Fjellet, (after )?3 games", longer.text)


def test_trips_with_one_name_make_a_roll_of_winners(book, group, viewer):
    for name, year, totals in [
        ("Påsken 2023", 2023, KARI_WINS),
        ("påsken '24", 2024, PER_WINS),
        ("Påsken", 2025, KARI_WINS),
        ("Sverige 2022", 2022, PER_WINS),
    ]:
        book.add(totals=totals, day=(day := f"{year}-04-01"))
        post_trip(group, name=name, to=day, **{"from": day})
    page = viewer.get(f"{group.url}/trips")
    roll = (
        "Påsken 1 April 2025 Kari won påsken '24 1 April 2024 Per won "
        "Påsken 2023 1 April 2023 Kari won"
    )
    assert f"Påsken {roll} Other trips Sverige 2022" in page.text
    assert f"Påsken through the years {roll}" in viewer.get(link(page, "Påsken 2023")).text


def test_a_wrong_form_is_handed_back_and_removing_a_trip_keeps_its_games(
    book, group, keeper, stats
):
    book.add(totals=KARI_WINS, day="2025-04-17")
    url = post_trip(group).json["url"]
    form = keeper.get(f"{url}/edit")
    for wrong in ({"last_day": "2025-01-01"}, {"first_day": ""}, {"first_day": "x"}, {"name": ""}):
        refused = form.submit("Save", wrong)
        assert (refused.status, wrong.items() <= refused.form("Save")[1].items()) == (422, True)
    asked = keeper.get(link(form, "Remove the trip"))
    assert "The name Påsken 2025 and any read-only link to it will go" in asked.text
    assert [asked.submit("Remove the trip").path for _ in range(2)] == [f"{group.url}/trips"] * 2
    assert (keeper.get(url).status, stats()["games"]) == (404, 1)


def test_easter_falls_on_the_known_days():
    # With the earliest and the latest there can be, and the years of the two exceptions.
    known = ["1818-03-22", "1943-04-25", "1954-04-18", "1981-04-19", "2000-04-23", "2008-03-23"]
    known += ["2024-03-31", "2025-04-20", "2026-04-05", "2027-03-28", "2038-04-25"]
    assert [str(easter_sunday(int(day[:4]))) for day in known] == known
