"""Too few prices for the places. tests/rules/prices.test.js has the same cases in JavaScript."""

from dataclasses import replace

import pytest

from scorekeeper.rules import preset
from scorekeeper.rules.apply import apply
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.errors import TooFewPrices
from scorekeeper.rules.prices import missing_prices, without_added_prices
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import new_game
from tests.support.house_rules import round_of, rules_of, save

FIVE = list("abcde")


def barbu(*prices):
    return rules_of({"name": "Barbu", "rounds": [round_of(tricks=1), round_of(place=prices)]})


FOR_FOUR, FOR_FIVE = barbu(45, 20, 5, -5), barbu(45, 20, 5, -5, -10)


def start(rules, seats):
    return new_game(rules, seats, "a", "2026-12-24")


def test_the_missing_prices_are_named_and_added_ones_can_be_left_out_again():
    assert missing_prices(FOR_FOUR, 5) == [FOR_FOUR.rounds[1]]
    assert missing_prices(FOR_FOUR, 4) == missing_prices(FOR_FIVE, 5) == []
    assert missing_prices(replace(FOR_FOUR, dealer_sits_out=True), 5) == []
    assert without_added_prices(FOR_FIVE, FOR_FOUR) == FOR_FOUR


def test_starting_joining_and_rearranging_into_too_few_prices_are_refused():
    four = start(FOR_FOUR, FIVE[:4])
    with pytest.raises(TooFewPrices):
        start(FOR_FOUR, FIVE)
    for game, command in [
        (four, {"kind": "join", "player": "e"}),
        (four, {"kind": "rearrange", "seats": FIVE}),
        (start(preset(), FIVE), {"kind": "rearrange", "rules": definition_of(FOR_FOUR)}),
    ]:
        with pytest.raises(TooFewPrices):
            apply(game, command)
    priced = apply(four, {"kind": "rearrange", "rules": definition_of(FOR_FIVE)})
    assert apply(priced, {"kind": "join", "player": "e"})["seats"] == FIVE


def test_a_game_that_was_stored_with_too_few_prices_plays_on_but_takes_no_more_players():
    stored = start(FOR_FIVE, FIVE) | {"rules": definition_of(FOR_FOUR)}
    counts = {"place": [1, 2, 3, 4, 5]}
    entry = {"players": FIVE, "counts": counts, "starter": None, "unchecked": False}
    played = apply(stored, {"kind": "enter", "round": "place", "entry": entry, "replaces": None})
    assert Sheet(apply(played, {"kind": "rearrange", "seats": FIVE[::-1]})).totals == (
        (0, -5, 5, 20, 45)
    )
    with pytest.raises(TooFewPrices):
        apply(played, {"kind": "join", "player": "f"})


def test_the_api_says_which_places_lack_points(group):
    rules = {"house_rules": save(group, {"name": "Barbu", "preset": "barbu"})["id"]}
    refused = group.post_game(list("ABCDEF"), rules=rules)
    assert (refused.status_code, refused.json["field"]) == (422, "rules")
    assert refused.json["detail"].startswith("Domino has no points for places 5 to 6.")
    game = group.start(rules=rules)
    refused = group.call("POST", f"/api/games/{game['id']}/players", {"name": "Åse"})
    assert refused.json["detail"].startswith("Domino has no points for place 5.")
