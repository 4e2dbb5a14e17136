"""Which rules a new game is offered, on the phone and in the plain form."""

import json
import re

from tests.support import reference
from tests.support.house_rules import save

TREX = {"name": "Trex", "preset": "trex"}
FEMKAMP = "5-kamp · queens 4 · ♥\ufe0e7"


def kit(keeper, group):
    page = keeper.get(f"{group.url}/new").html
    return json.loads(re.search(r'(?s)id="served"[^>]*>(.*?)</script>', page)[1])["group"]


def start_in_form(keeper, group, page=None, **fields):
    names = {f"players-{seat}": name for seat, name in enumerate(reference.NAMES)}
    return (page or keeper.get(f"{group.url}/new")).submit("Start the game", names | fields)


def test_deleted_house_rules_leave_nothing_behind(group, keeper):
    saved = save(group, TREX)
    group.start(rules={"house_rules": saved["id"]})
    keeper.post(f"{group.url}/rules/{saved['id']}/delete")
    assert kit(keeper, group)["last_rules"]["name"] is None
    start_in_form(keeper, group)
    rules = group.games()[0]["rules"]
    assert (rules["preset"], rules["queen_points"], rules["opening_seven"]) == (
        ("femkamp", 4, "hearts")
    )


def test_the_dealer_does_not_sit_out_the_next_game_unasked(group, keeper):
    group.start(rules={"queen_points": 5, "dealer_sits_out": True})
    assert "dealer_sits_out" not in kit(keeper, group)["last_rules"]
    start_in_form(keeper, group)
    rules = group.games()[0]["rules"]
    assert (rules["queen_points"], rules.get("dealer_sits_out", False)) == (5, False)


def test_the_book_links_to_the_edition_that_the_kit_has(group, keeper):
    saved = save(group, TREX)
    [before] = kit(keeper, group)["house_rules"]
    book = keeper.get(f"{saved['url']}/edit").submit("Save the house rules", {"must_beat": "y"})
    [after] = kit(keeper, group)["house_rules"]
    assert after["edition"] != before["edition"]
    query = f"?rules={saved['id']}&edition={after['edition']}"
    assert f"/new{query}" in book.html.replace("&amp;", "&")
    assert keeper.client.get(f"{group.url}/new{query}").location.endswith(query)
