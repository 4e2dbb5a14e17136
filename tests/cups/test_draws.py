"""Who is drawn, on which day, and changing the tables by hand."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

from tests.support import reference
from tests.support.commands import give, player_ids, take_over
from tests.support.cups import TWELVE, Cup, names_in
from tests.support.house_rules import round_of, save

FOUR = reference.NAMES


def last_draw(group, cup):
    return [group.fetch({"id": each}) for each in cup.fetch()["draws"][-1]]


def tables_of(group, cup):
    return [names_in(game) for game in last_draw(group, cup)]


def first_dealer(game):
    return names_in(game)[game["rounds"][0]["dealer"]]


def ticked(page):
    """Each name's id."""
    found = re.findall(r'value="([\w-]+)" checked><span class="player"><bdi>(.+?)<', page.html)
    return {name: player_id for player_id, name in found}


def test_with_eleven_the_table_of_three_and_the_first_deal_go_round(group):
    cup, at_three, dealt = Cup(group, TWELVE[:11]), Counter(), Counter()
    for _ in range(4):
        games = cup.draw()
        at_three.update(names_in(games[-1]))
        for game in games:
            assert dealt[first_dealer(game)] == min(dealt[name] for name in names_in(game))
        dealt.update(map(first_dealer, games))
    assert sorted(at_three.values()) == [1] * 10 + [2]


def test_a_program_names_those_present_or_gets_everyone(group):
    cup = Cup(group, TWELVE[:8], rules={"preset": "femkamp", "dealer_sits_out": True})
    cup.draw()
    games = cup.draw(players=[*TWELVE[2:8], "Åse"])
    assert [len(game["players"]) for game in games] == [4, 3]
    assert {name for game in games for name in names_in(game)} == {*TWELVE[2:8], "Åse"}
    assert sorted(len(game["players"]) for game in cup.draw()) == [4, 5]


@pytest.mark.parametrize("asked_by", ["a keeper", "a program"])
def test_the_next_draw_has_those_who_came_and_not_those_who_went(group, keeper, asked_by):
    cup = Cup(group, TWELVE[:8])
    one, two = cup.draw()
    for game in (one, two):
        group.enter(game, 1, reference.ROUNDS[0])
    group.call("POST", f"/api{one['url']}/players", {"name": "Åse"})
    give(group, one, "leave", player=player_ids(one)[0])
    take_over(group, two, 0, "Nils")
    here = {*names_in(one)[1:], *names_in(two)[1:], "Åse", "Nils"}
    assert f"{names_in(one)[0]} has left" in keeper.get(cup.url).text

    if asked_by == "a keeper":
        page = keeper.get(f"{cup.url}/draws/next")
        assert ticked(page).keys() == here
        page.submit("Draw the tables", {"players": list(ticked(page).values())})
    else:
        cup.draw()
    assert {name for table in tables_of(group, cup) for name in table} == here


def test_a_draw_says_who_is_not_in_it(group, viewer):
    cup = Cup(group, FOUR)
    cup.play_draw()
    cup.draw(players=["Kari", "Per"])
    assert "Not in this draw: Liv and Ola" in viewer.get(cup.url).text


def test_games_get_the_date_of_the_phone_that_draws(group, keeper):
    days = [date.today() + timedelta(days=away) for away in (-1, 1, 2)]
    first, second, third = ({"clock": f"{day}T23:40:00", "newcomers": "A, B"} for day in days)
    cup = keeper.get(f"{group.url}/cups/new").submit("Draw the tables", first | {"name": "Jul"})
    keeper.get(f"{cup.path}/draws/next").submit("Draw the tables", second)
    keeper.get(f"{cup.path}/draws/2").submit("New table", third | {"newcomers": "C, D"})
    assert sorted(game["played_on"] for game in group.games()) == list(map(str, days))
    for clock in ("yesterday", "0001-01-01T00:00:00"):
        page = keeper.get(f"{cup.path}/draws/next")
        assert page.submit("Draw the tables", second | {"clock": clock}).status == 422


def test_a_first_draw_that_is_refused_leaves_no_cup(group, keeper):
    typed = {"name": "Jul", "newcomers": "A, B, C", "clock": "1800-01-01T12:00:00"}
    assert keeper.get(f"{group.url}/cups/new").submit("Draw the tables", typed).status == 422
    assert "Being played" not in keeper.get(f"{group.url}/cups").text


def test_people_move_between_tables_until_those_begin(group, keeper):
    cup = Cup(group, TWELVE[:8])
    one, two = cup.draw()
    page, [mover, *staying] = keeper.get(f"{cup.url}/draws/1"), player_ids(one)
    for _ in range(2):
        page.submit("Table 2", {"players": mover})
    assert tables_of(group, cup) == [names_in(one)[1:], [*names_in(two), names_in(one)[0]]]
    refused = page.submit("Sits out", {"players": staying[1:]})
    assert "Table 1: A game has 2 to 8 players" in refused.text
    assert list(ticked(refused).values()) == staying[1:]
    page.submit("Sits out", {"players": mover})
    assert tables_of(group, cup)[1] == names_in(two)

    two = group.fetch(two)
    group.enter(two, 1, reference.ROUNDS[0], replaces=two["layout"])
    assert "Table 2 has begun" in page.submit("Table 1", {"players": player_ids(two)[0]}).text
    assert "cannot be taken back" in page.submit("Take back the draw").text
    assert tables_of(group, cup) == [names_in(one)[1:], names_in(two)]


