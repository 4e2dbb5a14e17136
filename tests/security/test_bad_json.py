"""Takes a body that each JSON route accepts, and spoils it in one place at a time."""

import json
from copy import deepcopy
from random import Random
from typing import get_args, get_type_hints
from uuid import uuid4

import pytest

from scorekeeper.rules.commands import Command
from scorekeeper.web.described import DESCRIPTIONS
from tests.support import reference
from tests.support.bad_values import SEED, TRIES, VALUES
from tests.support.commands import entering, player_ids
from tests.support.house_rules import DAVOSERJAZZ
from tests.support.routes import Furnished, routes

pytestmark = pytest.mark.both_databases


def every_command(game):
    """Each kind, in an order in which all are accepted. They start a game of their own."""
    kari, per, *_ = seats = player_ids(game)
    state, enter = game["state"], entering(game, "pass", reference.ROUNDS[0])
    penalty = {"id": "penalty", "player": per, "points": 5, "reason": "Fulgte ikke farge"}
    commands = [
        {"kind": "start", "game": state, "clock": "2026-12-24T20:00:00"},
        {"kind": "rearrange", "seats": seats[::-1], "rules": state["rules"], "first_dealer": per},
        {"kind": "set_dealer", "round": "pass", "dealer": kari, "unchecked": False},
        enter,
        {"kind": "mark_pass", "round": "fantan", "player": kari, "mark": "first"},
        {"kind": "unmark_pass", "round": "fantan", "mark": "first"},
        {"kind": "sit_out", "round": "clubs", "player": per},
        {"kind": "sit_in", "round": "clubs", "player": per},
        {"kind": "adjust", "adjustment": penalty},
        {"kind": "take_back", "adjustment": "penalty"},
        {"kind": "describe", "details": {"note": "Jul"}, "replaces": {"note": ""}},
        {"kind": "undo", "before": {"note": ""}, "after": {"note": "Jul"}},
        *({"kind": kind} for kind in ("end", "resume", "give_up", "resume", "delete", "restore")),
        {"kind": "clear", "round": "pass", "replaces": enter["entry"]},
        {"kind": "join", "player": "newcomer", "before": per},
        {"kind": "leave", "player": per},
    ]
    return {
        "game": str(uuid4()),
        "people": [{"id": "newcomer", "name": "Nils"}],
        "commands": [{"id": str(at), "command": each} for at, each in enumerate(commands)],
    }


def good_bodies(game):
    """For a game that has just begun, and a cup with no draw."""
    name, twos = uuid4().hex, [f"{suit}_two" for suit in ("diamond", "heart", "spade", "club")]
    return {
        "api_cups.draw": {"players": reference.NAMES, "final": False, "played_on": "2026-12-24"},
        "api_cups.start": {
            "name": name,
            "players": [*reference.NAMES, {"id": "new", "name": "Åse"}],
            "rules": {"preset": "sjukamp"},
        },
        "api_games.adjust": {"player": player_ids(game)[0], "points": 5, "reason": "Juks"},
        "api_games.change_rules": {"preset": "sjukamp", "queen_points": 5},
        "api_games.commands": every_command(game),
        "api_games.join": {"name": "Nils", "id": str(uuid4()), "seat": 1},
        "api_games.record": {
            "counts": reference.ROUNDS[0],
            "starter": None,
            "unchecked": True,
            "replaces": 0,
        },
        "api_games.start": {
            "players": reference.NAMES,
            "id": str(uuid4()),
            "first_dealer": 1,
            "played_on": "2026-12-24",
            "rules": {"preset": "femkamp", "queen_points": 5, "opening_seven": "any"},
        },
        "api_games.tally": {"round": "fantan", "passes": dict.fromkeys(player_ids(game), 1)},
        "api_groups.create": {"name": "Byen", "request_id": str(uuid4())},
        "api_house_rules.create": DAVOSERJAZZ | {"name": name, "taken_out": twos},
        "api_players.rename": {"name": name, "short_name": "K"},
        "api_trips.create": {"name": name, "from": "2020-03-20", "to": "2020-03-29"},
    }


def places_in(value):
    """Each as its container and its key there."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def spoiled(body, random):
    body = deepcopy(body)
    # One command at a time, or the many fields of the rules would take most of the tries.
    part = random.choice([body, *body.get("commands", ())])
    container, key = random.choice(list(places_in(part)))
    if random.random() < 0.1:
        del container[key]
    else:
        container[key] = random.choice(VALUES)
    return body


def begin_afresh(world, rule):
    """What has been accepted could make the next body stale, and so refused unread."""
    if "game_id" in rule.arguments:
        world.game = world.start()
    if "cup_id" in rule.arguments:
        cup = {"name": uuid4().hex, "players": reference.NAMES}
        world.owned["cup_id"] = world.call("POST", f"/api/groups/{world.id}/cups", cup).json["id"]


def test_no_route_answers_a_spoiled_body_with_a_server_error(app, database):
    app.config["RATELIMIT_ENABLED"] = False
    world, random, failures = Furnished(app), Random(SEED + bool(database)), []
    world.game = world.start()
    take_json = {
        rule.endpoint: (rule, method)
        for rule, method in routes(app)
        if getattr(DESCRIPTIONS.get(app.view_functions[rule.endpoint]), "body", None)
    }
    assert take_json.keys() == good_bodies(world.game).keys()
    kinds = {kind for each in get_args(Command) for kind in get_args(get_type_hints(each)["kind"])}
    assert kinds < {each["command"]["kind"] for each in every_command(world.game)["commands"]}

    for endpoint, (rule, method) in take_json.items():
        begin_afresh(world, rule)
        good = world.call(method, world.path(rule), good_bodies(world.game)[endpoint])
        assert good.status_code < 300, (endpoint, good.json)
        begin_afresh(world, rule)
        for _ in range(TRIES * (15 if endpoint == "api_games.commands" else 2)):
            text = json.dumps(spoiled(good_bodies(world.game)[endpoint], random))
            answer = world.call(
                method, world.path(rule), data=text, content_type="application/json"
            )
            if answer.status_code < 300:
                begin_afresh(world, rule)
            elif answer.status_code >= 500:
                failures.append(f"{endpoint} {text[-3000:]}")
    assert failures == []
