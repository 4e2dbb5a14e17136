"""What can happen to a server on SQLite, and to its file."""

import os
import shlex
import signal
import sqlite3
import time
from contextlib import closing, suppress
from random import Random

import psutil
import pytest

from scorekeeper.base.archive import backups_in
from tests.support import reference
from tests.support.command import eventually, run
from tests.support.kills import hurry_the_chores, kill_repeatedly, race_for_a_round
from tests.support.server import Server

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and unlocked files")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def file(tmp_path):
    return tmp_path / "scorekeeper.sqlite3"


def start(folder):
    return run("--host", "127.0.0.1", "--port", 0, "--data-dir", folder)


def games_in(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


def follow_the_advice(said):
    words = shlex.split(said.partition("restore it: ")[2].splitlines()[0])
    assert run(*words[words.index("restore") :]).returncode == 0


def empty(file):
    file.write_bytes(b"")


def delete(file):
    file.unlink()


def damage_a_page(file):
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'games'"
        [page] = connection.execute(query).fetchone()
    with file.open("r+b") as written:
        written.seek((page - 1) * 4096)
        written.write(b"worn out" * 512)


def test_kills_during_saves_imports_and_backups_lose_nothing(tmp_path):
    assert kill_repeatedly(tmp_path, 2, Random(5))["saves"] > 0


def test_of_twenty_writers_racing_for_a_round_one_wins(group, server):
    race_for_a_round(group)


def test_a_second_server_is_refused_the_folder(server, tmp_path):
    refused = start(tmp_path)
    assert (refused.returncode, "is in use" in refused.stderr) == (1, True)


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_any_stop_leaves_one_file_and_a_backup_also_if_it_is_repeated(server, group, file, stop):
    group.start()

    def stop_again():
        with suppress(ProcessLookupError):
            server.process.send_signal(signal.Signals[stop])
        return server.process.poll() is not None

    eventually(stop_again)
    assert list(file.parent.glob("*-wal")) == []
    assert games_in(file) == games_in(backups_in([file.parent / "backups"])[0]) == 1


def ignore_hang_ups():
    signal.signal(signal.SIGHUP, signal.SIG_IGN)


def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    with Server(tmp_path, prepare=ignore_hang_ups) as server:
        server.process.send_signal(signal.SIGHUP)
        # Longer than uvicorn takes to notice that it should stop.
        time.sleep(0.3)
        assert server.new_group().start()


def test_changes_are_backed_up_unasked_also_to_a_disk_that_is_plugged_in_later(tmp_path):
    own, second = tmp_path / "data" / "backups", tmp_path / "usb"
    with Server(tmp_path / "data", prepare=hurry_the_chores, BACKUP_DIR=second) as server:
        server.new_group().start()
        eventually(lambda: f"No backup in {second}" in server.process.stderr)
        second.mkdir()
        for folder in (own, second):
            eventually(lambda folder=folder: any(map(games_in, backups_in([folder])[:1])))
        server.stop()
        made = {path: path.stat().st_mtime_ns for path in backups_in([own, second])}
        server.start().stop()
    assert {path: path.stat().st_mtime_ns for path in backups_in([own, second])} == made


@pytest.mark.parametrize("mishap", [empty, delete, damage_a_page])
def test_a_bad_database_stops_the_start_and_the_advice_brings_it_back(
    server, group, file, tmp_path, mishap
):
    game = group.play(group.start(), reference.ROUNDS)
    server.stop()
    mishap(file)
    refused = start(tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert f"The latest backup is {backups_in([tmp_path / 'backups'])[0]}." in refused.stderr
    follow_the_advice(refused.stderr)
    server.start()
    assert group.fetch(game) == game


@pytest.mark.parametrize("mishap", [empty, delete, damage_a_page])
def test_a_database_that_goes_bad_under_the_server_takes_no_more_saves(server, group, file, mishap):
    game = group.start()
    server.stop()
    server.start()
    mishap(file)
    eventually(lambda: server.call("GET", "/healthz")[0] == 503)
    assert server.call("POST", "/api/groups", {"name": "Byen"})[0] == 503
    server.stop()
    follow_the_advice(server.process.stderr)
    server.start()
    assert group.fetch(game) == game


def test_a_deleted_database_is_rescued_with_every_acknowledged_save(server, group, file):
    game = group.enter(group.start(), 1, reference.ROUNDS[0])
    for part in file.parent.glob(f"{file.name}*"):
        part.unlink()
    path, body = f"/api/games/{game['id']}/rounds/2", {"counts": reference.ROUNDS[1]}
    assert server.call("PUT", path, body, group.keeper_key)[0] == 503
    server.kill()
    assert not file.exists()
    follow_the_advice(server.process.stderr)
    server.start()
    assert group.fetch(game) == game


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs a limit on file size")
def test_a_full_disk_gives_a_503_and_service_resumes_by_itself(server, group):
    game, process = group.start(), psutil.Process(server.process.pid)
    # Now, since the tests' servers write each compiled template to a file.
    for page in (game["url"], "/missing"):
        server.call("GET", page, key=group.keeper_key)
    # As on a full disk, no file can grow.
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, psutil.RLIM_INFINITY))
    path, body = f"/api/games/{game['id']}/rounds/1", {"counts": reference.ROUNDS[0]}
    status, problem = server.call("PUT", path, body, group.keeper_key)
    assert (status, problem["code"]) == (503, "service_unavailable")
    assert "Try again in a moment" in problem["detail"]
    assert server.call("GET", "/healthz")[0] == 503
    # A large upload goes to the temporary folder.
    status, problem = group.send_file(bytes(10**6))
    assert (status, "disk is full" in problem["detail"]) == (503, True)
    assert "temporary folder" in server.process.stderr
    assert server.call("GET", game["url"], key=group.keeper_key)[0] == 200
    assert group.fetch(game) == game
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert group.play(game, reference.ROUNDS)["totals"] == reference.TOTALS
    assert server.call("GET", "/healthz")[0] == 200
