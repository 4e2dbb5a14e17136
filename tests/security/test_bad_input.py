"""Takes a good request for every route, and spoils it in one place at a time."""

import json
import os
import re
from io import BytesIO
from random import Random
from urllib.parse import quote, urlsplit

import pytest

from tests.support import reference
from tests.support.house_rules import DAVOSERJAZZ
from tests.support.routes import OLD_BOOK, Furnished, routes

pytestmark = pytest.mark.both_databases

TEXTS = [
    *("", " ", "\0", "a\0b", "-1", "0", "9", "1.5", "1e400", "NaN", "²", "٣", "9" * 30, "9" * 5000),
    *(
        "0001-01-01",
        "9999-12-31",
        "2026-02-30",
        "%s %(name)s {0}",
        "<b>",
        "'; --",
        "../..",
        "\u202e",
        "😀" * 50,
    ),
    *("true", "all", "up:99", "remove-0", "00000000-0000-0000-0000-000000000000"),
]
VALUES = [
    *TEXTS,
    None,
    True,
    -1,
    0,
    99,
    1.5,
    10**30,
    -(10**30),
    [],
    [[]],
    [None],
    {},
    {"": {}},
    "\ud800",
]
QUERY = [
    "after",
    "round",
    "replaces",
    "lang",
    "players",
    "player",
    "rules",
    "year",
    "from",
    "to",
    "scoring",
]
BODIES = {
    "api_groups.create": {"name": "Byen"},
    "api_games.start": {
        "players": reference.NAMES,
        "id": "5c0f1f6e-0d0e-4c5e-9a51-0123456789ab",
        "first_dealer": 1,
        "played_on": "2026-12-24",
        "rules": {"preset": "femkamp", "queen_points": 5, "opening_seven": "any"},
    },
    "api_games.record": {
        "counts": reference.ROUNDS[0],
        "starter": None,
        "unchecked": True,
        "replaces": 1,
    },
    "api_cups.start": {
        "name": "Påsken",
        "players": [*reference.NAMES, {"id": "new", "name": "Åse"}],
        "rules": {"preset": "sjukamp"},
    },
    "api_cups.draw": {"players": reference.NAMES, "final": False, "played_on": "2026-12-24"},
    "api_house_rules.create": DAVOSERJAZZ | {"taken_out": ["club_two"], "preset": "sjukamp"},
}
# These take away what the others need.
LAST = [
    "draws.take_back",
    "group_cups.delete",
    "players.merge",
    "house_rules.delete",
    "exchange.undo",
    "game_menu.delete",
    "group.leave",
    "group.delete",
]
TRIES = 12
SEED = int(os.environ.get("SEED", "8"))


def spoiled_json(value, random):
    if not value or not isinstance(value, dict | list) or random.random() < 0.15:
        return random.choice(VALUES)
    copy = value.copy()
    at = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[at]
    else:
        copy[at] = spoiled_json(copy[at], random)
    return copy


def spoiled_form(fields, random):
    spoiled = dict(fields)
    for name in random.sample(sorted(fields), min(len(fields), random.randint(1, 2))):
        if random.random() < 0.2:
            del spoiled[name]
        else:
            spoiled[name] = random.choice(TEXTS)
    return spoiled


def harvest(world):
    """The forms that the pages really have, by endpoint, and the query names that they use."""
    forms, query, finder = {}, set(QUERY), world.app.url_map.bind("localhost")
    reads = [
        rule for rule, method in routes(world.app) if method == "GET" and "/api/" not in rule.rule
    ]
    paths = [*map(world.path, reads), f"{world.game['url']}?round=1", world.finished["url"]]
    for page in [world.preview, *map(world.keeper.get, paths)]:
        query.update(re.findall(r"[?;](\w+)=", "".join(re.findall(r'href="(.*?)"', page.html))))
        for action, fields in page.forms():
            if "csrf_token" in fields:
                forms.setdefault(finder.match(urlsplit(action).path, "POST")[0], []).append(
                    (action, fields)
                )
            else:
                query.update(fields)
    return forms, sorted(query)


def bad_requests(world, rule, method, forms, query, random):
    path = world.path(rule)
    for name in sorted(rule.arguments):
        for text in ("\0", "9" * 30, random.choice(TEXTS)):
            yield world.path(rule, **{name: quote(text, safe="")}), {}
    for _ in range(2):
        yield (
            path,
            {"query_string": {name: random.choice(TEXTS) for name in random.sample(query, 6)}},
        )
    if method == "GET":
        return
    yield (
        path,
        {
            "data": b"\xff\0{",
            "content_type": random.choice(["application/json", "multipart/form-data"]),
        },
    )
    for _ in range(TRIES):
        if rule.endpoint in BODIES:
            body = json.dumps(spoiled_json(BODIES[rule.endpoint], random))
            yield path, {"data": body, "content_type": "application/json"}
        elif rule.endpoint in ("api_exchange.take_in", "exchange.index"):
            cells = re.split(b"([,\n])", OLD_BOOK)
            cells[random.randrange(len(cells))] = random.choice(TEXTS).encode()
            fields = spoiled_form({"rules": "femkamp"}, random) if random.random() < 0.3 else {}
            yield (
                path,
                {
                    "data": fields
                    | {
                        "file": (
                            BytesIO(b"".join(cells)),
                            random.choice(["a.csv", "\0", "😀" * 99]),
                        )
                    }
                },
            )
        elif rule.endpoint in forms:
            action, fields = random.choice(forms[rule.endpoint])
            yield action, {"data": spoiled_form(fields, random)}


def test_no_route_answers_bad_input_with_a_server_error(app, database):
    app.config["RATELIMIT_ENABLED"] = False
    # Each database gets bad input of its own.
    world, random, failures = Furnished(app), Random(SEED + bool(database)), []
    forms, query = harvest(world)
    assert len(forms) > 15
    token = re.search(r'data-csrf="(.+?)"', world.keeper.get(world.url).html)[1]
    headers = {"X-CSRFToken": token, "Authorization": f"Bearer {world.keeper_key}"}

    def turn(route):
        return (
            LAST.index(route[0].endpoint) if route[1] != "GET" and route[0].endpoint in LAST else -1
        )

    for rule, method in sorted(routes(app), key=turn):
        for path, options in bad_requests(world, rule, method, forms, query, random):
            if path.endswith("/keeper/renew"):
                continue
            with world.keeper.client.open(
                path, method=method, headers=headers, **options
            ) as answer:
                assert answer.status_code != 401 or rule.endpoint in (
                    "cups.sit_down",
                    "joining.join",
                    "group.delete",
                )
                if answer.status_code >= 500:
                    failures.append(f"{method} {path[:150]} {str(options)[:400]}")
    assert failures == []
