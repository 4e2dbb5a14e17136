"""Walks every form that a keeper can reach, and sends each twice: a second tap, or a lost answer."""

import re
import sqlite3
from contextlib import closing, contextmanager
from copy import deepcopy

from scorekeeper.base.database import db
from tests.support.commands import give
from tests.support.routes import Furnished, everything_stored, routes
from tests.support.score_book import ScoreBook
from tests.support.visitors import Page, Visitor

# What a person would fill in, by the form's endpoint. The others are sent as they stand.
TYPED = {
    "cups.rename": {"name": "Jula"},
    "draws.change_tables": {"newcomers": "Nils"},
    "draws.next_draw": {"newcomers": "Nils"},
    "first_game.start": {"players-0": "Kari", "players-1": "Per"},
    "group.delete": {"name": "Hytta"},
    "group.settings": {"name": "Byen"},
    "group_cups.index": {"earlier": "2019: Bestefar"},
    "group_cups.start": {"name": "Jula", "newcomers": "Nils"},
    "house_rules.create": {"name": "Nye"},
    "joining.create_group": {"name": "Byen"},
    "new_game.start": {"players-0": "Kari", "players-1": "Nils"},
    "old_game.totals": {"total-0": "6"},
    "players.edit": {"name": "Mor"},
}
# These need a file or a link, and store nothing that a second one could double.
ELSEWHERE = {"exchange.index", "joining.join_by_pasting"}
# These are sent by a script.
ELSEWHERE |= {"moving.collect", "moving.pack"}
# These need games that are played out. Their own tests send them twice.
ELSEWHERE |= {"cups.close", "cups.reopen", "standings.change_over"}


def openers(app):
    """Each opens one page of a group."""

    def of_route(rule):
        return lambda world: world.keeper.get(world.path(rule), query_string=world.query(rule))

    for rule, method in routes(app):
        if (
            method == "GET"
            and "/api/" not in rule.rule
            and rule.endpoint not in ("static", "joining.join")
        ):
            yield of_route(rule)
    yield lambda world: world.keeper.get(world.finished["url"])
    yield lambda world: world.keeper.get(f"{world.finished['url']}?round=1")
    yield lambda world: world.keeper.get(f"{world.url}/rules/new?from=femkamp")
    yield lambda world: world.keeper.get(give(world, world.start(), "delete")["url"])
    yield lambda world: world.preview
    yield lambda world: world.keeper.get(f"{totals_alone(world)['url']}/totals")
    yield lambda world: Visitor(world.app).get("/")


def totals_alone(world):
    return ScoreBook(world.app, world.id).add(totals=[5, 19, 10, 12])


def forms_on(page, app):
    """By endpoint and variant, the address and the fields. The first button counts."""
    found, adapter = {}, app.url_map.bind("localhost")
    for action, fields in page.forms() if page.response.mimetype == "text/html" else ():
        if "csrf_token" in fields and fields.get("do", "save") == "save":
            endpoint, parameters = adapter.match(action.partition("?")[0], "POST")
            found.setdefault(
                (endpoint, parameters.get("mark") or parameters.get("role")), (action, fields)
            )
    return found


def filled_in(endpoint, fields):
    if endpoint == "game.save_round":
        counts = [name for name in fields if name.startswith("tricks-")]
        return fields | dict(zip(counts, "6322", strict=True))
    return fields | TYPED.get(endpoint, {})


def but_for_times(stored):
    return re.sub(r"datetime\.datetime\(.*?\)", "", repr(stored))


@contextmanager
def put_back_afterwards(world):
    """Quicker than furnishing a group for each form."""
    cookies, copy = deepcopy(world.keeper.client._cookies), sqlite3.connect(":memory:")
    with world.app.app_context():
        database = sqlite3.connect(db.engine.url.database)
    with closing(database), closing(copy):
        database.backup(copy)
        yield
        copy.backup(database)
    world.keeper.client._cookies = cookies


def faults_in_repeating(app, name, page):
    (action, fields), client = forms_on(page, app)[name], page.visitor.client

    def send():
        answer = Page(
            page.visitor,
            client.post(action, data=filled_in(name[0], fields), follow_redirects=True),
        )
        return "deleted" if "Hytta is deleted" in answer.text else (answer.status, answer.path)

    cookies = deepcopy(client._cookies)
    first, stored = send(), but_for_times(everything_stored(app))
    second = send()
    # With its answer, the first lost its cookie too.
    client._cookies = cookies
    if [second, send()] != [first, first]:
        yield name, first, second
    if but_for_times(everything_stored(app)) != stored:
        yield name, "changed twice"


def test_every_form_is_safe_to_send_twice_and_then_tells_the_truth(own_app):
    own_app.config["RATELIMIT_ENABLED"] = False
    world, found = Furnished(own_app), {}
    for open_page in openers(own_app):
        found = dict.fromkeys(forms_on(open_page(world), own_app), open_page) | found
    posts = {
        rule.endpoint
        for rule, method in routes(own_app)
        if method == "POST" and "/api/" not in rule.rule
    }
    assert posts - {endpoint for endpoint, _variant in found} <= ELSEWHERE
    faults = []
    for name, open_page in found.items():
        if name[0] not in ELSEWHERE:
            with put_back_afterwards(world):
                faults += faults_in_repeating(own_app, name, open_page(world))
    assert not faults, faults
