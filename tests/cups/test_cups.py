import json
import re
from uuid import uuid4

import pytest

from tests.support import reference
from tests.support.commands import give
from tests.support.cups import TWELVE, Cup, names_in, settle
from tests.support.visitors import Visitor

FOUR = reference.NAMES


def test_points_then_wins_then_totals_decide_and_follow_a_correction(group):
    cup = Cup(group, [*FOUR, "Åse"])

    def play(**tricks):
        [game] = cup.draw(players=FOUR)
        settle(group, game, [tricks[name] for name in names_in(game)])
        return game

    play(Kari=7, Per=5, Ola=1, Liv=0)
    game = play(Kari=2, Per=4, Ola=1, Liv=6)
    assert cup.standings() == [
        *((1, "Kari", 4, 1), (2, "Per", 4, 0)),
        *((3, "Liv", 3, 1), (4, "Ola", 1, 0)),
    ]
    right = {"Kari": 0, "Per": 2, "Ola": 1, "Liv": 10}
    group.enter(game, 5, {"tricks": [right[name] for name in names_in(game)]}, replaces=1)
    assert cup.standings()[:3] == [(1, "Per", 4, 0), (2, "Liv", 3, 1), (3, "Kari", 3, 1)]


def test_a_game_names_its_cup_draw_and_table_and_follows_the_cup(group, keeper):
    cup = Cup(group, TWELVE[:8])
    cup.draw()
    keeper.post(f"{cup.url}/draws/1/take-back")
    cup.play_draw()
    game = cup.play_draw()[1]
    place = {"id": cup.id, "name": "Påsken 2027", "draw": 2, "table": 2, "closed": False}
    assert game["cup"] == place | {"url": f"{game['url']}/cup"}
    assert group.start()["cup"] is None

    before = group.fetch(game)
    keeper.post(f"{cup.url}/name", {"name": "Julen"})
    cup.post("close")
    after = group.fetch(game)
    assert after["cup"] == game["cup"] | {"name": "Julen", "closed": True}
    assert after["version"] > before["version"]
    keeper.post(f"{group.url}/cups/{cup.id}/delete")
    assert group.fetch(game)["cup"] is None
    assert keeper.get(game["cup"]["url"]).path == game["url"]


def test_a_cup_and_a_draw_with_an_id_are_made_once(group):
    body = {"id": str(uuid4()), "name": "Påsken", "players": TWELVE}
    made = [group.call("POST", f"/api/groups/{group.id}/cups", body) for _ in range(2)]
    path, draw = f"/api/cups/{body['id']}/draws", {"id": str(uuid4())}
    drawn = [group.call("POST", path, draw) for _ in range(2)]
    for first, second in (made, drawn):
        assert (first.status_code, second.status_code, first.json) == (201, 200, second.json)
    assert len(group.games()) == 3


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": " "}, "name"),
        ({"players": ["Kari"]}, "players"),
        ({"players": list(map(str, range(201)))}, "players"),
        ({"players": ["Kari", "Per", "kari"]}, "players.2"),
        ({"rules": {"preset": "bridge"}}, "rules.preset"),
    ],
)
def test_a_cup_that_cannot_be_is_refused(group, keeper, fields, field):
    body = {"name": "Påsken", "players": FOUR, **fields}
    answer = group.call("POST", f"/api/groups/{group.id}/cups", body)
    assert (answer.status_code, answer.json["field"]) == (422, field)
    assert "Being played" not in keeper.get(f"{group.url}/cups").text


def test_the_forms_keep_what_was_typed_and_a_second_tap_draws_nothing_more(group, keeper):
    ids = [player["id"] for player in group.start()["players"]]
    new = keeper.get(f"{group.url}/cups/new")
    typed = {"name": "Påsken <b>", "players": ids, "newcomers": "kari, Åse\nBjørn"}
    refused = new.submit("Draw the tables", typed | {"newcomers": "Åse, åse"})
    assert "Åse is listed twice" in refused.text
    assert refused.html.count(" checked><span") == 4
    page, again = (new.submit("Draw the tables", typed) for _ in range(2))
    assert (again.path, len(group.games())) == (page.path, 1 + 2)
    assert re.search("^Påsken <b> .* Draw 1 Table 1", page.text)
    page = keeper.get(f"{page.path}/draws/next")
    _first, second = (page.submit("Draw the tables", {"players": ids}) for _ in range(2))
    assert "That draw had been made already" in second.text
    assert len(group.games()) == 1 + 2 + 1


