from random import Random

import pytest

from scorekeeper.rules import play_game, preset
from scorekeeper.rules.apply import apply
from scorekeeper.rules.by_seat import from_seats
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import new_game
from tests.support import reference
from tests.support.commands import deliver, entering, give, player_ids, reseat, take_over
from tests.support.house_rules import FANTAN, round_of, rules_of, save


@pytest.fixture
def game(group):
    return group.play(group.start())


def by_rules(key, **options):
    return {"kind": "rearrange", "rules": definition_of(preset(key, **options))}


def by_house_rules(group, body):
    started = group.start(rules={"house_rules": save(group, body)["id"]})
    return {"kind": "rearrange", "rules": started["state"]["rules"]}


def clearing(game, round_id):
    return {"clears": {round_id: game["state"]["rounds"][round_id]["entry"]}}


def totals_by_name(game):
    return dict(zip((each["name"] for each in game["players"]), game["totals"], strict=True))


def dealers(game):
    return [row["dealer"] for row in game["rounds"]]


@pytest.mark.both_databases
def test_counts_and_the_starter_follow_their_players(group, game):
    mended = reseat(group, game, ["Ola", "Liv", "Kari", "Per"])
    assert totals_by_name(mended) == totals_by_name(game)
    fantan = mended["rounds"][3]
    assert (fantan["counts"]["passes"], fantan["starter"]) == ([4, 2, 2, 3], 2)
    assert not fantan["unchecked"]


def test_a_new_name_takes_over_from_the_one_who_is_gone(keeper, group):
    game = take_over(group, group.play(group.start(), reference.ROUNDS[:1]), 1, "Nils")
    assert totals_by_name(game) == {"Kari": 3, "Nils": 4, "Ola": 5, "Liv": 1}
    assert "Nils takes over the points of Per" in keeper.get(f"{game['url']}/log").text


def test_whoever_is_back_after_a_takeover_gets_their_own_numbers(group):
    game = group.play(group.start(), reference.ROUNDS[:1])
    per, waited = player_ids(game)[1], entering(game, "clubs", {"clubs": [0, 13, 0, 0]})
    take_over(group, game, 1, "Åse")
    assert deliver(group, game, waited).status_code == 409
    assert give(group, game, "join", player=per)["state"]["successors"] == {}
    passed = {"kind": "mark_pass", "round": "fantan", "player": per, "mark": "m"}
    game = deliver(group, game, waited, passed).json
    assert game["rounds"][1]["counts"] == {"clubs": [0, None, 0, 0, 13]}
    assert game["tally"]["passes"][per] == 1


def test_a_takeover_that_a_stored_game_still_remembers_is_over_once_the_player_is_back():
    stored = new_game(preset(), ["per", "åse"], "per", "2026-12-24") | {
        "successors": {"per": "åse"}
    }
    marked = apply(stored, {"kind": "mark_pass", "round": "fantan", "player": "per", "mark": "m"})
    replaced = apply(marked, {"kind": "rearrange", "takeovers": {"per": "bo"}})
    assert replaced["successors"] == {"per": "bo"}
    assert replaced["rounds"]["fantan"]["marks"] == [{"id": "m", "player": "bo"}]


def test_rounds_move_to_their_place_in_the_new_order(group, game):
    mended = deliver(group, game, by_rules("sjukamp")).json
    moved = [reference.POINTS[index] for index in (0, 1, 3, 2, 4)]
    assert [each["points"] for each in mended["rounds"]] == [*moved, None, None]
    assert not mended["finished"]


def test_a_round_with_no_place_is_named_first_and_comes_back_by_undo(keeper, group, game):
    game = deliver(group, game, by_rules("sjukamp")).json
    before = group.enter(game, 6, {"tricks": [13, 0, 0, 0]}, replaces=game["layout"])
    refused = deliver(group, game, by_rules("femkamp"))
    assert refused.json["detail"] == "rules: That would clear what is entered in Trump"
    cleared = deliver(group, game, by_rules("femkamp") | clearing(before, "trump")).json
    assert cleared["totals"] == reference.TOTALS
    log = keeper.get(f"{game['url']}/log")
    assert "One round was cleared" in log.text
    log.submit("Undo")
    assert group.fetch(game)["state"] == before["state"]


def test_counts_that_no_longer_add_up_are_cleared_or_knowingly_kept(group):
    taken_out = ["club_two", "diamond_two", "heart_two", "spade_two"]
    twelve_clubs = by_house_rules(group, {"name": "Hytta", "taken_out": taken_out})
    game = group.enter(group.start(["A", "B", "C"]), 2, {"clubs": [5, 4, 4]})
    assert deliver(group, game, twelve_clubs).status_code == 422
    clubs = deliver(group, game, twelve_clubs | {"unchecked": True}).json["rounds"][1]
    assert (clubs["points"], clubs["unchecked"]) == ([5, 4, 4], True)
    assert not deliver(group, game, by_rules("femkamp")).json["rounds"][1]["unchecked"]
    cleared = deliver(group, game, twelve_clubs | clearing(game, "clubs")).json
    assert cleared["rounds"][1]["points"] is None


def test_fan_tan_that_was_played_before_the_seats_changed_is_kept(group):
    game = group.enter(group.start(), 4, {"passes": [3, 2, 2, 2], "cards_left": [1, 0, 1, 1]})
    fantan = reseat(group, game, ["Kari", "Ola", "Per", "Liv"])["rounds"][3]
    assert (fantan["points"], fantan["unchecked"]) == ([4, 3, 2, 3], False)


