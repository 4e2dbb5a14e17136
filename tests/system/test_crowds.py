"""One visitor or group must not stall the others."""

import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from io import BytesIO
from threading import Event

import pytest
from flask import send_file

from scorekeeper import cli
from scorekeeper import server as serving
from scorekeeper.app import LONG_JOBS, create_app
from scorekeeper.base.names import name_key
from scorekeeper.exchange import api as exchange_api
from scorekeeper.web import bridge, transfers
from tests.support import reference
from tests.support.command import eventually
from tests.support.server import Server, next_event

JSON = "Content-Type: application/json\r\n"
FORM = "Content-Type: multipart/form-data; boundary=cut\r\n"
LARGE_BOOK = b"Dato,Kari,Per,Ola,Liv\n2025-12-24,5,19,10,12\n" + (b" " * 1000 + b"\n") * 900


@pytest.fixture
def connect():
    """Opens a connection and sends the start of a request."""
    with ExitStack() as connections:

        def begin(server, text=""):
            connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
            connections.enter_context(connection).sendall(text.encode())
            return connection

        yield begin


def head(request, length, key=None, more=""):
    bearer = f"Authorization: Bearer {key}\r\n" if key else ""
    return f"{request} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n{bearer}{more}\r\n"


def status_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status


def test_idle_connections_and_half_sent_saves_lock_nobody_out(server, group, connect):
    game = group.start()
    for _ in range(600):
        connect(server)
    for _ in range(2 * bridge.THREADS):
        connect(server, head(f"PUT /api/games/{game['id']}/rounds/1", 99, group.keeper_key) + "{")
    assert group.play(game, reference.ROUNDS)["finished"]


def take_few_connections():
    serving.MOST_CONNECTIONS = 16


def test_where_the_loop_can_watch_few_sockets_streams_leave_room_for_saves(tmp_path, connect):
    with Server(tmp_path, prepare=take_few_connections) as server:
        group = server.new_group()
        game = group.start()
        streams = [group.watch(game, group.viewer_key) for _ in range(15)]
        assert [stream.status for stream in streams] == [200] * 14 + [503]
        assert group.play(game, reference.ROUNDS)["finished"]
        idle = [connect(server) for _ in range(3)]
        assert idle[-1].recv(1) == b""


def lose_patience_soon():
    transfers.PATIENCE_SECONDS = 0.2


def test_a_connection_that_says_nothing_is_dropped_but_a_quiet_stream_is_not(tmp_path, connect):
    with Server(tmp_path, prepare=lose_patience_soon) as server:
        group = server.new_group()
        game = group.start()
        with group.watch(game, group.viewer_key) as stream:
            assert next_event(stream) == game
            for said in ("", "GET / HTT"):
                assert connect(server, said).recv(1) == b""
            assert status_on(connect(server, head("POST /api/groups", 99, more=JSON) + "{")) == 400
            saved = group.enter(game, 1, reference.ROUNDS[0])
            assert next_event(stream) == saved


def test_a_large_body_is_refused_before_any_of_it_is_sent(server, group, connect):
    importing = f"POST /api/groups/{group.id}/import"
    for request, megabytes, key, status in (
        ("POST /api/groups", 150, None, 413),
        (importing, 150, None, 401),
        (importing, 150, group.viewer_key, 403),
        (importing, 250, group.keeper_key, 413),
    ):
        assert status_on(connect(server, head(request, megabytes * 10**6, key))) == status


def test_a_body_of_unstated_length_has_the_same_limits(server, group):
    assert server.call("POST", "/api/groups", iter([b'{"name":', b'"Byen"}']))[0] == 201
    assert server.call("POST", "/api/groups", iter([b" " * 10**5] * 9))[0] == 413
    assert group.send_file(LARGE_BOOK)[1]["added"] == 1


def export(group):
    return group.server.call("GET", f"/api/groups/{group.id}/export.csv", key=group.viewer_key)[0]


