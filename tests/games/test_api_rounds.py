import pytest

from tests.support import reference
from tests.support.commands import reseat

TRICKS, OTHER = {"tricks": [3, 4, 5, 1]}, {"tricks": [13, 0, 0, 0]}
PASS_SHORT = {"passes": [2, 2, 4, 2], "cards_left": [0, 2, 3, 1]}


@pytest.fixture
def game(group):
    return group.start()


@pytest.mark.parametrize(
    ("number", "counts", "code", "detail"),
    [
        (1, {"tricks": [3, 4, 5, 0]}, "wrong_total", "12 of 13 tricks: one is missing"),
        (2, {"clubs": [3, 4, 5, 3]}, "wrong_total", "15 of 13 clubs: 2 too many"),
        (3, {"queens": [5, 0, 0, 0]}, "impossible", "Kari, queens: the count must be from 0 to 4"),
        (1, {"tricks": [3, -1, 5, 6]}, "impossible", "Per, tricks: the count must be from 0 to 13"),
        (1, {"tricks": [10**40, 0, 0, 0]}, "impossible", "Kari, tricks: the count must be from 0"),
        (4, PASS_SHORT, "turn_order", "do not fit the order of turns"),
        (4, {**PASS_SHORT, "cards_left": [0, 0, 3, 1]}, "impossible", "Kari and Per have no cards"),
        (4, {**PASS_SHORT, "cards_left": [1, 2, 3, 1]}, "impossible", "Nobody went out"),
        (1, {"tricks": [3, 4, 6]}, "invalid", "counts.tricks: must be 4 whole numbers"),
        (1, {"clubs": [3, 4, 5, 1]}, "invalid", "counts.clubs: not known. Use one of: tricks"),
        *[
            (1, {"tricks": [3, 4, 5, one]}, "invalid", "counts.tricks.3")
            for one in ("1", 1.0, True)
        ],
    ],
)
def test_a_refusal_gives_the_cause_and_stores_nothing(group, game, number, counts, code, detail):
    refused = group.put(game, number, counts)
    assert (refused.status_code, refused.json["code"]) == (422, code)
    assert detail in refused.json["detail"]
    assert group.fetch(game) == game


@pytest.mark.parametrize(
    "fields", [{"unchecked": "yes"}, {"replaces": -1}, {"starter": 0}, {"force": True}]
)
def test_the_other_fields_are_read_strictly_too(group, game, fields):
    refused = group.put(game, 1, TRICKS, **fields)
    assert (refused.status_code, refused.json["field"]) == (422, *fields)


def test_the_detail_is_in_the_requests_language(group, game):
    path, body = f"/api/games/{game['id']}/rounds/1", {"counts": {"tricks": [3, 4, 5, 0]}}
    refused = group.call("PUT", path, body, headers={"Accept-Language": "nb"})
    assert refused.json["detail"] == "12 av 13 stikk: det mangler 1"


def test_an_unchecked_round_scores_as_entered_and_is_marked(group, game):
    saved = group.enter(game, 4, PASS_SHORT, unchecked=True)["rounds"][3]
    assert (saved["points"], saved["unchecked"]) == ([2, 4, 7, 3], True)


def test_a_retry_changes_nothing(group, game):
    saved = group.enter(game, 4, reference.ROUNDS[3])
    assert group.enter(game, 4, reference.ROUNDS[3], starter=0) == saved


def test_the_later_of_two_keepers_gets_a_conflict_with_the_present_state(group, game):
    saved = group.enter(game, 1, TRICKS)
    late = group.put(game, 1, OTHER)
    assert (late.status_code, late.json["code"], late.json["game"]) == (409, "conflict", saved)
    assert group.enter(game, 1, OTHER, replaces=1)["rounds"][0]["revision"] == 2


def test_rounds_come_in_any_order_and_clearing_one_reopens_the_game(group, game):
    for number in (5, 2, 4, 1, 3):
        assert not game["finished"]
        game = group.enter(game, number, reference.ROUNDS[number - 1])
    assert game["finished"]
    path = f"/api/games/{game['id']}/rounds/5"
    assert group.call("DELETE", path).status_code == 409
    assert group.call("DELETE", f"{path}?replaces=one").json["field"] == "replaces"
    cleared = group.call("DELETE", f"{path}?replaces=1").json
    assert (cleared["finished"], cleared["totals"]) == (False, [11, 22, 12, 14])
    assert (cleared["rounds"][4]["revision"], cleared["rounds"][4]["counts"]) == (2, None)
    assert group.call("DELETE", f"{path}?replaces=1").json == cleared


def test_an_entry_made_before_the_seats_changed_is_a_conflict(group, game):
    reseat(group, game, ["Per", "Kari", "Ola", "Liv"])
    assert [row["revision"] for row in group.fetch(game)["rounds"]] == [1] * 5
    assert group.put(game, 1, TRICKS).status_code == 409


@pytest.mark.parametrize("number", [0, 6, 10**30])
def test_a_round_that_the_game_lacks_is_not_found(group, game, number):
    assert group.put(game, number, TRICKS).json["code"] == "not_found"
