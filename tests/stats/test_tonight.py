import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from scorekeeper.base.database import now
from scorekeeper.rules import preset
from scorekeeper.stats import stretches, tonight
from tests.support.cups import Cup, names_in, settle


def play(group, names):
    """They finish in that order."""
    game = group.start(names.split())
    settle(group, game, [7, 3, 2, 1])
    return game


def test_from_the_second_game_the_result_shows_everyone_who_has_played(group, viewer):
    first = play(group, "Kari Per Ola Liv")
    assert viewer.get(f"{first['url']}/story").html == ""
    story = viewer.get(f"{play(group, 'Åse Per Ola Liv')['url']}/story")
    table = "1 Kari 1 1 1.00 1 Åse 1 1 1.00 3 Per 0 2 2.00 4 Ola 0 2 3.00 5 Liv 0 2 4.00"
    assert f"Tonight, after 2 games Player Wins Games Avg. place {table}" in story.text
    assert "Next game: Kari in, Liv out." in story.text
    page = viewer.get(re.search(r'href="(.+?)"', story.html)[1])
    assert (table in page.text, page.forms("Start that game")) == (True, [])


def test_the_fragments_hold_no_script_form_or_stylesheet(group, keeper):
    play(group, "Kari Per Ola Liv")
    for url in (f"{play(group, 'Åse Per Ola Liv')['url']}/story", f"{group.url}/tonight"):
        html = keeper.get(url).html
        assert "Tonight, after 2 games" in html
        assert not re.search("<script|<form|<link|csrf", html)


def test_the_first_place_shows_the_trip_or_else_tonight_or_else_all_time(group, viewer):
    def shown():
        return viewer.get(f"{group.url}/tonight").text

    assert shown() == ""
    day = play(group, "Kari Per Ola Liv")["played_on"]
    assert shown().startswith("Kari leads All time, after 1 game 1 Kari 1 win 2 Per 0 wins")
    play(group, "Kari Per Ola Liv")
    assert shown().startswith("Kari leads Tonight, after 2 games")
    group.call("POST", f"/api/groups/{group.id}/trips", {"name": "Fjellet", "from": day, "to": day})
    assert shown().startswith("Kari leads Fjellet, after 2 games")


def test_tonight_stays_when_an_older_game_is_entered(group, viewer):
    for _ in range(2):
        play(group, "Kari Per Ola Liv")
    for days_ago in (400, 2, 1):
        old = group.start(played_on=str(date.today() - timedelta(days=days_ago)))
        settle(group, old, [1, 7, 3, 2])
        assert "Kari leads Tonight, after 2 games" in viewer.get(f"{group.url}/tonight").text
    settle(group, group.start(played_on=old["played_on"]), [1, 7, 3, 2])
    assert viewer.get(f"{group.url}/games").text.count("Tonight") == 1


def test_old_games_that_are_typed_in_today_are_not_tonight(group, viewer):
    for _ in range(2):
        game = group.start(played_on=str(date.today() - timedelta(days=2)))
        settle(group, game, [7, 3, 2, 1])
    for url in (f"{game['url']}/story", f"{group.url}/tonight"):
        text = viewer.get(url).text
        assert ("2 games" in text, "Tonight" in text) == (True, False)


def test_games_that_are_won_in_opposite_directions_share_a_table_of_places(book, group, viewer):
    book.add(totals=[5, 6, 7, 8])
    book.add(totals=[-400, 300, 100, 0], rules=replace(preset(), name="Trex", wins="highest"))
    table = "1 Per 1 2 1.50 2 Kari 1 2 2.50 3 Ola 0 2 2.50 4 Liv 0 2 3.50"
    assert table in viewer.get(f"{group.url}/evenings/2026-12-24").text
    bad = ("2026-12-25", "jul", "9999-12-31")
    assert [viewer.get(f"{group.url}/evenings/{day}").status for day in bad] == [404] * 3


