import os
import signal

import pytest

from scorekeeper.live.streams import hub_of
from tests.support import reference
from tests.support.command import eventually
from tests.support.server import Server, next_event
from tests.support.visitors import Program


@pytest.fixture
def small_server(tmp_path):
    with Server(tmp_path, MAX_STREAMS=5, MAX_GROUP_STREAMS=3) as running:
        yield running


def test_the_game_comes_at_once_and_after_every_change(server):
    group = server.new_group()
    game, other = group.start(), group.start()
    with group.watch(game, group.viewer_key) as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert next_event(stream) == game
        group.enter(other, 1, reference.ROUNDS[0])
        saves = [group.enter(game, number, reference.ROUNDS[number - 1]) for number in (1, 2)]
        assert [next_event(stream), next_event(stream)] == saves


def test_one_group_cannot_take_every_stream_and_saving_goes_on_past_the_caps(small_server):
    group, other = small_server.new_group(), small_server.new_group()
    game, others_game = group.start(), other.start()
    streams = [group.watch(game, group.viewer_key) for _ in range(4)]
    assert [stream.status for stream in streams] == [200] * 3 + [503]
    rest = [other.watch(others_game, other.viewer_key) for _ in range(3)]
    assert [stream.status for stream in rest] == [200] * 2 + [503]
    assert rest[-1].headers["Retry-After"] == "5"
    assert group.play(game, reference.ROUNDS)["finished"]
    streams[0].close()
    eventually(lambda: group.watch(game, group.viewer_key).status == 200)


def test_a_page_that_asks_instead_gets_the_game_only_when_it_has_changed(group):
    game = group.start()
    first = group.call("GET", f"/api/games/{game['id']}")
    # Or a browser would keep no copy to ask about.
    assert "no-store" not in first.headers["Cache-Control"]

    def ask_again():
        headers = {"If-None-Match": first.headers["ETag"]}
        return group.call("GET", f"/api/games/{game['id']}", headers=headers).status_code

    assert ask_again() == 304
    group.enter(game, 1, reference.ROUNDS[0])
    assert ask_again() == 200


def test_streams_also_work_under_a_plain_wsgi_server(app):
    group = Program(app)
    game = group.start()
    with group.call("GET", f"/api/games/{game['id']}/events") as stream:
        assert next_event(stream.response) == game
        saved = group.enter(game, 1, reference.ROUNDS[0])
        assert next_event(stream.response) == saved
    assert hub_of(app).watchers(group.id) == []


def test_a_renewed_link_ends_only_the_streams_opened_with_it(server):
    group = server.new_group()
    game = group.start()
    old, keepers = (group.watch(game, key) for key in (group.viewer_key, group.keeper_key))
    assert next_event(old) == next_event(keepers) == game
    group.call("POST", f"{group.url}/share/viewer/renew")
    saved = group.enter(game, 1, reference.ROUNDS[0])
    assert (next_event(old), next_event(keepers)) == (None, saved)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_the_open_streams_rather_than_waiting_for_them(tmp_path):
    with Server(tmp_path) as server:
        group = server.new_group()
        game = group.start()
        streams = [group.watch(game, group.viewer_key) for _ in range(10)]
        assert all(next_event(stream) for stream in streams)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(), server.process.stderr) == (0, "")
        # One that was cut off would raise an error here.
        assert [stream.read().strip() for stream in streams] == [b""] * 10
