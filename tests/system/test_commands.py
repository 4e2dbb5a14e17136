import os
import re
import socket
import stat
import subprocess
import sys

import pytest

from tests.support import reference
from tests.support.server import ROOT, Server, clean_environment, next_event

SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def run(*arguments, **settings):
    return subprocess.run(
        [*SCOREKEEPER, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env=clean_environment(**settings),
        timeout=60,
    )


def keys_in(text):
    return re.findall(r"/join/([0-9a-f]{32})", text)


def test_the_first_start_makes_one_home_group_and_logs_no_key(tmp_path):
    for _ in range(2):
        with Server(tmp_path) as server:
            server.process.terminate()
            printed = server.greeting + server.process.stdout.read()
            assert server.process.wait() == 0
        assert f"http://127.0.0.1:{server.port}" in printed
        assert keys_in(printed) == []
    links = run("links", "--data-dir", tmp_path, PUBLIC_URL="https://kort.example/").stdout
    assert re.fullmatch(
        r"Hjemme\n( +(keeper|viewer): https://kort.example/join/\w{32}\n){2}", links
    )


@posix_only
def test_a_terminal_is_shown_the_keeper_link_and_its_qr_code(tmp_path):
    ours, terminal = os.openpty()
    arguments = ["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(
        [*SCOREKEEPER, *arguments], stdout=terminal, cwd=ROOT, env=clean_environment()
    ) as process:
        os.close(terminal)
        printed = b""
        while b"Ctrl-C" not in printed:
            printed += os.read(ours, 4096)
        process.kill()
    os.close(ours)
    assert keys_in(printed.decode()) == keys_in(run("links", "--data-dir", tmp_path).stdout)[:1]
    assert printed.decode().count("█") > 100
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_demo_adds_a_group_with_that_many_finished_games(tmp_path):
    with Server(tmp_path) as server:
        [key] = keys_in(run("demo", "--games", 7, "--data-dir", tmp_path).stdout)
        group = server.call("GET", "/api/group", key=key)[1]
        games = server.call("GET", f"/api/groups/{group['id']}/games", key=key)[1]["games"]
    assert [game["finished"] for game in games] == [True] * 7


def test_the_owner_lists_and_restores_a_deleted_group(tmp_path):
    with Server(tmp_path) as server:
        group = server.new_group()
        game = group.start()
        with group.watch(game, group.viewer_key) as stream:
            assert next_event(stream) == game
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            server.call(
                "POST", f"{group.url}/delete", b"name=Hytta", group.keeper_key, headers=form
            )
            assert next_event(stream) is None
        assert re.fullmatch(
            f"{group.id}  deleted .+  Hytta\n", run("undelete", "--data-dir", tmp_path).stdout
        )
        assert run("undelete", "unknown", "--data-dir", tmp_path).returncode == 1
        assert group.keeper_key in run("undelete", group.id, "--data-dir", tmp_path).stdout
        assert group.fetch(game) == game


def test_what_stops_a_start_gets_one_clear_line(tmp_path):
    (tmp_path / "file").write_text("in the way")
    (tmp_path / "scorekeeper.sqlite3").write_text("not a database" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for port_asked, folder, line in (
            (port, tmp_path / "fine", f"Port {port} is busy."),
            (0, tmp_path / "file" / "data", f"Cannot write to {tmp_path / 'file' / 'data'}"),
            (0, tmp_path, "Cannot open the database"),
        ):
            failed = run("--host", "127.0.0.1", "--port", port_asked, "--data-dir", folder)
            assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
            assert failed.stderr.startswith(line)


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python, "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    subprocess.run(
        [*python, "pip", "install", "-q", "--no-deps", "--no-index", "--target", site, wheel],
        check=True,
    )
    # The wheel's own entry point, with its files ahead of the checkout's.
    launch = (
        f"import sys; sys.path.insert(0, {str(site)!r}); import scorekeeper.config as c;"
        f"assert c.RESOURCES.is_relative_to({str(site)!r}); from importlib.metadata import *;"
        "entry_points(group='console_scripts')['scorekeeper'].load()()"
    )
    with Server(tmp_path / "data", command=[sys.executable, "-c", launch], cwd=tmp_path) as server:
        group = server.new_group()
        assert group.play(group.start(), reference.ROUNDS)["totals"] == reference.TOTALS
        with server.open("GET", "/", headers={"Accept-Language": "nb"}) as front:
            page = front.read().decode()
        assert "Bli med i en gjeng" in page
        assert b"--felt" in server.call("GET", re.search(r'"([^"]+/base\.css)"', page)[1])[1]
