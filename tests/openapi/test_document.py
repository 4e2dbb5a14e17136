"""Holds /api/openapi.json to the running server. `make thorough` tries harder."""

import os
import re

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.strategies import one_of
from schemathesis import GenerationMode

from tests.support import reference
from tests.support.cups import Cup
from tests.support.routes import OLD_BOOK, Furnished, routes
from tests.support.server import ROOT, Server

REQUESTS_FOR_A_ROUTE = int(os.environ.get("REQUESTS", "4"))


def api_routes(app):
    return {
        (re.sub(r"<(?:[^<>]*:)?(\w+)>", r"{\1}", rule.rule), method.lower()): rule
        for rule, method in routes(app)
        if rule.rule.startswith(("/api/", "/healthz"))
    }


def test_every_route_is_described_for_anyone_to_read(app):
    """One that is missing needs `@Described(...)` and a docstring."""
    document = app.test_client().get("/api/openapi.json").json
    schemathesis.openapi.from_dict(document).validate()
    described = {
        (path, method): operation
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    assert {route for route in described if described[route]["summary"]} == set(api_routes(app))
    assert {path for (path, _), each in described.items() if not each["security"]} == {
        "/healthz",
        "/api/groups",
        "/api/openapi.json",
    }


def test_the_manual_names_every_route(app):
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    for path, method in api_routes(app):
        shape = re.sub(r"\\{\w+\\}", r"\\w+", re.escape(path))
        assert re.search(f"`{method.upper()} {shape}[`?]", manual), (method, path)


def acceptable_bodies(world):
    """For the routes where a generated body is seldom one that the game allows."""
    kari = world.owned["player_id"]
    join = {"id": "first", "command": {"kind": "join", "player": kari, "before": None}}
    return {
        "api_cups.start": {"name": "Jula", "players": reference.NAMES},
        "api_exchange.take_in": {"file": OLD_BOOK.replace(b"2025", b"2023")},
        "api_games.adjust": {"player": kari, "points": 3},
        "api_games.change_rules": {"queen_points": 5, "absent_score": "worst"},
        "api_games.commands": {"game": world.game["id"], "commands": [join]},
        "api_games.join": {"name": "Åse"},
        "api_games.record": {"counts": reference.ROUNDS[1]},
        "api_games.start": {"players": reference.NAMES},
        "api_games.tally": {"round": "fantan", "passes": {kari: 1}},
        "api_groups.create": {"name": "Byen"},
        "api_house_rules.create": {"name": "Våre"},
        "api_players.rename": {"name": "Karianne", "short_name": "K"},
        "api_trips.create": {"name": "Julen", "from": "2026-12-20", "to": "2027-01-01"},
    }


def test_generated_requests_get_the_answers_that_are_described(own_app):
    app, world = own_app, Furnished(own_app)
    with Server(app.config["DATA_DIR"], RATELIMIT_ENABLED="false") as server:
        document = server.call("GET", "/api/openapi.json")[1]
        # A later release may add fields, but this one must describe all that it sends.
        for model in document["components"]["schemas"].values():
            if "properties" in model:
                model.setdefault("additionalProperties", False)
        schema = schemathesis.openapi.from_dict(document)
        # The game refuses much that the types allow, and tests/security tries every wrong key.
        left_out = ["positive_data_acceptance", "ignored_auth"]
        schema.config.checks.update(excluded_check_names=left_out)
        asked = {
            "base_url": f"http://127.0.0.1:{server.port}",
            "headers": {"Authorization": f"Bearer {world.keeper_key}"},
        }
        bodies = acceptable_bodies(world)
        for (path, method), rule in api_routes(app).items():
            # A stream has no end to wait for.
            if path.endswith("/events"):
                continue
            game = world.play(world.start(), reference.ROUNDS[:1])
            if rule.endpoint == "api_cups.close":
                world.owned["cup_id"] = (cup := Cup(world, reference.NAMES)).id
                cup.play_draw()
            real = world.path(rule, game_id=game["id"], number=2)
            in_path = app.url_map.bind("").match(real, method)[1]
            in_path = {name: str(value) for name, value in in_path.items()}
            body = {"body": bodies[rule.endpoint]} if rule.endpoint in bodies else {}
            case = schema[path][method].Case(path_parameters=in_path, **body)
            answer = case.call_and_validate(**asked)
            assert answer.status_code < 300, (rule, answer.text)
            fuzz(case.operation, {name: in_path[name] for name in in_path if "_id" in name}, asked)


def fuzz(operation, ids, asked):
    modes = list(GenerationMode) if operation.body else [GenerationMode.POSITIVE]

    @seed(int(os.environ.get("SEED", "17")))
    @settings(
        max_examples=REQUESTS_FOR_A_ROUTE,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(one_of([operation.as_strategy(mode, path_parameters=ids) for mode in modes]))
    def ask(case):
        case.call_and_validate(**asked)

    ask()
