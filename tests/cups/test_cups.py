import re
from uuid import uuid4

import pytest

from tests.support import reference
from tests.support.cups import TWELVE, Cup, names_in, settle
from tests.support.visitors import Visitor

FOUR = reference.NAMES


def tables_of(group, cup, draw=-1):
    return [names_in(group.fetch({"id": each})) for each in cup.fetch()["draws"][draw]]


@pytest.mark.both_databases
def test_points_then_wins_then_totals_decide_and_follow_a_correction(group):
    cup = Cup(group, [*FOUR, "Åse"])

    def play(**tricks):
        [game] = cup.draw(players=FOUR)
        settle(group, game, [tricks[name] for name in names_in(game)])
        return game

    play(Kari=7, Per=5, Ola=1, Liv=0)
    game = play(Kari=2, Per=4, Ola=1, Liv=6)
    assert cup.standings() == [
        *((1, "Kari", 4, 1), (2, "Per", 4, 0), (3, "Liv", 3, 1)),
        *((4, "Ola", 1, 0), (5, "Åse", 0, 0)),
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


def test_people_come_and_go_between_draws(group):
    cup = Cup(group, TWELVE[:8], rules={"preset": "femkamp", "dealer_sits_out": True})
    cup.draw()
    games = cup.draw(players=[*TWELVE[2:8], "Åse"])
    assert [len(game["players"]) for game in games] == [4, 3]
    assert {name for game in games for name in names_in(game)} == {*TWELVE[2:8], "Åse"}
    assert sorted(len(game["players"]) for game in cup.draw()) == [4, 5]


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
    _first, second = (page.submit("Draw the next tables", {"players": ids}) for _ in range(2))
    assert "That draw had been made already" in second.text
    assert len(group.games()) == 1 + 2 + 1


def test_tables_are_changed_by_hand_until_they_begin(group, keeper):
    cup = Cup(group, TWELVE[:8])
    one, two = cup.draw()
    page, [mover, *staying] = keeper.get(f"{cup.url}/draws/1"), one["players"]
    for _ in range(2):
        page.submit("Save", {f"to-{mover['id']}": "2"})
    assert tables_of(group, cup) == [names_in(one)[1:], [*names_in(two), mover["name"]]]
    refused = page.submit("Save", {f"to-{each['id']}": "" for each in staying[1:]})
    assert "Table 1: A game has 2 to 8 players" in refused.text
    page.submit("Save", {f"to-{two['players'][0]['id']}": ""})
    assert tables_of(group, cup)[1] == [*names_in(two)[1:], mover["name"]]

    two = group.fetch(two)
    group.enter(two, 1, reference.ROUNDS[0], replaces=two["layout"])
    assert "Table 2 has begun" in page.submit("Save", {f"to-{staying[0]['id']}": "2"}).text
    assert "cannot be taken back" in page.submit("Take back the draw").text
    assert tables_of(group, cup)[0] == names_in(one)[1:]


def test_a_draw_is_taken_back_once(group, keeper):
    cup = Cup(group)
    cup.draw()
    page = keeper.get(f"{cup.url}/draws/1")
    others = {"players": [], "newcomers": "Åse, Bjørn"}
    page.submit("Take back the draw").submit("Draw the next tables", others)
    assert "Draw 1 Table 1" in page.submit("Take back the draw").text
    assert [sorted(names_in(game)) for game in group.games()] == [["Bjørn", "Åse"]]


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

    page = keeper.get(cup.url)
    for _ in range(2):
        assert f"{champion} Champion of Påsken 2027" in keeper.post(f"{cup.url}/close").text
    assert "The cup is closed" in page.submit("Draw the next tables").text
    assert f"Roll of champions Påsken 2027 {champion}" in viewer.get(f"{group.url}/cups").text
    closed = keeper.get(cup.url)
    assert [closed.submit("Open the cup again").status for _ in range(2)] == [200, 200]
    assert cup.fetch()["champions"] == []
    page = keeper.get(cup.url)
    assert all("is deleted" in page.submit("Delete the cup").text for _ in range(2))
    assert (cup.fetch()["status"], len(group.games())) == (404, 3)


def test_a_merged_player_keeps_one_line(group, keeper):
    cup = Cup(group, FOUR)
    cup.play_draw()
    cup.play_draw(players=["Kaja", *FOUR[1:]])
    ids = {each["name"]: each["id"] for each in cup.fetch()["standings"]}
    keeper.post(f"{group.url}/players/{ids['Kaja']}/merge", {"into": ids["Kari"]})
    assert cup.standings()[0] == (1, "Kari", 6, 2)
    assert sorted(names_in(cup.draw()[0])) == sorted(FOUR)


def test_earlier_champions_are_typed_in(group, keeper):
    page = keeper.get(f"{group.url}/cups")
    typed = "2019: Bestefar\r\n\r\nPåsken 2021: Liv og Ola\n2020 Kari"
    for _ in range(2):
        roll = page.submit("Add to the roll", {"earlier": typed})
    assert "champions Påsken 2021 Liv og Ola 2020 Kari 2019 Bestefar Add" in roll.text
    for bad in ("Bestefar", "2018:", "2999: Kari", "12018: Kari", "2018: Kari\n" * 301):
        refused = page.submit("Add to the roll", {"earlier": f"2017: Per\n{bad}"})
        assert refused.status == 422
        assert refused.form("Add to the roll")[1]["earlier"] == f"2017: Per\n{bad}"
    assert "Per" not in keeper.get(f"{group.url}/cups").text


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
        assert keeper.get(f"{self.game['url']}/details").status == 200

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
            assert f"1 {names_in(self.other)[0]} 1 1" in page.text
            assert self.cup.id not in page.html
            assert self.other["id"] not in page.html