def test_latecomers_get_a_seat_at_any_table_in_play_or_a_table_of_their_own(group, keeper):
    known = group.start(["Nils", "Gro"])["players"][0]["id"]
    cup = Cup(group, TWELVE[:8])
    one, two = cup.draw()
    group.enter(two, 1, reference.ROUNDS[0])
    page = keeper.get(f"{cup.url}/draws/1")
    assert f'value="{known}"' in page.html
    for _ in range(2):
        page.submit("Table 1", {"players": known})
        page.submit("Table 2", {"newcomers": "Åse"})
        page.submit("New table", {"newcomers": "Bjørn, Tuva, Sjur"})
    assert tables_of(group, cup) == [
        [*names_in(one), "Nils"],
        [*names_in(two), "Åse"],
        ["Bjørn", "Tuva", "Sjur"],
    ]
    assert group.fetch(two)["totals"] == [3, 4, 5, 1, 3]
    assert keeper.get(f"{cup.url}/draws/1/codes").html.count("/table/") == 3
    assert len(ticked(keeper.get(f"{cup.url}/draws/next"))) == 13


def test_a_new_table_is_not_the_one_that_another_phone_has_just_made(group, keeper):
    cup = Cup(group, FOUR)
    cup.draw()
    page = keeper.get(f"{cup.url}/draws/1")
    page.submit("New table", {"newcomers": "Åse, Bjørn"})
    refused = page.submit("New table", {"newcomers": "Tuva, Sjur"})
    assert "The tables were changed on another phone" in refused.text
    refused.submit("New table")
    assert tables_of(group, cup)[1:] == [["Åse", "Bjørn"], ["Tuva", "Sjur"]]


def test_those_at_a_table_that_gave_up_can_join_another(group, keeper):
    cup = Cup(group, TWELVE[:8])
    one, two = cup.draw()
    give(group, one, "give_up")
    page, mover = keeper.get(f"{cup.url}/draws/1"), player_ids(one)[0]
    assert f'value="{mover}"' in page.html
    page.submit("Table 2", {"players": mover})
    assert tables_of(group, cup) == [names_in(one), [*names_in(two), names_in(one)[0]]]


def test_a_changed_table_gets_the_dealer_and_the_rules_that_a_draw_would_give(group, keeper):
    cup = Cup(group, FOUR[:3], rules={"preset": "femkamp", "dealer_sits_out": True})
    assert {first_dealer(cup.draw()[0]) for _ in range(3)} == set(FOUR[:3])
    cup.draw()
    keeper.get(f"{cup.url}/draws/4").submit("Table 1", {"newcomers": "Liv"})
    [game] = last_draw(group, cup)
    assert (first_dealer(game), game["rules"]["dealer_sits_out"]) == ("Liv", True)


def test_a_draw_is_taken_back_once_and_those_who_came_stay_ticked(group, keeper):
    cup = Cup(group, FOUR)
    cup.play_draw()
    cup.draw(players=["Kari", "Åse"])
    tables = keeper.get(f"{cup.url}/draws/2")
    tables.submit("Take back the draw")
    page = keeper.get(f"{cup.url}/draws/next")
    assert ticked(page).keys() == {"Kari", "Åse"}
    page.submit("Draw the tables", {"players": [], "newcomers": "Åse, Bjørn"})
    assert "Draw 2 Table 1" in tables.submit("Take back the draw").text
    assert sorted(tables_of(group, cup)[0]) == ["Bjørn", "Åse"]


def test_a_draw_that_is_made_again_follows_who_came_and_went_meanwhile(group, keeper):
    cup = Cup(group, FOUR)
    [game] = cup.draw()
    group.enter(game, 1, reference.ROUNDS[0])
    cup.draw(players=[*FOUR, "Nils"])
    group.call("POST", f"/api{game['url']}/players", {"name": "Åse"})
    give(group, game, "leave", player=player_ids(game)[0])
    keeper.post(f"{cup.url}/draws/2/take-back")
    here = ticked(keeper.get(f"{cup.url}/draws/next"))
    assert here.keys() == {*names_in(game)[1:], "Nils", "Åse"}


def test_going_back_to_the_draw_says_what_became_of_the_last(group, keeper):
    cup = Cup(group, FOUR)
    cup.play_draw()
    form = keeper.get(f"{cup.url}/draws/next")
    assert "is not finished" not in form.text
    everyone = {"players": list(ticked(form).values())}
    form.submit("Draw the tables", everyone)
    assert "Draw 2 is not finished" in keeper.get(f"{cup.url}/draws/next").text
    keeper.post(f"{cup.url}/draws/2/take-back")
    again = form.submit("Draw the tables", everyone)
    assert (again.status, "That draw was taken back" in again.text) == (422, True)
    again.submit("Draw the tables", everyone)
    assert len(cup.fetch()["draws"]) == 2


def test_a_table_of_five_waits_for_a_fifth_price_in_the_house_rules(group, keeper):
    house = save(group, {"name": "Domino", "rounds": [round_of(place=[0, 5, 10, 20])]})
    cup = Cup(group, TWELVE[:5], rules={"house_rules": house["id"]})
    assert cup.post("draws")["status"] == 422
    editor = keeper.get(f"{group.url}/rules/{house['id']}/edit")
    editor.submit("Save the house rules", {"rounds-0-counters-0-places-4": "30"})
    [game] = cup.draw()
    assert game["state"]["rules"]["rounds"][0]["counters"][0]["by_place"] == [0, 5, 10, 20, 30]