@pytest.mark.parametrize("route", ["/api/groups/{}/import", "/groups/{}/exchange"])
def test_slow_uploads_take_no_thread_and_no_other_groups_turn(server, connect, route):
    slow = [server.new_group() for _ in range(bridge.THREADS // 4 + 1)]

    def stall_an_upload(group):
        with server.open("GET", f"/join/{group.keeper_key}") as joined:
            cookie = joined.getheader("Set-Cookie").partition(";")[0]
        more = f"{FORM}Cookie: {cookie}\r\nExpect: 100-continue\r\n"
        connection = connect(server, head(f"POST {route.format(group.id)}", 10**6, more=more))
        return connection, int(connection.recv(12)[-3:])

    stalled = [stall_an_upload(group) for group in slow for _ in range(4)]
    assert {status for _connection, status in stalled} == {100}
    assert stall_an_upload(slow[0])[1] == 503
    for group in (slow[0], other := server.new_group()):
        assert group.play(group.start(), reference.ROUNDS)["finished"]
    assert export(other) == 200
    assert other.send_file(LARGE_BOOK)[1]["added"] == 1
    stalled[0][0].close()
    eventually(lambda: export(slow[0]) == 200)


def add_large_answers():
    """More than the system's buffers hold: as a file, as one page, and as a page in parts."""
    content = bytes(2**23)

    def create(settings):
        app = create_app(settings)
        app.view_functions["api_exchange.export"] = lambda **_: send_file(BytesIO(content), "x/x")
        app.view_functions["api_games.index"] = lambda **_: content
        app.view_functions["api_stats.show"] = lambda **_: iter([content[: 2**16]] * 2**7)
        return app

    cli.create_app = create


def test_slow_downloads_take_no_thread_and_arrive_whole(tmp_path, connect):
    with Server(tmp_path, prepare=add_large_answers) as server:
        group, other, stalled = server.new_group(), server.new_group(), []
        for path in ["export.csv"] * 4 + ["games", "stats"] * (bridge.THREADS // 2):
            request = head(f"GET /api/groups/{group.id}/{path}", 0, group.viewer_key)
            stalled.append(response := HTTPResponse(connect(server, request)))
            response.begin()
        assert (export(group), export(other)) == (503, 200)
        for each in (group, other):
            assert each.play(each.start(), reference.ROUNDS)["finished"]
        assert {len(response.read()) for response in stalled[3:6]} == {2**23}
        eventually(lambda: export(group) == 200)


def never_finish_a_workbook():
    def write(group, _file):
        print(group.id, flush=True)
        Event().wait()

    exchange_api.write_workbook = write


def test_two_long_jobs_work_at_once_while_saves_go_on(tmp_path, connect):
    with Server(tmp_path, prepare=never_finish_a_workbook) as server:
        *busy, third = [server.new_group() for _ in range(3)]
        for group in busy:
            assert export(third) == 200
            connect(server, head(f"GET /api/groups/{group.id}/export.xlsx", 0, group.viewer_key))
            eventually(lambda group=group: group.id in server.process.stdout)
        assert export(third) == 503
        assert all(group.play(group.start(), reference.ROUNDS)["finished"] for group in busy)


def never_finish_a_story():
    def tell(game_id):
        print(game_id, flush=True)
        Event().wait()

    def create(settings):
        app = create_app(settings)
        app.view_functions["standings.story"] = tell
        return app

    cli.create_app = create


def test_one_caller_cannot_take_every_thread_by_asking_about_many_games(tmp_path, connect):
    with Server(tmp_path, prepare=never_finish_a_story) as server:
        group, other = server.new_group(), server.new_group()
        games = [group.start() for _ in range(bridge.THREADS)]
        for game in games:
            connect(server, head(f"GET {game['url']}/story", 0, group.viewer_key))
        eventually(lambda: any(game["id"] in server.process.stdout for game in games))
        assert other.play(other.start(), reference.ROUNDS)["finished"]


def test_every_long_job_names_a_route(app):
    routes = {
        (rule.endpoint, method) for rule in app.url_map.iter_rules() for method in rule.methods
    }
    assert set(LONG_JOBS.items()) <= routes


def test_a_name_is_cut_before_its_accents_are_put_in_order(server):
    accents = "\u0301\u0316" * 30_000
    assert len(name_key(f"a{accents}")) <= 400
    status, problem = server.call("POST", "/api/groups", f'{{"name": "a{accents}"}}'.encode())
    assert (status, "at most 40 characters" in problem["detail"]) == (422, True)
