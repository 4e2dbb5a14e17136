import json
import re
from io import BytesIO

import pytest

from tests.support.cups import TWELVE, Cup
from tests.support.visitors import Program, Visitor


def export(group):
    return group.call("GET", f"/api/groups/{group.id}/export.json").json


def take_in(group, file):
    sent = {"file": (BytesIO(json.dumps(file).encode()), "a.json")}
    return group.call("POST", f"/api/groups/{group.id}/import", data=sent)


def cups_in(app, group):
    """Each as its page reads."""
    keeper = Visitor(app, group.keeper_key)
    urls = re.findall(r'href="(/cups/.+?)"', keeper.get(f"{group.url}/cups").html)
    return [keeper.get(url).text for url in urls]


@pytest.mark.both_databases
def test_cups_travel_once_go_on_from_a_later_file_and_leave_with_the_import(app, group, keeper):
    keeper.post(f"{group.url}/cups", {"earlier": "2019: Bestefar\n2019: Liv"})
    closed = Cup(group, TWELVE[:7], name="Jula", rules={"preset": "femkamp", "queen_points": 5})
    closed.play_draw()
    closed.play_draw(final=True)
    closed.post("close")
    going_on = Cup(group)
    going_on.play_draw(players=TWELVE[:8])
    other = Program(app)
    for _ in range(2):
        file = export(group)
        assert take_in(other, file).status_code == 200
        assert take_in(other, file).json["added"] == 0
        assert sorted(cups_in(app, other)) == sorted(cups_in(app, group))
        going_on.draw()

    theirs = Visitor(app, other.keeper_key)
    assert len(cups_in(app, other)) == 4
    url = re.search(r'href="(/cups/.+?)"', theirs.get(f"{other.url}/cups").html)[1]
    assert theirs.get(f"{url}/draws/2/codes").html.count("/table/") == 3
    for undo in re.findall(r'"([^"]+/undo)"', theirs.get(f"{other.url}/exchange").html):
        theirs.post(undo)
    assert cups_in(app, other) == []


@pytest.mark.parametrize(
    "spoiled", [{"name": ""}, {"rules": None}, {"entrants": ["nobody"]}, {"tables": [{}]}]
)
def test_a_cup_that_cannot_be_refuses_the_file(app, group, spoiled):
    Cup(group, TWELVE[:4]).draw()
    file, other = export(group), Program(app)
    file["cups"][0] |= spoiled
    assert (take_in(other, file).status_code, other.games()) == (422, [])