@pytest.mark.both_databases
def test_a_final_table_and_closing_crown_a_champion(group, keeper, viewer):
    cup = Cup(group, TWELVE[:8])
    assert "no champion yet" in cup.post("close")["detail"]
    cup.play_draw()
    best = {name for _place, name, *_ in cup.standings()[:4]}
    [final] = cup.draw(final=True)
    assert set(names_in(final)) == best
    assert "Table 1 in draw 2 is not finished" in cup.post("close")["detail"]
    assert cup.post("draws", final=True)["status"] == 409
    settle(group, final, [13, 0, 0, 0])
    champion = names_in(final)[0]

    page, next_draw = keeper.get(cup.url), keeper.get(f"{cup.url}/draws/next")
    for _ in range(2):
        crowned = page.submit("Close and crown the champion")
        assert f"{champion} Champion of Påsken 2027" in crowned.text
    assert "The cup is closed" in next_draw.submit("Draw the tables").text
    assert f"Roll of champions Påsken 2027 {champion}" in viewer.get(f"{group.url}/cups").text
    closed = keeper.get(f"{cup.url}/name")
    assert [closed.submit("Open the cup again").status for _ in range(2)] == [200, 200]
    assert cup.fetch()["champions"] == []


def test_deleting_asks_first_and_no_page_ends_in_an_error(group, keeper, viewer):
    cup = Cup(group, FOUR)
    cup.play_draw()
    cup.post("close")
    delete = f"{group.url}/cups/{cup.id}/delete"
    for path in (cup.url, f"{cup.url}/name"):
        assert delete not in [action for action, _fields in keeper.get(path).forms()]
    source = re.search('data-source="(.+?)"', viewer.get(cup.url).html)[1]
    assert "Kari Champion of Påsken 2027" in viewer.get(source).text

    question = keeper.get(delete)
    assert re.search("Delete Påsken 2027.*loses Kari.*Its game stays", question.text)
    assert cup.fetch()["closed"]
    for page in (*(question.submit("Yes, delete the cup") for _ in range(2)), viewer.get(source)):
        assert (page.status, "The cup is deleted" in page.text) == (200, True)
    assert keeper.get(delete).path == f"{group.url}/cups"
    assert (cup.fetch()["status"], len(group.games())) == (404, 1)


def test_a_mistyped_name_with_no_games_is_not_in_the_standings(group):
    def listed():
        return {name for _place, name, *_ in cup.standings()}

    cup = Cup(group, [*FOUR, "Åsw"])
    assert "Åsw" in listed()
    [game] = cup.draw()
    [typo] = (each["id"] for each in game["players"] if each["name"] == "Åsw")
    group.call("DELETE", f"/api{game['url']}/players/{typo}")
    assert listed() == set(FOUR)
    [other] = cup.draw(players=["Kari", "Perr"])
    assert listed() == {*FOUR, "Perr"}
    give(group, other, "give_up")
    assert listed() == set(FOUR)


def test_a_game_won_by_the_highest_total_is_not_added_to_the_others(group, keeper):
    cup = Cup(group, FOUR)
    cup.play_draw()
    [game] = cup.draw()
    rules = game["state"]["rules"]
    tricks_are_bad = rules["rounds"][-1] | {"key": "pass"}
    upside_down = rules | {"name": "Opp ned", "wins": "highest", "rounds": [tricks_are_bad]}
    game = give(group, game, "rearrange", rules=upside_down)
    tricks = [{"Kari": 7, "Liv": 3, "Ola": 2, "Per": 1}[name] for name in names_in(game)]
    group.enter(game, 1, {"tricks": tricks}, replaces=game["layout"])
    lines = [(each["place"], each["name"], each["total"]) for each in cup.fetch()["standings"]]
    assert lines == [(1, "Kari", None), (1, "Per", None), (3, "Liv", None), (3, "Ola", None)]
    assert "1 Kari 2 games · 1 win 3 1 Per 2 games · 1 win 3" in keeper.get(cup.url).text


def test_the_picture_has_the_present_leader_and_cup_points_have_their_own_name(app, group):
    cup, watcher = Cup(group, FOUR), Visitor(app, group.viewer_key, "nb")
    [game] = cup.play_draw()

    def picture():
        return json.loads(re.search("data-picture='(.+?)'", watcher.get(cup.url).html)[1])

    assert picture()["title"] == "Kari leder"
    group.enter(game, 5, {"tricks": [13 * (name == "Per") for name in names_in(game)]}, replaces=1)
    cup.post("close")
    shared = picture()
    assert (shared["title"], shared["rows"][0]) == (
        "Per vant mesterskapet",
        ["1. Per", "1", "1", "3"],
    )
    pages = (cup.url, f"{game['url']}/story", f"{group.url}/board", f"{group.url}/cups")
    text = " ".join([str(shared), *(watcher.get(path).text for path in pages)]).lower()
    assert set(re.findall(r"\w*poeng\w*", text)) == {"mesterpoeng"}


