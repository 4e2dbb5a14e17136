"""Walks the whole route map. A new route is held to this, or must be named here as an exception."""

import re

import pytest

from scorekeeper.groups.guests import AT_A_TABLE
from tests.support.routes import Furnished, everything_stored, routes
from tests.support.visitors import Program, Visitor

OPEN_TO_ALL = {
    "api_description.show",
    "api_groups.create",
    "api_groups.health",
    "cups.sit_down",
    "first_game.start",
    "group.forget",
    "group.leave",
    "joining.ask_for_link",
    "joining.create_group",
    "joining.index",
    "joining.join",
    "joining.join_by_pasting",
    "joining.my_groups",
    "moving.arrive",
    "moving.collect",
    "moving.pack",
    "moving.prove",
    "offline.manifest",
    "offline.shell",
    "offline.worker",
    "read_only.show",
    "rulebook.index",
    "rulebook.of_preset",
    "rulebook.sheet_of_preset",
    "static",
}
NEEDS_ANY_KEY = {"api_groups.own_group"}
# Asked about something that is not there, these lead back to a page that says how things stand.
LEAD_BACK = {
    ("group_cups.delete", "GET"),
    ("group_cups.delete", "POST"),
    ("group_cups.news", "GET"),
    ("house_rules.delete", "POST"),
    ("exchange.undo", "GET"),
    ("exchange.undo", "POST"),
}
# Every other route that reads must be in one of these two.
VIEWERS_MAY_READ = {
    "api_cups.show",
    "api_events.of_game",
    "api_events.of_group",
    "api_exchange.export",
    "api_exchange.imports",
    "api_games.index",
    "api_games.show",
    "api_games.show_kit",
    "api_groups.own_group",
    "api_house_rules.index",
    "api_stats.show",
    "api_trips.index",
    "api_trips.show",
    "board.score",
    "board.show",
    "cups.of_game",
    "cups.show",
    "exchange.index",
    "game.show",
    "game_menu.show_log",
    "group.more",
    "group_cups.index",
    "group_cups.news",
    "group_home.show",
    "history.show",
    "house_rules.index",
    "players.index",
    "players.show",
    "rulebook.of_game",
    "rulebook.of_group",
    "rulebook.round_of_game",
    "rulebook.sheet_of_game",
    "rulebook.sheet_of_group",
    "share.show",
    "share.to_follow",
    "standings.show",
    "standings.show_duel",
    "standings.show_evening",
    "standings.show_ratings",
    "standings.show_records",
    "standings.show_titles",
    "standings.show_tonight",
    "standings.story",
    "trips.index",
    "trips.show",
}
KEEPERS_ONLY = {
    "cups.rename",
    "draws.change_tables",
    "draws.codes",
    "draws.next_draw",
    "exchange.undo",
    "group.delete",
    "group.settings",
    "group_cups.delete",
    "group_cups.start",
    "group_home.deleted_games",
    "house_rules.create",
    "house_rules.delete",
    "house_rules.edit",
    "new_game.begin",
    "new_game.start",
    "old_game.begin",
    "old_game.enter",
    "old_game.totals",
    "players.edit",
    "players.merge",
    "read_only.of_a_cup",
    "read_only.of_a_game",
    "share.to_keep_score",
    "read_only.of_a_trip",
    "read_only.of_an_evening",
    "trips.ask_to_remove",
    "trips.create",
    "trips.edit",
}


@pytest.fixture(scope="module")
def app(running_app):
    with running_app(None) as app:
        yield app


@pytest.fixture
def world(app):
    return Furnished(app)


def guarded(app):
    return [(rule, method) for rule, method in routes(app) if rule.endpoint not in OPEN_TO_ALL]


def statuses(world, chosen, client, headers=None):
    """Nothing that is stored may change meanwhile."""
    before, found = everything_stored(world.app), {}
    for rule, method in chosen:
        with client.open(world.path(rule), method=method, headers=headers) as response:
            found.setdefault(response.status_code, set()).add(f"{method} {rule.endpoint}")
    assert everything_stored(world.app) == before
    return found


def with_token(visitor):
    return visitor.client, {
        "X-CSRFToken": re.search(r'data-csrf="(.+?)"', visitor.get("/groups").html)[1]
    }


def as_browser_and_program(app, key):
    return with_token(Visitor(app, key)), (app.test_client(), {"Authorization": f"Bearer {key}"})


def test_an_outsider_gets_401_everywhere(app, world):
    assert len(guarded(app)) > 70
    for client, headers in as_browser_and_program(app, "0" * 32):
        assert set(statuses(world, guarded(app), client, headers)) == {401}


def test_another_groups_keeper_gets_404_everywhere(app, world):
    chosen = [route for route in guarded(app) if route[0].endpoint not in NEEDS_ANY_KEY]
    for client, headers in as_browser_and_program(app, Program(app, "Byen").keeper_key):
        assert set(statuses(world, chosen, client, headers)) == {404}


def test_a_renewed_link_gets_401_everywhere(app, world):
    holders = as_browser_and_program(app, world.keeper_key)
    world.keeper.post(f"{world.url}/share/keeper/renew")
    for client, headers in holders:
        assert set(statuses(world, guarded(app), client, headers)) == {401}


