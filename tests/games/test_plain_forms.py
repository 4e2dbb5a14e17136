"""The game screen as it is without JavaScript."""

import re

import pytest

from tests.support import reference
from tests.support.commands import give, player_ids
from tests.support.house_rules import save
from tests.support.visitors import Visitor


@pytest.fixture
def game(group):
    return group.start()


def typed(game, counts):
    return {
        f"{key}-{player['id']}": str(count)
        for key, row in counts.items()
        for player, count in zip(game["players"], row, strict=True)
    }


def test_each_round_tells_its_aim_points_dealer_and_cards(group, keeper):
    game = group.start(["Kari", "Per", "Ola", "Liv", "Åse"], rules={"preset": "sjukamp"})
    for number, briefing in {
        1: "Pass Avoid tricks 1 point per trick. Kari deals · Per leads. Take out the 2 of diamonds",
        3: "1 point per pass, 1 per card left. The 7 of diamonds opens. Ola deals.",
        6: "Trump Take tricks −1 point per trick. Spades are trumps.",
        7: "Avoid queens and clubs 8 points for the queen of clubs, 4 per other queen, "
        "1 per other club.",
    }.items():
        assert briefing in keeper.get(f"{game['url']}?round={number}").text
    classic = keeper.get(group.start(rules={"preset": "femkamp-classic"})["url"]).text
    assert "Ace is low. Beat the card before if you can." in classic


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ("0", "12 of 13 tricks: one is missing"),
        ("", "Fill in a number, also if it is 0"),
        *[(bad, "Must be a whole number") for bad in ("en", "0,5", "1e0", "9" * 5000)],
        *[(bad, "Liv, tricks: the count must be from 0 to 13") for bad in ("-1", "14")],
    ],
)
def test_a_refused_round_says_why_and_keeps_what_was_typed(group, keeper, game, last, reason):
    fields = typed(game, {"tricks": [3, 4, 5, last]})
    refused = keeper.get(game["url"]).submit("Save", fields)
    assert (refused.status, reason in refused.text) == (422, True)
    assert fields.items() <= refused.form("Save")[1].items()
    assert ("Save anyway" in refused.text.split("Total")[0]) == (last == "0")
    assert group.fetch(game) == game


def test_a_misdeal_can_be_saved_unchecked(group, keeper, game):
    keeper.get(game["url"]).submit("Save", typed(game, {"tricks": [3, 4, 5, 0]})).submit(
        "Save anyway"
    )
    assert group.fetch(game)["rounds"][0]["unchecked"]
    assert "Pass unchecked 3 4 5 0" in keeper.get(game["url"]).text


def test_fan_tan_needs_only_one_players_passes(group, keeper, game):
    form, left = keeper.get(f"{game['url']}?round=4"), {"cards_left": [0, 2, 3, 1]}
    assert "passes of at least one player" in form.submit("Save", typed(game, left)).text
    assert (
        "No game can give"
        in form.submit("Save", typed(game, {"passes": ["", "", 1, ""], **left})).text
    )
    form.submit("Save", typed(game, {"passes": ["", 3, " ", ""], **left}))
    assert group.fetch(game)["rounds"][3]["counts"] == reference.ROUNDS[3]


def test_fan_tan_that_nobody_counted_stays_unchecked_when_it_is_saved_again(group, keeper, game):
    fantan = f"{game['url']}?round=4"
    keeper.get(fantan).submit(
        "Save", typed(game, {"cards_left": [0, 2, 3, 1]}) | {"uncounted": "y"}
    )
    assert "Fan Tan unchecked 0 3 5 1" in keeper.get(fantan).submit("Save").text


def test_the_passes_tallied_so_far_are_filled_in(group, keeper, game):
    give(group, game, "mark_pass", round="fantan", player=player_ids(game)[1], mark="m")
    fields = keeper.get(f"{game['url']}?round=4").form("Save")[1]
    assert typed(game, {"passes": [0, 1, 0, 0]}).items() <= fields.items()


def test_with_extra_turns_everyones_passes_are_asked_for(group, keeper):
    rules = save(group, {"name": "Hytta", "fantan_extra_turn": True})
    game = group.start(rules={"house_rules": rules["id"]})
    form = keeper.get(f"{game['url']}?round=4")
    assert "worked out" not in form.text
    counts = {"passes": [2, "", 0, 0], "cards_left": [0, 2, 3, 1]}
    assert "Fill in a number" in form.submit("Save", typed(game, counts)).text


def test_a_round_does_not_reopen_a_game_that_was_ended_meanwhile(group, keeper, game):
    form = keeper.get(group.enter(game, 1, reference.ROUNDS[0])["url"])
    ended = give(group, game, "end")
    refused = form.submit("Save", typed(game, reference.ROUNDS[1]))
    assert (refused.status, "already finished" in refused.text) == (409, True)
    assert group.fetch(game) == ended


def test_a_round_lands_on_itself_wherever_new_rules_have_moved_it(group, keeper, game):
    form = keeper.get(f"{game['url']}?round=3")
    group.call("PUT", f"/api/games/{game['id']}/rules", {"preset": "sjukamp"})
    form.submit("Save", typed(game, reference.ROUNDS[2])).submit("Save")
    assert group.fetch(game)["rounds"][3]["counts"] == reference.ROUNDS[2]


def test_a_double_submit_makes_one_entry(group, keeper, game):
    form = keeper.get(game["url"])
    assert [form.submit("Save", typed(game, reference.ROUNDS[0])).status for _ in range(2)] == [
        200,
        200,
    ]
    assert [row["revision"] for row in group.fetch(game)["rounds"]] == [1, 0, 0, 0, 0]


def test_the_later_keeper_is_shown_both_and_chooses(group, keeper, game):
    form = keeper.get(game["url"])
    group.enter(game, 1, {"tricks": [3, 4, 5, 1]})
    both = form.submit("Save", typed(game, {"tricks": [3, 4, 4, 2]}))
    assert both.status == 409
    assert "Pass was changed on another phone" in both.text
    assert "Pass 3 4 5 1" in both.text
    assert group.fetch(game)["totals"] == [3, 4, 5, 1]
    both.submit("Save")
    assert group.fetch(game)["totals"] == [3, 4, 4, 2]


def test_a_round_is_corrected_after_the_game_has_ended(group, keeper, game):
    group.play(game)
    grand = f"{game['url']}?round=5"
    tie = keeper.get(grand).submit("Save", typed(game, {"tricks": [4, 2, 5, 2]}))
    assert "Kari and Ola share the win!" in tie.text
    assert "Total 7 20 7 12" in tie.text


def test_a_name_stays_text_on_every_page(group, keeper):
    game = group.play(group.start(["</script><b>Ola</b>", "Per", "100 %(name)s", "Liv"]))
    pages = ["", "?round=1", "/log"]
    for path in (
        group.url,
        f"{group.url}/new",
        f"{group.url}/board",
        *(game["url"] + page for page in pages),
    ):
        page = keeper.get(path)
        assert "&lt;/script&gt;&lt;b&gt;Ola&lt;/b&gt;" in page.html
        assert "<b>Ola" not in page.html


def test_whoever_has_left_is_marked_on_the_sheet_and_the_read_only_page(app, group, keeper, game):
    group.enter(game, 1, reference.ROUNDS[0])
    give(group, game, "leave", player=player_ids(game)[1])
    link = keeper.get(f"{game['url']}/link").submit("Make a link").html
    shared = Visitor(app).get(re.search(r"/see/\w+", link)[0])
    for page in (keeper.get(game["url"]), shared):
        assert "Kari Per has left Ola Liv" in page.text
