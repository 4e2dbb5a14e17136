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


def test_the_form_shows_the_rules_as_one_line(group, keeper):
    assert f"{FEMKAMP} Change" in keeper.get(f"{group.url}/new").text
    options = {"queen_points": 5, "opening_seven": "any", "all_clubs_free": True}
    group.start(rules=options | {"absent_score": "zero"})
    page = keeper.get(f"{group.url}/new")
    line = "5-kamp · queens 5 · any seven · all clubs score 0 · the absent get 0"
    assert f"{line} Change" in page.text
    assert "<select" not in page.html.partition("rules-choice")[2]


def test_an_option_that_cannot_be_played_unfolds_the_choices(group, keeper):
    for wrong, said in [
        ({"queen_points": "21"}, "from 1 to 20"),
        ({"queen_points": "4,5"}, "Must be a whole number"),
        ({"opening_seven": "any", "fantan_starter": "holder"}, "only start if one card opens"),
    ]:
        page = start_in_form(keeper, group, **wrong)
        assert (page.status, said in page.text, group.games()) == (422, True, [])
        assert '<details class="rules-choice" open>' in page.html


def test_house_rules_that_were_edited_since_the_form_was_shown_do_not_start_unseen(group, keeper):
    saved = save(group, TREX)
    form = keeper.get(f"{group.url}/new")
    keeper.get(f"{saved['url']}/edit").submit("Drop the round").submit("Save the house rules")
    warned = start_in_form(keeper, group, form)
    assert ("changed on another phone" in warned.text, group.games()) == (True, [])
    start_in_form(keeper, group, warned)
    assert len(group.games()[0]["rounds"]) == 16