def test_a_merged_player_keeps_one_line(group, keeper):
    cup = Cup(group, FOUR)
    cup.play_draw()
    cup.play_draw(players=["Kaja", *FOUR[1:]])
    ids = {each["name"]: each["id"] for each in cup.fetch()["standings"]}
    keeper.post(f"{group.url}/players/{ids['Kaja']}/merge", {"into": ids["Kari"]})
    assert cup.standings()[0] == (1, "Kari", 6, 2)
    assert sorted(names_in(cup.draw()[0])) == sorted(FOUR)


class TestATablesKey:
    @pytest.fixture(autouse=True)
    def _drawn(self, group):
        self.group, self.cup = group, Cup(group, TWELVE[:8])
        drawn = self.cup.post("draws")
        self.game, self.other = drawn["games"]
        self.key = drawn["table_links"][self.game["id"]][-32:]

    def send(self, command, game=None, people=()):
        body = {
            "game": (game or self.game)["id"],
            "commands": [{"id": str(uuid4()), "command": command}],
            "people": list(people),
        }
        return self.group.call("POST", f"/api/groups/{self.group.id}/commands", body, self.key)

    def test_scores_its_game_and_changes_nothing_else(self):
        seats, stranger = self.game["state"]["seats"], {"id": str(uuid4()), "name": "Mallory"}
        sit_out = {"kind": "sit_out", "round": "pass", "player": seats[0]}
        assert self.send(sit_out, people=[stranger]).status_code == 200
        assert (
            "Mallory" not in self.group.call("GET", f"/api/groups/{self.group.id}/export.json").text
        )
        before = self.group.games()
        for command in (
            {"kind": "delete"},
            {"kind": "join", "player": self.other["players"][0]["id"]},
            {"kind": "rearrange", "seats": seats[:3]},
            {"kind": "describe", "details": {"played_on": "2020-01-01"}},
            {"kind": "undo", "before": {"deleted": True}, "after": {}},
        ):
            assert self.send(command).status_code == 403, command
        assert self.send({"kind": "give_up"}, self.other).status_code == 401
        start = {"kind": "start", "game": self.game["state"]}
        assert self.send(start, {"id": self.game["rematch_id"]}).status_code == 401
        assert self.group.games() == before

    def test_does_not_take_the_place_of_the_groups_link(self, keeper, viewer):
        for visitor in (keeper, viewer):
            assert visitor.get(f"/table/{self.key}").forms("Save")
        assert not viewer.get(self.other["url"]).forms("Save")
        assert keeper.get(f"{self.game['url']}/log").status == 200

    def test_sees_its_cup_and_none_of_the_groups_records(self, app, book):
        book.add(totals=[40, 41, 42, 43], day="2020-01-01")
        self.group.play(self.game)
        scorer = Visitor(app)
        scorer.get(f"/table/{self.key}")
        story = scorer.get(f"{self.game['url']}/story").text
        assert ("Påsken 2027" in story, "Kari" in story) == (True, False)

    def test_is_replaced_with_the_keeper_link_and_only_reads_once_the_cup_is_closed(self, keeper):
        def works(key):
            return self.group.call("GET", f"/api{self.game['url']}", key=key).status_code == 200

        keeper.post(f"{self.group.url}/share/keeper/renew")
        key = re.search(r"/table/(\w+)", keeper.get(f"{self.cup.url}/draws/1/codes").html)[1]
        assert (works(self.key), works(key)) == (False, True)
        self.group.keeper_key = re.findall(
            r"/join/(\w+)", keeper.get(f"{self.group.url}/share/keeper").html
        )[-1]
        for game in (self.game, self.other):
            settle(self.group, game, [13, 0, 0, 0])
        assert self.cup.post("close")["closed"]
        self.key = key
        correction = {"kind": "sit_out", "round": "pass", "player": self.game["players"][0]["id"]}
        assert (works(key), self.send(correction).status_code) == (True, 403)
        keeper.post(f"{self.cup.url}/reopen")
        assert self.send(correction).status_code == 200

    def test_opens_the_cups_present_standings_to_the_end(self, app, viewer):
        scorer, url = Visitor(app), self.game["cup"]["url"]
        for visitor in (scorer, viewer):
            visitor.get(f"/table/{self.key}")
        assert viewer.get(url).path == self.cup.url
        settle(self.group, self.game, [7, 3, 2, 1])
        settle(self.group, self.other, [13, 0, 0, 0])
        self.cup.post("close")
        for path in (url, f"{self.game['url']}/story"):
            page = scorer.get(path)
            assert f"1 {names_in(self.other)[0]} 1 game · 1 win · total −13 3" in page.text
            assert self.cup.id not in page.html
            assert self.other["id"] not in page.html
