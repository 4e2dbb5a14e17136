import re

from tests.support.commands import describe, give
from tests.support.cups import Cup
from tests.support.visitors import Visitor


def link_in(page):
    return re.search(r"/see/\w+", page.html)[0]


def preview_of(page):
    return re.findall(r'"og:(?:title|description)" content="(.*?)"', page.html)


def test_a_link_shows_one_game_and_nothing_else_of_the_group(app, group, keeper):
    group.start(["Åse", "Bjørn"])
    game = group.play(group.start())
    describe(group, game, note="Private", place="Geilo")
    maker = Visitor(app, group.keeper_key, language="nb")
    page = Visitor(app).get(link_in(maker.get(f"{game['url']}/link").submit("Lag en lenke")))
    assert "Kari wins!" in page.text
    assert "Fan Tan 2 5 7 3 Grand −6 −3 −2 −2 Total 5 19 10 12" in page.text
    assert preview_of(page) == ["Kari vinner! · 5-kamp", "Kari 5 · Ola 10 · Liv 12 · Per 19"]
    picture = re.search(r'"og:image" content="http://[^/]+(.*?)"', page.html)[1]
    assert app.test_client().get(picture).mimetype == "image/png"
    secrets = (group.id, game["id"], game["players"][0]["id"], "Hytta", "Åse", "Private", "Geilo")
    assert [each for each in secrets if each in page.html] == []


def test_a_link_shows_one_cup(app, group, keeper):
    group.start(["Åse", "Bjørn"])
    cup = Cup(group, ["Kari", "Per", '"><b>'])
    [game] = cup.play_draw()
    cup.post("close")
    page = Visitor(app).get(link_in(keeper.get(f"{cup.url}/link").submit("Make a link")))
    assert '"><b> Champion of Påsken 2027 Standings' in page.text
    assert preview_of(page)[1] == "Cup points: &#34;&gt;&lt;b&gt; 3 · Kari 1.5 · Per 0"
    secrets = (group.id, cup.id, game["id"], game["players"][0]["id"], "Hytta", "Åse", "<form")
    assert [each for each in secrets if each in page.html] == []


def test_a_link_shows_an_evenings_or_a_trips_winner_and_not_the_last_games(
    app, book, group, keeper
):
    for totals in ([1, 2, 3, 4], [1, 2, 3, 4], [2, 3, 1, 4]):
        game = book.add(totals=totals, day="2025-04-17", place="Geilo")
    book.add(["Åse", "Bjørn"], totals=[1, 2], day="2025-05-17")
    days = {"name": "Påsken 2025", "from": "2025-04-16", "to": "2025-04-20"}
    trip = group.call("POST", f"/api/groups/{group.id}/trips", days).json
    secrets = (group.id, trip["id"], game["id"], game["players"][0]["id"], "Hytta", "Åse", "Geilo")
    for url, name in (
        (f"{group.url}/evenings/2025-04-17", "17 April 2025"),
        (trip["url"], "Påsken 2025"),
    ):
        assert f'href="{url}/link"' in keeper.get(url).html
        link = link_in(keeper.get(f"{url}/link").submit("Make a link"))
        page = Visitor(app).get(link)
        assert f"Kari won {name}, 3 games" in page.text
        assert preview_of(page) == [
            f"Kari won · {name}",
            "Kari 2 wins · Ola 1 win · Per 0 wins · Liv 0 wins",
        ]
        assert [each for each in secrets if each in page.html] == []
    keeper.get(f"{trip['url']}/remove").submit("Remove the trip")
    group.call("POST", f"/api/groups/{group.id}/trips", days | {"id": trip["id"]})
    assert Visitor(app).get(link).status == 404


def test_someone_who_has_left_is_marked_behind_the_link_and_in_past_games(app, group, keeper):
    game = group.start()
    group.enter(game, 1, {"tricks": [0, 4, 5, 4]})
    group.call("DELETE", f"/api/games/{game['id']}/players/{game['players'][0]['id']}")
    group.call("POST", f"/api/games/{game['id']}/end")
    page = Visitor(app).get(link_in(keeper.get(f"{game['url']}/link").submit("Make a link")))
    assert "1 Per 4 1 Liv 4 3 Ola 5 Kari has left" in page.text
    assert preview_of(page)[1] == "Per 4 · Liv 4 · Ola 5"
    assert "Kari left" in keeper.get(f"{group.url}/games").text


def test_a_link_is_made_once_and_withdrawn_once(app, group, keeper):
    game, reader = group.start(), Visitor(app)
    none_yet = keeper.get(f"{game['url']}/link")
    made, again = (none_yet.submit("Make a link") for _ in range(2))
    assert link_in(made) == link_in(again)
    newer = link_in(made.submit("Withdraw the link").submit("Make a link"))
    made.submit("Withdraw the link")
    assert [reader.get(link).status for link in (link_in(made), newer)] == [404, 200]
    give(group, game, "delete")
    assert reader.get(newer).status == 404
    keeper.post(f"{game['url']}/restore")
    keeper.post(f"{group.url}/delete", {"name": "Hytta"})
    assert reader.get(newer).status == 404