def test_a_read_only_link_opens_no_other_route(app, world):
    reader = Visitor(app)
    assert reader.get(f"/see/{world.read_only_key}").status == 200
    world.game = world.finished
    for client, headers in (with_token(reader), *as_browser_and_program(app, world.read_only_key)):
        assert set(statuses(world, guarded(app), client, headers)) == {401}
    assert reader.get(f"/table/{world.read_only_key}").status == 401


def test_a_tables_key_opens_only_the_scoring_of_its_own_game(app, world):
    scorer = Visitor(app)
    assert scorer.get(f"/table/{world.table_key}").path == world.table["url"]
    assert scorer.get(f"/see/{world.table_key}").status == 404
    holders = with_token(scorer), *as_browser_and_program(app, world.table_key)[1:]
    for client, headers in holders:
        assert set(statuses(world, guarded(app), client, headers)) == {401}
    world.game = world.table
    scoring = [route for route in guarded(app) if route[0].endpoint in AT_A_TABLE]
    others = [route for route in guarded(app) if route not in scoring]
    assert {rule.endpoint for rule, _method in scoring} == AT_A_TABLE
    for client, headers in holders:
        assert set(statuses(world, others, client, headers)) == {401}
        reads = [route for route in scoring if route[1] == "GET"]
        assert set(statuses(world, reads, client, headers)) == {200}


def test_a_viewer_can_write_nothing(app, world):
    writes = [route for route in guarded(app) if route[1] != "GET"]
    for client, headers in as_browser_and_program(app, world.viewer_key):
        assert set(statuses(world, writes, client, headers)) == {403}


def test_a_browser_without_a_csrf_token_can_write_nothing(app, world):
    writes = [
        route
        for route in routes(app)
        if route[1] != "GET" and route[0].endpoint != "api_groups.create"
    ]
    assert set(statuses(world, writes, world.keeper.client)) == {400}


def test_nothing_of_another_groups_is_reached_through_ones_own(app, world):
    other = Furnished(app, "Byen")
    before = everything_stored(app)
    for rule, method in guarded(app):
        for name in rule.arguments & set(other.owned):
            answer = world.call(method, world.path(rule, **{name: other.owned[name]}))
            assert answer.status_code in (404, 415, 422) or (rule.endpoint, method) in LEAD_BACK, (
                rule
            )
    assert everything_stored(app) == before


def test_each_route_that_reads_is_said_to_be_for_viewers_or_not(app):
    reads = {rule.endpoint for rule, method in guarded(app) if method == "GET"}
    assert sorted(reads) == sorted([*VIEWERS_MAY_READ, *KEEPERS_ONLY])
    assert OPEN_TO_ALL | {endpoint for endpoint, _method in LEAD_BACK} <= app.view_functions.keys()


def test_reading_changes_nothing_and_keys_show_only_where_they_are_shared(app, world):
    reads = [rule for rule, method in routes(app) if method == "GET" and "events" not in rule.rule]
    before, shown, guest_keys = everything_stored(app), set(), set()
    for who, visitor in (("viewer", Visitor(app, world.viewer_key)), ("keeper", world.keeper)):
        for rule in reads:
            answer = visitor.client.get(
                world.path(rule), query_string=world.query(rule), follow_redirects=True
            )
            allowed = who == "keeper" or rule.endpoint not in KEEPERS_ONLY
            assert answer.status_code == (200 if allowed else 403), (who, rule)
            for role in ("keeper", "viewer"):
                if getattr(world, f"{role}_key").encode() in answer.data:
                    shown.add((role, who, rule.endpoint))
            if re.search(rb"/(table|see)/\w{32}", answer.data):
                guest_keys.add((who, rule.endpoint))
    assert guest_keys == {("keeper", "draws.codes"), ("keeper", "read_only.of_a_cup")}
    assert shown == {
        ("keeper", "keeper", "share.to_keep_score"),
        ("viewer", "keeper", "share.to_follow"),
        ("viewer", "viewer", "share.to_follow"),
        ("viewer", "viewer", "share.show"),
    }
    assert everything_stored(app) == before


def test_every_page_has_the_protective_headers_and_no_inline_script(app, world):
    for rule in (
        rule for rule, method in routes(app) if method == "GET" and "events" not in rule.rule
    ):
        answer = world.keeper.client.get(world.path(rule), follow_redirects=True)
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        if answer.mimetype == "text/html":
            assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")
            assert (answer.headers["Referrer-Policy"], answer.headers["X-Frame-Options"]) == (
                "strict-origin" if rule.endpoint == "read_only.show" else "same-origin",
                "DENY",
            )
            assert not re.search(
                r'<script(?![^>]*(src=|"application/json"))|<[^>]+ (on[a-z]+|style)=', answer.text
            )


def test_a_page_at_an_address_with_a_key_sends_no_path_as_referrer(app):
    assert app.test_client().get(f"/join/{'0' * 32}").headers["Referrer-Policy"] == "strict-origin"


@pytest.mark.parametrize(
    "path", ["//elsewhere.example", "/\\elsewhere.example", "/%2Felsewhere.example", "/groups"]
)
def test_no_redirect_leads_elsewhere(app, path):
    answer = app.test_client().get(
        "/",
        environ_overrides={"PATH_INFO": path, "QUERY_STRING": "lang=nb&next=//elsewhere.example"},
    )
    assert answer.location.startswith("http://localhost/")
