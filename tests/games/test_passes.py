"""Fan Tan's passes: worked out afterwards, or marked one by one during play."""

from uuid import uuid4

import pytest
from sqlalchemy import select

from scorekeeper.base.database import db
from scorekeeper.games.tables import Change
from scorekeeper.rules.entries import require_sound
from scorekeeper.rules.state import difference
from tests.support import reference
from tests.support.commands import deliver, entering, give, player_ids, reseat, take_over
from tests.support.files import export, take_in
from tests.support.house_rules import round_of, save
from tests.support.visitors import Program

FROM_KARIS = {"passes": [2, None, None, None], "cards_left": [0, 2, 3, 1]}


@pytest.fixture
def game(group):
    return group.play(group.start(), reference.ROUNDS[:3])


def marking(game, seat, mark=None):
    player, mark = player_ids(game)[seat], mark or str(uuid4())
    return {"kind": "mark_pass", "round": "fantan", "player": player, "mark": mark}


def mark(group, game, *seats):
    return deliver(group, game, *(marking(game, seat) for seat in seats)).json


def tallied(game):
    return game["tally"] and [game["tally"]["passes"].get(each) for each in player_ids(game)]


def undo(group, before, after):
    """As a phone does it, from the game that it saw before and after."""
    old, new = before["state"], after["state"]
    return give(group, after, "undo", before=difference(new, old), after=difference(old, new))


def test_one_players_passes_are_enough_and_a_retry_changes_nothing(group, game):
    saved = group.enter(game, 4, FROM_KARIS)
    fantan = saved["rounds"][3]
    assert (fantan["counts"], fantan["unchecked"]) == (reference.ROUNDS[3], False)
    assert group.enter(game, 4, FROM_KARIS) == saved


def test_a_seat_is_absent_only_if_it_is_null_in_every_counter(group):
    game = group.start(["Kari", "Åse", "Per", "Ola", "Liv"], first_dealer=1)
    counts = {"passes": [None, None, 3, None, None], "cards_left": [0, None, 2, 3, 1]}
    fantan = group.enter(game, 4, counts)["rounds"][3]
    assert (fantan["counts"]["passes"], fantan["points"]) == ([2, None, 3, 4, 2], [2, 4, 5, 7, 3])


@pytest.mark.parametrize(
    ("rules", "counts", "code", "field"),
    [
        ({}, {"passes": [None, None, 1, None]}, "turn_order", "counts.passes"),
        ({}, {"passes": [2, 9, None, None]}, "turn_order", "counts"),
        ({}, {"passes": [None] * 4}, "invalid", "counts.passes"),
        ({}, {"cards_left": [None, 0, 3, 1]}, "invalid", "counts.cards_left"),
        ({"fantan_starter": "holder"}, {}, "invalid", "starter"),
        ({"fantan_extra_turn": True}, {}, "turn_order", "counts.passes"),
    ],
)
def test_passes_that_cannot_be_worked_out_are_refused(group, rules, counts, code, field):
    game = group.start(rules={"house_rules": save(group, {"name": "Hytta", **rules})["id"]})
    refused = group.put(game, 4, FROM_KARIS | counts)
    assert (refused.status_code, refused.json["code"], refused.json["field"]) == (422, code, field)
    assert group.fetch(game) == game


@pytest.mark.parametrize(
    ("rules", "starter", "points"),
    [
        ({"fantan_starter": "holder"}, 1, [2, 6, 8, 4]),
        ({"dealer_leads": True}, None, [2, 5, 7, 4]),
        ({"counter_clockwise": True}, None, [2, 5, 7, 3]),
        ({"rounds": [round_of(passes=5, cards_left=2)] * 4}, None, [10, 19, 26, 12]),
    ],
)
def test_passes_are_worked_out_by_the_house_rules(group, rules, starter, points):
    game = group.start(rules={"house_rules": save(group, {"name": "Hytta", **rules})["id"]})
    fantan = group.enter(game, 4, FROM_KARIS, starter=starter)["rounds"][3]
    assert (fantan["points"], fantan["unchecked"]) == (points, False)


def test_a_round_that_nobody_counted_stays_unchecked_until_it_is_counted(app, group, game):
    group.enter(game, 4, FROM_KARIS | {"passes": [None] * 4}, uncounted=True)
    reseat(group, game, ["Per", "Ola", "Liv", "Kari"])
    game = group.call("PUT", f"/api/games/{game['id']}/rules", {"queen_points": 5}).json
    assert (game["rounds"][3]["points"], game["rounds"][3]["unchecked"]) == ([3, 5, 1, 0], True)

    elsewhere = Program(app)
    take_in(elsewhere, export(group, "json"))
    moved = reseat(elsewhere, elsewhere.games()[0], reference.NAMES)
    assert moved["rounds"][3]["unchecked"]

    counted = group.enter(game, 4, game["rounds"][3]["counts"], replaces=game["layout"])
    assert not counted["rounds"][3]["unchecked"]


def test_several_phones_make_one_tally_and_no_pass_counts_twice(group, game):
    again = marking(game, 1, "same")
    for commands in ([marking(game, 0), again], [again, marking(game, 0, "wrong")]):
        marked = deliver(group, game, *commands).json
    assert tallied(marked) == [2, 1, 0, 0]
    for _ in range(2):
        assert tallied(give(group, game, "unmark_pass", round="fantan", mark="wrong")) == [
            1,
            1,
            0,
            0,
        ]
    assert tallied(mark(group, game, *[3] * 60)) == [1, 1, 0, 52]