def test_a_dealer_who_was_put_right_stays_so_when_the_rules_or_seats_change(group):
    game = group.play(group.start(), reference.ROUNDS[:1])
    give(group, game, "set_dealer", round="clubs", dealer=player_ids(game)[3])
    assert dealers(deliver(group, game, by_rules("sjukamp")).json) == [0, 3, 0, 1, 2, 3, 0]
    assert dealers(reseat(group, game, ["Kari", "Liv", "Per", "Ola"])) == [0, 1, 2, 3, 0, 1, 2]


def test_after_a_move_to_rules_in_laps_the_sheet_names_all_who_deal_a_lap(group, keeper):
    trex = {"name": "Trex", "rounds": [CLUBS, PASS], "counter_clockwise": True}
    trex |= {"each_deals_all": True, "dealer_chooses": True}
    game = group.play(group.start(), reference.ROUNDS[:1])
    deliver(group, game, by_house_rules(group, trex))
    sheet = keeper.get(f"{game['url']}?round=all").text
    assert "Kari deals · Per deals Clubs Pass 3 4 5 1 Kari deals Clubs Pass Liv deals" in sheet


@pytest.mark.parametrize("names", [[*reference.NAMES, "Nils"], ["Kari", "Per", "Ola"]])
def test_the_number_of_players_is_fixed_once_a_round_is_entered(group, names):
    game = reseat(group, group.start(), names)
    played = reseat(group, game, reference.NAMES)
    played = group.enter(game, 1, reference.ROUNDS[0], replaces=played["layout"])
    refused = deliver(group, game, {"kind": "rearrange", "seats": player_ids(game)})
    assert (refused.status_code, group.fetch(game)) == (409, played)


def test_imported_points_and_totals_follow_their_players(book, group):
    game = book.add(points=[None, None, [4, 8, 0, 4], None, None], totals=reference.TOTALS)
    mended = reseat(group, game, reference.NAMES[::-1], rules=definition_of(preset("sjukamp")))
    assert (mended["rounds"][3]["points"], mended["totals"]) == ([4, 0, 8, 4], [12, 10, 19, 5])


def test_a_round_of_poker_that_waited_does_not_land_in_yatzy(group):
    poker = save(group, {"name": "Poker", "rounds": [POKER]})
    game = group.start(rules={"house_rules": poker["id"]})
    waited = entering(game, "free", {"free": [1, 2, 3, 4]})
    deliver(group, game, by_house_rules(group, {"name": "Yatzy", "rounds": [YATZY]}))
    assert deliver(group, game, waited).status_code == 409


@pytest.mark.parametrize("players", [3, 5, 6])
def test_a_checked_fan_tan_moves_with_its_dealer_and_the_deal_goes_on_from_there(group, players):
    game = group.start(list("ABCDEF"[:players]), rules={"preset": "sjukamp"})
    for played in play_game(preset("sjukamp"), players, Random(players))[:3]:
        game = group.enter(game, played.deal.number, played.counts, starter=played.starter)
    moved = group.call("PUT", f"/api/games/{game['id']}/rules", {"preset": "femkamp"}).json
    assert moved["totals"] == game["totals"]
    assert not any(each["unchecked"] for each in moved["rounds"])
    assert [each["dealer"] for each in moved["rounds"]] == [0, 1, 3 % players, 2, 4 % players]


PASS, GRAND, CLUBS = round_of(tricks=1), round_of(tricks=-1), round_of(clubs=1)
POKER, YATZY = round_of("Poker", free=None), round_of("Yatzy", free=None)


@pytest.mark.parametrize(
    ("old", "new", "entered", "matched"),
    [
        ([PASS, GRAND], [GRAND, PASS], [0, 1], {0: 1, 1: 0}),
        ([PASS, CLUBS], [GRAND, CLUBS], [0], {}),
        ([FANTAN, PASS, PASS], [PASS, PASS], [1, 2], {1: 1, 2: 0}),
        ([PASS, PASS], [CLUBS, PASS], [0, 1], {1: 1}),
        ([PASS, round_of(tricks=2)], [round_of(tricks=2), PASS], [0], {0: 1}),
        ([POKER, PASS], [YATZY, PASS], [0, 1], {1: 1}),
        ([POKER, YATZY], [YATZY, POKER], [0], {0: 1}),
        ([round_of(free=None)], [YATZY], [0], {}),
        ([round_of("Poker", tricks=1)], [round_of("Yatzy", tricks=1)], [0], {}),
        ([PASS], [round_of("Nolo", tricks=1)], [0], {0: 0}),
    ],
)
def test_a_round_goes_to_the_one_that_is_most_like_it(old, new, entered, matched):
    old, new = (rules_of({"rounds": rounds}) for rounds in (old, new))
    rounds = [
        {"dealer": 0, "entry": {"points": [at, 0]} if at in entered else None}
        for at in range(len(old.rounds))
    ]
    game = from_seats(old, ["a", "b"], rounds, "2026-12-24")
    clears = {name: round_["entry"] for name, round_ in game["rounds"].items()}
    moved = Sheet(apply(game, {"kind": "rearrange", "rules": definition_of(new), "clears": clears}))
    assert {row.points[0]: row.number - 1 for row in moved.scored} == matched
