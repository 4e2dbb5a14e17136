"""Spoils the address, the query, the form and the file of a good request for every route."""

import re
from io import BytesIO
from random import Random
from urllib.parse import quote, urlsplit

import pytest

from tests.support.bad_values import SEED, TEXTS, TRIES
from tests.support.routes import OLD_BOOK, Furnished, routes

pytestmark = pytest.mark.both_databases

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
# These take away what the others need.
LAST = [
    "draws.take_back",
    "group_cups.delete",
    "players.merge",
    "house_rules.delete",
    "exchange.undo",
    "trips.remove",
    "group.forget",
    "group.delete",
]
FILES = ["api_exchange.take_in", "exchange.index"]
# A spoiled key is refused by these, and the last takes the keeper's own away.
MAY_ASK_FOR_A_LINK = ["cups.sit_down", "joining.join", "group.delete"]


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
        if rule.endpoint in FILES:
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
    assert {*LAST, *FILES, *MAY_ASK_FOR_A_LINK} <= app.view_functions.keys()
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
                assert answer.status_code != 401 or rule.endpoint in MAY_ASK_FOR_A_LINK
                if answer.status_code >= 500:
                    failures.append(f"{method} {path[:150]} {str(options)[:400]}")
    assert failures == []
