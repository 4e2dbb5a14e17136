import re

import pytest

from tests.support.cups import Cup
from tests.support.visitors import Visitor


def link_in(page):
    return re.search(r"/see/\w+", page.html)[0]


def preview_of(page):
    return re.findall(r'"og:(?:title|description)" content="(.*?)"', page.html)


def test_a_link_shows_one_game_and_nothing_else_of_the_group(app, group, keeper):
    group.start(["Åse", "Bjørn"])
    game = group.play(group.start())
    keeper.get(f"{game['url']}/details").submit("Save", {"note": "Private", "place": "Geilo"})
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


@pytest.mark.both_databases
def test_a_link_is_made_once_and_withdrawn_once(app, group, keeper):
    game, reader = group.start(), Visitor(app)
    none_yet = keeper.get(f"{game['url']}/link")
    made, again = (none_yet.submit("Make a link") for _ in range(2))
    assert link_in(made) == link_in(again)
    newer = link_in(made.submit("Withdraw the link").submit("Make a link"))
    made.submit("Withdraw the link")
    assert [reader.get(link).status for link in (link_in(made), newer)] == [404, 200]
    keeper.post(f"{game['url']}/delete")
    assert reader.get(newer).status == 404
    keeper.post(f"{game['url']}/restore")
    keeper.post(f"{group.url}/delete", {"name": "Hytta"})
    assert reader.get(newer).status == 404
