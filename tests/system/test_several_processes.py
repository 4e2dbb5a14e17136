"""Two servers on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.support import reference
from tests.support.server import Server, next_event


@pytest.fixture
def pair(tmp_path, postgres):
    """Started together on an empty database, so both try to migrate it."""
    url = postgres.new_database().replace("postgresql://", "postgres://")
    log = (tmp_path / "log").open("a")
    servers = [Server(tmp_path, log=log, DATABASE_URL=url) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        group = servers[0].new_group()
        yield group, replace(group, server=servers[1])
    finally:
        for server in servers:
            server.kill()
        log.close()


def test_saves_and_renewed_links_reach_the_other_processes_watchers(pair):
    here, there = pair
    game = here.start()
    with there.watch(game, there.viewer_key) as stream:
        assert next_event(stream) == game
        saved = here.enter(game, 1, reference.ROUNDS[0])
        assert next_event(stream) == saved
        here.call("POST", f"{here.url}/share/viewer/renew")
        assert next_event(stream) is None


def test_statistics_are_never_stale_in_the_other_process(pair):
    here, there = pair

    def winners():
        players = there.call("GET", f"/api/groups/{there.id}/stats")["players"]
        return [player["name"] for player in players if player["wins"]]

    assert winners() == []
    game = here.play(here.start(), reference.ROUNDS)
    assert winners() == ["Kari"]
    here.enter(game, 5, {"tricks": [0, 0, 13, 0]}, replaces=1)
    assert winners() == ["Ola"]


def test_a_cookie_from_one_process_holds_in_the_other(pair):
    here, there = pair
    with here.server.open("GET", f"/join/{here.viewer_key}") as joined:
        cookie = {"Cookie": joined.getheader("Set-Cookie").partition(";")[0]}
    assert there.server.call("GET", there.url, headers=cookie)[0] == 200


def test_an_unreachable_database_gives_503_and_live_updates_recover(pair, postgres, tmp_path):
    here, there = pair
    game = here.start()
    with there.watch(game, there.viewer_key) as stream:
        assert next_event(stream) == game
        postgres.stop()
        try:
            for path in (
                "/healthz",
                game["url"],
                f"/api/games/{game['id']}",
                f"/join/{here.keeper_key}",
            ):
                status, said = here.server.call("GET", path, key=here.keeper_key)
                assert (status, "The database cannot be used right now" in str(said)) == (503, True)
        finally:
            postgres.start()
        for number in (1, 2):
            saved = here.enter(game, number, reference.ROUNDS[number - 1])
            assert next_event(stream) == saved
    logged = (tmp_path / "log").read_text()
    assert ("The database failed" in logged, here.keeper_key in logged) == (True, False)
