"""Two servers on one PostgreSQL, the second of them behind PgBouncer."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import psutil
import psycopg
import pytest

from scorekeeper.web import bridge
from tests.support import reference
from tests.support.command import eventually
from tests.support.kills import race_for_a_round
from tests.support.postgres import pgbouncer
from tests.support.server import Server, next_event

MORE_THAN_ITS_THREADS = bridge.THREADS + 2


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgres):
    """Started together on an empty database, so both try to migrate it."""
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("data")
    with pgbouncer(postgres) as port, ThreadPoolExecutor() as pool, ExitStack() as running:
        urls = (url.replace("postgresql:", "postgres:"), url.replace(str(postgres.port), str(port)))
        servers = [Server(folder, DATABASE_URL=each) for each in urls]
        yield list(pool.map(running.enter_context, servers))


@pytest.fixture
def pair(servers):
    """One group, as it is reached through each."""
    group = servers[0].new_group()
    return group, replace(group, server=servers[1])


def test_of_twenty_writers_racing_for_a_round_one_wins(pair):
    race_for_a_round(*pair)


def test_a_process_that_freezes_in_a_save_holds_up_that_group_alone(pair):
    here, there = pair
    game, others = here.start(), [there.server.new_group() for _ in range(3)]
    with (
        psycopg.connect(here.server.options["DATABASE_URL"]) as holder,
        psycopg.connect(here.server.options["DATABASE_URL"], autocommit=True) as observer,
        ThreadPoolExecutor(MORE_THAN_ITS_THREADS + 1) as pool,
    ):

        def waiting():
            return observer.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

        # Keeps the save inside its transaction until the process is frozen.
        holder.execute("SELECT 1 FROM games FOR UPDATE")
        frozen_save = pool.submit(here.enter, game, 1, reference.ROUNDS[0])
        eventually(waiting)
        here.server.process.send_signal(signal.SIGSTOP)
        # The signal takes hold when the main thread next runs, and the save might finish first.
        eventually(lambda: psutil.Process(here.server.process.pid).status() == "stopped")
        holder.rollback()
        queued = [pool.submit(there.start) for _ in range(MORE_THAN_ITS_THREADS)]
        eventually(lambda: waiting() > 1)

        assert all(other.play(other.start(), reference.ROUNDS)["finished"] for other in others)
        assert not any(save.done() for save in (frozen_save, *queued))
        here.server.process.send_signal(signal.SIGCONT)
        assert frozen_save.result()["totals"] == [3, 4, 5, 1]
        assert len({save.result()["id"] for save in queued}) == MORE_THAN_ITS_THREADS


def test_saves_and_renewed_links_reach_the_other_processes_watchers(pair):
    here, there = pair
    game = here.start()
    with there.watch(game, there.viewer_key) as stream:
        assert next_event(stream) == game
        saved = here.enter(game, 1, reference.ROUNDS[0])
        assert next_event(stream) == saved
        with here.watch(game, here.keeper_key) as other_way:
            assert next_event(other_way) == saved
            saved = there.enter(game, 2, reference.ROUNDS[1])
            assert next_event(other_way) == next_event(stream) == saved
        here.call("POST", f"{here.url}/share/viewer/renew")
        assert next_event(stream) is None


def test_a_cookie_holds_and_statistics_are_never_stale_in_the_other_process(pair):
    here, there = pair
    with here.server.open("GET", f"/join/{here.viewer_key}") as joined:
        cookie = {"Cookie": joined.getheader("Set-Cookie").partition(";")[0]}

    def winners():
        players = there.server.call("GET", f"/api/groups/{there.id}/stats", headers=cookie)[1][
            "players"
        ]
        return [player["name"] for player in players if player["wins"]]

    assert winners() == []
    game = here.play(here.start(), reference.ROUNDS)
    assert winners() == ["Kari"]
    here.enter(game, 5, {"tricks": [0, 0, 13, 0]}, replaces=1)
    assert winners() == ["Ola"]


def test_an_unreachable_database_gives_503_and_live_updates_recover(pair, postgres):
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
        eventually(lambda: there.server.call("GET", "/healthz")[0] == 200)
        for number in (1, 2):
            saved = here.enter(game, number, reference.ROUNDS[number - 1])
            assert next_event(stream) == saved
    logged = here.server.process.stderr
    assert ("The database failed" in logged, here.keeper_key in logged) == (True, False)
