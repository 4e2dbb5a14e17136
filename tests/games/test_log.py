"""A game's log, and undoing what it shows."""

import re

import pytest

from tests.support import reference
from tests.support.commands import deliver, describe, entering, give, player_ids, reseat

# Ola deals Fan Tan and Kari, with the extra card, starts and goes out.
THREE = ["Kari", "Per", "Ola"]
FANTAN_FOR_THREE = {"passes": [1, 2, 3], "cards_left": [0, 1, 2]}


@pytest.fixture
def game(group):
    return group.play(group.start())


def set_dealer(group, game, round_id, seat, **fields):
    command = {"kind": "set_dealer", "round": round_id, "dealer": player_ids(game)[seat]}
    return deliver(group, game, command | fields).json


def dealers(game):
    return [row["dealer"] for row in game["rounds"]]


def log(keeper, game):
    return keeper.get(f"{game['url']}/log")


def test_later_rounds_follow_a_corrected_dealer_and_nothing_is_lost(group, keeper, game):
    set_dealer(group, game, "clubs", seat=3)
    mended = group.fetch(game)
    assert dealers(mended) == [0, 3, 0, 1, 2]
    assert [row["counts"] for row in mended["rounds"]] == reference.ROUNDS
    assert not any(row["unchecked"] for row in mended["rounds"])
    log(keeper, game).submit("Undo: Liv deals Clubs")
    assert dealers(group.fetch(game)) == [0, 1, 2, 3, 0]


def test_a_dealer_that_breaks_fan_tans_check_must_be_confirmed(group):
    game = group.enter(group.start(THREE, first_dealer=2), 4, FANTAN_FOR_THREE)
    asked = set_dealer(group, game, "fantan", seat=0)
    assert "the counts in Fan Tan no longer fit" in asked["detail"]
    assert group.fetch(game) == game
    set_dealer(group, game, "fantan", seat=0, unchecked=True)
    fantan = group.fetch(game)["rounds"][3]
    assert (fantan["dealer"], fantan["unchecked"], fantan["counts"]) == (0, True, FANTAN_FOR_THREE)
    set_dealer(group, game, "fantan", seat=2)
    assert not group.fetch(game)["rounds"][3]["unchecked"]


def test_an_undo_leaves_fan_tan_with_the_dealer_that_it_was_checked_for(group, keeper):
    game = group.start(THREE, first_dealer=0)
    set_dealer(group, game, "pass", seat=2)
    game = group.enter(game, 4, FANTAN_FOR_THREE)
    log(keeper, game).submit("Undo: Ola deals Pass")
    assert group.fetch(game)["rounds"][3] == game["rounds"][3]


@pytest.mark.both_databases
def test_the_log_tells_each_change_and_an_undo_is_one_too(group, keeper, game):
    group.enter(game, 1, {"tricks": [13, 0, 0, 0]}, replaces=1)
    page = log(keeper, game)
    assert (
        "Pass corrected tricks: Kari 13, Per 0, Ola 0, Liv 0 Before: tricks: Kari 3, Per 4"
        in page.text
    )
    assert "Undo: Pass saved" not in page.html
    for _ in range(2):
        undone = page.submit("Undo: Pass corrected")
    assert undone.text.count("by undoing") == 1
    assert (group.fetch(game)["totals"], group.fetch(game)["rounds"][0]["revision"]) == (
        reference.TOTALS,
        3,
    )


def test_an_earlier_change_is_undone_alone(group, keeper, game):
    log(keeper, game).submit("Undo: Clubs saved")
    assert [row["points"] for row in group.fetch(game)["rounds"]] == [
        reference.POINTS[0],
        None,
        *reference.POINTS[2:],
    ]


def test_a_change_that_was_changed_again_is_not_undone_unseen(group, keeper, game):
    page = log(keeper, game)
    corrected = group.enter(game, 1, {"tricks": [13, 0, 0, 0]}, replaces=1)
    assert page.submit("Undo: Pass saved").status == 409
    assert group.fetch(game) == corrected


def test_counts_are_never_put_back_on_other_seats(group, keeper):
    game = group.enter(group.start(), 1, reference.ROUNDS[0])
    group.call("DELETE", f"/api/games/{game['id']}/rounds/1?replaces=1")
    before_reseating = log(keeper, game)
    reseat(group, game, THREE)
    assert before_reseating.submit("Undo: Pass cleared").status == 409
    log(keeper, game).submit("Undo: Seats or rules changed")
    assert group.fetch(game)["players"] == game["players"]


def test_each_of_several_commands_has_its_own_line(group, keeper):
    game = group.start()
    kari, *others = player_ids(game)
    moved = deliver(
        group,
        game,
        entering(game, "pass", reference.ROUNDS[0]),
        {"kind": "rearrange", "seats": [*others, kari]},
        entering(game, "clubs", reference.ROUNDS[1]),
    ).json
    assert (moved["layout"], [row["revision"] for row in moved["rounds"]]) == (2, [2, 3, 2, 2, 2])
    assert re.findall("<h2>(.+?)<", log(keeper, game).html) == [
        "Clubs saved",
        "Seats or rules changed",
        "Pass saved",
        "Game started",
    ]


@pytest.mark.parametrize(
    "details",
    [
        *({"played_on": bad} for bad in ("", "julaften", "0999-01-01")),
        *({"note": "x" * 501}, {"place": "x" * 81}, {"note": "x\0"}),
    ],
)
def test_a_date_place_or_note_that_cannot_be_kept_is_refused(group, details):
    game = group.start()
    refused = deliver(group, game, {"kind": "describe", "details": details})
    assert (refused.status_code, refused.json["field"]) == (422, *details)
    assert group.fetch(game) == game


def test_another_phones_note_is_not_overwritten_unseen(group):
    game = describe(group, group.start(), note="Theirs")
    mine = {"kind": "describe", "details": {"note": "Mine"}, "replaces": {"note": ""}}
    assert (deliver(group, game, mine).status_code, group.fetch(game)) == (409, game)


def test_a_game_given_up_leaves_the_table_until_it_is_played_on(group, keeper):
    game = group.play(group.start(), reference.ROUNDS[:1])
    give(group, game, "give_up")
    assert "On the table" not in keeper.get(group.url).text
    assert "Given up" in keeper.get(f"{group.url}/games").text
    log(keeper, game).submit("Undo: Game given up")
    assert "On the table" in keeper.get(group.url).text


def test_a_deleted_game_is_hidden_and_comes_back_whole(group, keeper, viewer, game):
    give(group, game, "delete")
    assert (group.games(), viewer.get(game["url"]).status) == ([], 404)
    assert group.put(game, 1, reference.ROUNDS[0]).json["detail"] == "This game has been deleted"
    assert game["url"] in keeper.get(f"{group.url}/deleted").html
    keeper.get(game["url"]).submit("Restore the game")
    assert group.fetch(game)["rounds"] == game["rounds"]