def test_marks_reach_watchers_but_neither_the_log_nor_the_revision(app, group, game):
    marked = mark(group, game, 0, 1)
    assert (marked["version"], marked["rounds"]) == (game["version"] + 1, game["rounds"])
    with app.app_context():
        assert len(db.session.scalars(select(Change).filter_by(game_id=game["id"])).all()) == 3


@pytest.mark.parametrize("from_the_log", [False, True])
def test_saving_drops_the_marks_and_undoing_that_brings_them_back(
    group, keeper, game, from_the_log
):
    marked = mark(group, game, 0, 0, 2)
    saved = deliver(group, game, entering(game, "fantan", reference.ROUNDS[3])).json
    assert mark(group, game, 1)["state"] == saved["state"]
    assert (saved["tally"], "marks" in saved["state"]["rounds"]["fantan"]) == (None, False)
    if from_the_log:
        keeper.get(f"{game['url']}/log").submit("Undo: Fan Tan saved")
    else:
        undo(group, marked, saved)
    assert group.fetch(game)["state"] == marked["state"]


@pytest.mark.parametrize("from_the_log", [False, True])
def test_undoing_a_takeover_keeps_the_passes_from_before_and_after(
    group, keeper, game, from_the_log
):
    before = mark(group, game, 1, 2)
    after = take_over(group, game, 1, "Åse")
    mark(group, after, 1, 3)
    # From a phone that has not heard of the takeover.
    assert tallied(mark(group, game, 1)) == [0, 3, 1, 1]
    if from_the_log:
        keeper.get(f"{game['url']}/log").submit("Undo: Seats or rules changed")
    else:
        undo(group, before, after)
    undone = group.fetch(game)
    assert (undone["players"], tallied(undone)) == (game["players"], [0, 3, 1, 1])
    redone = undo(group, after, undone)
    assert (redone["players"], tallied(redone)) == (after["players"], [0, 3, 1, 1])


def test_marks_do_not_stand_in_the_way_of_another_undo(group, game):
    sat_out = give(group, game, "sit_out", round="fantan", player=player_ids(game)[3])
    assert tallied(mark(group, game, 0)) == [1, 0, 0, None]
    assert tallied(undo(group, game, sat_out)) == [1, 0, 0, 0]
    joined = group.call("POST", f"/api/games/{game['id']}/players", {"name": "Åse"}).json
    mark(group, joined, 4, 1)
    assert tallied(undo(group, game, joined)) == [1, 1, 0, 0]


@pytest.mark.both_databases
def test_marks_follow_new_rules_new_seats_and_a_merge(group, keeper):
    game, mor = group.start(), group.start(["Mor", "Far"])["players"][0]
    mark(group, game, 0, 0, 2)
    group.call("PUT", f"/api/games/{game['id']}/rules", {"preset": "sjukamp"})
    reseat(group, game, ["Ola", "Per", "Kari"])
    keeper.post(f"{group.url}/players/{player_ids(game)[0]}/merge", {"into": mor["id"]})
    merged = group.fetch(game)
    assert (merged["players"][2]["name"], merged["tally"]["round"]) == ("Mor", "fantan")
    assert tallied(merged) == [1, 0, 2]


def test_a_whole_tally_can_be_put_in_place_of_the_marks(group, game):
    def put(*passes):
        tally = {"round": "fantan", "passes": dict(zip(player_ids(game), passes, strict=True))}
        return group.call("PUT", f"/api/games/{game['id']}/tally", tally).json

    deliver(group, game, marking(game, 0, "first"), marking(game, 0), marking(game, 1))
    assert tallied(changed := put(1, 0, 3, 0)) == [1, 0, 3, 0]
    assert put(1, 0, 3, 0) == changed
    assert tallied(give(group, game, "unmark_pass", round="fantan", mark="first")) == [0, 0, 3, 0]
    replaced = take_over(group, game, 2, "Åse")
    assert put(0, 0, 3, 0) == replaced
    saved = group.enter(game, 4, FROM_KARIS, replaces=replaced["layout"])
    assert put(1, 1, 1, 1) == saved


def test_worked_out_passes_follow_a_corrected_dealer_also_after_an_export(app, group, game):
    saved = group.enter(game, 4, FROM_KARIS)
    assert group.enter(game, 4, saved["rounds"][3]["counts"]) == saved
    elsewhere = Program(app)
    take_in(elsewhere, export(group, "json"))
    moved = elsewhere.games()[0]

    redealt = give(elsewhere, moved, "set_dealer", round="fantan", dealer=player_ids(moved)[0])

    fantan = redealt["rounds"][3]
    assert (fantan["points"], fantan["starter"], fantan["unchecked"]) == ([2, 6, 8, 4], 1, False)


def test_a_chosen_starter_stays_when_the_dealer_is_corrected(group, game):
    group.enter(game, 4, FROM_KARIS, starter=3)
    fantan = give(group, game, "set_dealer", round="fantan", dealer=player_ids(game)[0])["rounds"][
        3
    ]
    assert (fantan["points"], fantan["starter"]) == ([2, 5, 7, 4], 3)


def test_more_turns_than_cards_are_refused_but_such_a_stored_game_opens(group, game):
    refused = group.put(game, 4, FROM_KARIS | {"passes": [40, 41, 42, 40]})
    assert (refused.status_code, refused.json["code"]) == (422, "turn_order")

    stored = group.enter(game, 4, reference.ROUNDS[3])["state"]
    stored["rounds"]["fantan"]["entry"]["counts"]["passes"] = [40, 41, 42, 40]
    require_sound(stored)