def test_five_people_take_turns_to_rest(group, keeper):
    play(group, "Kari Per Ola Liv")
    game, rested = play(group, "Åse Per Ola Liv"), {"Åse", "Kari"}
    for _ in range(3):
        link = re.search(r'href="([^"]+)#next"', keeper.get(f"{game['url']}/story").html)[1]
        page = keeper.get(link)
        seats = re.findall(r'name="players" value="(.+?)"', page.html)
        started = {page.submit("Start that game", {"players": seats}).path for _ in range(2)}
        assert started == {f"/games/{game['rematch_id']}"}
        assert "Next game" not in keeper.get(link).text
        game = group.fetch({"id": game["rematch_id"]})
        settle(group, game, [7, 3, 2, 1])
        rested |= {"Kari", "Per", "Ola", "Liv", "Åse"} - set(names_in(game))
    assert len(rested) == 5


def test_the_next_games_deal_moves_one_chair_on_also_after_someone_has_left(group, keeper):
    play(group, "Åse Per Ola Liv")
    game = group.start(["Far", "Kari", "Per", "Ola", "Liv"], first_dealer=1)
    group.enter(game, 1, {"tricks": [2, 2, 2, 2, 2]})
    group.call("DELETE", f"/api/games/{game['id']}/players/{game['players'][0]['id']}")
    settle(group, game, [None, 7, 3, 2, 1])
    page = keeper.get(f"{group.url}/evenings/{game['played_on']}")
    seats = re.findall(r'name="players" value="(.+?)"', page.html)
    started = page.submit("Start that game", {"players": seats}).path
    following = group.fetch({"id": started.rpartition("/")[2]})
    assert names_in(following)[following["rounds"][0]["dealer"]] == "Per"


def test_nobody_is_called_in_from_another_table_or_after_going_home(group, viewer):
    first = group.start(["Kari", "Per", "Ola", "Liv", "Åse"])
    group.call("DELETE", f"/api/games/{first['id']}/players/{first['players'][4]['id']}")
    settle(group, first, [7, 3, 2, 1, None])
    group.start(["Liv", "Mor"])
    text = viewer.get(f"{play(group, 'Kari Per Ola Far')['url']}/story").text
    assert ("Tonight" in text, "Next game" in text) == (True, False)


def test_an_earlier_evening_keeps_its_table_but_is_not_tonight(book, group, viewer):
    then = now() - timedelta(hours=20)
    for _ in range(2):
        game = book.add(totals=[1, 2, 3, 4], day=str(then.date()), played_at=then)
    assert "Tonight" not in viewer.get(f"{group.url}/tonight").text
    assert f"{then.year}, 2 games" in viewer.get(f"{game['url']}/story").text


def test_a_suggestion_that_is_taken_on_a_later_day_gets_that_days_date(book, group, keeper):
    then = now() - timedelta(days=3)
    last = book.add(totals=[1, 2, 3, 4], day=str(then.date()), created_at=then, played_at=then)
    seats = [player["id"] for player in last["players"]]
    started = keeper.post(f"{last['url']}/changeover", {"players": seats}).path
    assert group.fetch({"id": started.rpartition("/")[2]})["played_on"] == str(date.today())


def test_the_year_is_not_won_while_new_years_eve_goes_on(book, group, viewer, monkeypatch):
    class NewYearsDay(date):
        @classmethod
        def today(cls):
            return date(2026, 1, 1)

    for module in (stretches, tonight):
        monkeypatch.setattr(module, "date", NewYearsDay)
    for clock in (datetime(2025, 12, 31, 23, 30), datetime(2026, 1, 1, 0, 30)):
        book.add(totals=[1, 2, 3, 4], day=str(clock.date()), clock=clock)
    year = f"{group.url}/standings?year=2025"
    assert "Kari leads 2025, after 2 games" in viewer.get(year).text
    monkeypatch.setattr(tonight, "now", lambda: now() + timedelta(hours=9))
    assert "Kari won 2025, 2 games" in viewer.get(year).text


def test_in_a_cup_the_first_place_shows_its_best_three(group, viewer):
    cup = Cup(group, ["Kari", "Liv", "Ola", "Per"])
    [game] = cup.play_draw()
    table = viewer.get(f"{group.url}/tonight").text.partition("To the cup")[0]
    assert re.findall(r"\d (Kari|Liv|Ola|Per) ", table) == ["Kari", "Liv", "Ola"]
    assert "4 Per" in viewer.get(f"{game['url']}/story").text
