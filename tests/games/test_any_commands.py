"""Whatever the commands route accepts can be shown, exported and imported again.

`make thorough` tries more.
"""

import os
from collections import Counter
from copy import deepcopy
from random import Random
from uuid import uuid4

import pytest

from scorekeeper.rules import RulesError
from scorekeeper.rules.entries import MAX_TOTAL
from scorekeeper.rules.state import new_game
from tests.support import reference
from tests.support.cases import PEOPLE, random_command, random_rules
from tests.support.commands import deliver, player_ids
from tests.support.files import export, take_in
from tests.support.visitors import Program

NUMBERS = [0, -1, 53, 10_000, MAX_TOTAL, -MAX_TOTAL, MAX_TOTAL + 1, 10**30]
TEXTS = ["", "kind", "pass", "pass-x", "=1+1", "a\0b", "x" * 70, "2199-12-31", "year"]


def leaves(value):
    """Each as its container and its key there."""
    for key in value if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list) and value[key]:
            yield from leaves(value[key])
        else:
            yield value, key


def with_an_odd_value(random, value, seats):
    value = deepcopy(value)
    part, key = random.choice(list(leaves(value)))
    odd = {int: NUMBERS, bool: [True, False], list: [seats[:1], seats[:1] * 2, ["stranger"]]}
    part[key] = random.choice(odd.get(type(part[key]), [*TEXTS, *seats, None]))
    return value


def forged_undo(random, state):
    """An undo can put anything in place, so it is the widest door."""
    seats, round_id = state["seats"], random.choice(state["order"])
    round_, points = state["rounds"][round_id], [random.choice(NUMBERS) for _ in seats[:2]]
    scored = {"dealer": seats[0], "entry": {"players": seats[:2], "points": points}}
    before = random.choice(
        [
            {"stated_totals": dict.fromkeys(seats, random.choice(NUMBERS))},
            {"rounds": {round_id: round_ | scored}},
            {"rounds": {round_id: with_an_odd_value(random, round_, seats)}},
            {"successors": {random.choice([*TEXTS, *seats]): random.choice([*TEXTS, *seats])}},
            with_an_odd_value(random, {k: v for k, v in state.items() if k != "rounds"}, seats),
        ]
    )
    return {"kind": "undo", "before": before, "after": {}}


def play_at_random(group, random):
    """The game as it ends up, and how many commands got each status."""
    people = [{"id": each, "name": each} for each in PEOPLE]
    seats, game = random.sample(PEOPLE, random.randint(2, 8)), {"id": str(uuid4())}
    while "state" not in game:
        try:
            state = new_game(random_rules(random), seats, seats[0], "2026-12-24")
        except RulesError:
            continue
        game = deliver(group, game, {"kind": "start", "game": state}, people=people).json
    states, statuses = [game["state"]], Counter()
    for _ in range(30):
        command, luck = random_command(random, states), random.random()
        if luck < 0.25:
            command = forged_undo(random, states[-1])
        elif luck < 0.45:
            command = with_an_odd_value(random, command, states[-1]["seats"])
        answer = deliver(group, game, command, people=people)
        assert answer.status_code < 500, command
        statuses[answer.status_code] += 1
        if answer.status_code == 200:
            states.append(answer.json["state"])
    ending = [{"kind": "restore"}, {"kind": "end"}]
    for command in ending[: random.randint(1, 2)]:
        deliver(group, game, command)
    return group.fetch(game), statuses


def what_is_shown(game):
    rounds = [row | {"revision": None} for row in game["rounds"]]
    names = [player["name"] for player in game["players"]]
    tally = game["tally"] and [game["tally"]["passes"].get(each) for each in player_ids(game)]
    fields = ("totals", "places", "finished", "given_up", "played_on", "place", "note")
    return names, rounds, tally, [game[name] for name in fields]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_whatever_is_accepted_shows_exports_and_imports_again(app, group, keeper, seed):
    game, statuses = play_at_random(group, Random(seed))
    assert statuses[200] > 0
    player = f"/players/{player_ids(game)[0]}"
    pages = [game["url"], f"{game['url']}/log"]
    pages += [group.url + each for each in ("", "/games", "/standings", "/board", player)]
    assert {page: keeper.get(page).status for page in pages} == dict.fromkeys(pages, 200)
    for kind in ("csv", "xlsx"):
        export(group, kind)
    elsewhere = Program(app)
    assert take_in(elsewhere, export(group, "json"))["warnings"] == []
    assert [what_is_shown(each) for each in elsewhere.games()] == [what_is_shown(game)]


@pytest.mark.parametrize("points", [MAX_TOTAL + 1, -(10**30)])
def test_points_past_the_limit_are_refused_by_every_door(group, points):
    game = group.enter(group.start(), 1, reference.ROUNDS[0])
    state, seats = game["state"], player_ids(game)
    stated = {"stated_totals": dict.fromkeys(seats, points)}
    entry = {"players": seats, "points": [points] * 4}
    rounds = {"rounds": state["rounds"] | {"pass": state["rounds"]["pass"] | {"entry": entry}}}
    refused = deliver(group, game, {"kind": "describe", "details": stated})
    assert (refused.status_code, refused.json["detail"]) == (422, "A score has at most 7 digits")
    for patch in (stated, rounds):
        undo = {"kind": "undo", "before": patch, "after": {}}
        assert deliver(group, game, undo).status_code == 409
        start = {"kind": "start", "game": state | patch}
        assert deliver(group, {"id": str(uuid4())}, start).status_code == 422
    assert group.games() == [game]


def test_rounds_at_the_limit_may_add_up_to_more(app, group):
    game = group.play(group.start())
    rounds = {
        round_id: round_
        | {"entry": {"players": round_["entry"]["players"], "points": [MAX_TOTAL] * 4}}
        for round_id, round_ in game["state"]["rounds"].items()
    }
    deliver(group, game, {"kind": "undo", "before": {"rounds": rounds}, "after": {}})
    elsewhere = Program(app)
    assert take_in(elsewhere, export(group, "json"))["warnings"] == []
    assert elsewhere.games()[0]["totals"] == [5 * MAX_TOTAL] * 4
