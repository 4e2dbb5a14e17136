import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from scorekeeper.base import archive, backup, file_guard
from scorekeeper.base import migrate as migrating
from scorekeeper.base.migrate import upgrade
from scorekeeper.config import StartupError
from tests.support import reference
from tests.support.command import Command, run
from tests.support.server import Server

NOBODY = 65534
is_root = os.name == "posix" and os.geteuid() == 0


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def migrate(path, target="head"):
    engine = create_engine(f"sqlite:///{path}")
    try:
        upgrade(engine, target)
    finally:
        engine.dispose()


@pytest.fixture
def database(tmp_path):
    """From the first release, with one group."""
    path = tmp_path / "scorekeeper.sqlite3"
    migrate(path, "0001")
    query(path, "INSERT INTO groups VALUES ('g', 'Hytta', 'k', 'v', 0, '2025-12-24 12:00:00')")
    return path


def test_a_backup_made_while_serving_restores_the_games_as_they_were(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy.sqlite3"
    with Server(data) as server:
        group = server.new_group()
        game = group.play(group.start(), reference.ROUNDS)
        assert run("backup", copy, "--data-dir", data).returncode == 0
        group.start()
        assert group.send_file(b"Dato,Kari,Per,Ola,Liv\n2025-12-24,5,19,10,12\n")[1]["added"] == 1
        with pytest.raises(StartupError, match="Stop the server"):
            backup.restore(copy, data / "scorekeeper.sqlite3")

    assert run("restore", copy, "--data-dir", data).returncode == 0
    with server:
        assert group.games() == [game]
    [replaced] = data.glob("*-replaced-*.sqlite3")
    assert query(replaced, "SELECT count(*) FROM games") == [(3,)]


def test_a_damaged_database_can_be_restored(database, tmp_path):
    backup.back_up(database, tmp_path / "copy")
    database.write_bytes(b"worn-out memory card" * 500)
    backup.restore(tmp_path / "copy", database)
    assert query(database, "SELECT name FROM groups") == [("Hytta",)]


@pytest.mark.parametrize("length", [0, 10, 9000])
def test_a_backup_that_is_cut_short_is_not_restored(database, tmp_path, length):
    (tmp_path / "copy").write_bytes(database.read_bytes()[:length])
    with pytest.raises(StartupError, match="Cannot restore"):
        backup.restore(tmp_path / "copy", database)
    assert query(database, "SELECT name FROM groups") == [("Hytta",)]


def test_a_backup_replaces_an_older_backup_and_nothing_else(database, tmp_path):
    backup.back_up(database, tmp_path / "copy")
    query(database, "UPDATE groups SET name = 'Hjemme'")
    backup.back_up(database, tmp_path / "copy")
    assert query(tmp_path / "copy", "SELECT name FROM groups") == [("Hjemme",)]

    (tmp_path / "letter").write_text("Kjære Kari")
    query(tmp_path / "another program's", "CREATE TABLE recipes (name)")
    for target in (tmp_path / "letter", tmp_path / "another program's", database):
        with pytest.raises(StartupError, match="is not a backup"):
            backup.back_up(database, target)


def test_an_empty_or_new_database_never_replaces_a_backup_with_games(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with Server(data) as server:
        server.new_group().start()
        server.stop()
    backup.back_up(data / "scorekeeper.sqlite3", copy)
    good = copy.read_bytes()
    (data / "scorekeeper.sqlite3").write_bytes(b"")
    with pytest.raises(StartupError, match="the file is empty"):
        backup.back_up(data / "scorekeeper.sqlite3", copy)
    migrate(tmp_path / "new")
    with pytest.raises(StartupError, match="holds games"):
        backup.back_up(tmp_path / "new", copy)
    assert copy.read_bytes() == good


def test_a_backup_clears_what_a_killed_one_left_but_not_what_another_is_writing(database, tmp_path):
    killed, busy = (tmp_path / f".scorekeeper-draft-{name}.tmp" for name in ("killed", "busy"))
    for draft in (killed, Path(f"{killed}-journal"), busy):
        shutil.copy(database, draft)
    with closing(sqlite3.connect(busy)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        backup.back_up(database, tmp_path / "copy")
    assert list(tmp_path.glob(".*")) == [busy]


def stop_being_root():
    if is_root:
        os.setuid(NOBODY)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_folder_is_backed_up_with_its_last_saves():
    # Not pytest's folder, which only its owner can enter.
    with tempfile.TemporaryDirectory() as name:
        data, copy = Path(name, "data"), Path(name, "copy")
        with Server(data) as server:
            server.new_group("Sist inn")
        (data / "scorekeeper.sqlite3-shm").unlink()
        for path in (*data.iterdir(), data):
            path.chmod(0o555)
        Path(name).chmod(0o777)
        done = run("backup", copy, "--data-dir", data, prepare=stop_being_root)
        assert (done.returncode, done.stderr) == (0, "")
        assert ("Sist inn",) in query(copy, "SELECT name FROM groups")


@pytest.mark.skipif(not is_root, reason="only root can restore into another's folder")
def test_what_root_restores_or_backs_up_belongs_to_the_folders_owner(database, tmp_path):
    (folder := tmp_path / "data").mkdir()
    os.chown(folder, NOBODY, NOBODY)
    backup.restore(database, folder / "scorekeeper.sqlite3")
    backup.back_up(database, folder / "copy")
    backup.back_up_before_upgrade(folder / "scorekeeper.sqlite3", "0001")
    assert {path.stat().st_uid for path in folder.iterdir()} == {NOBODY}


@pytest.mark.skipif(os.name != "posix", reason="elsewhere it would name a real share")
def test_a_path_with_two_leading_slashes_as_a_windows_share_has_takes_a_backup(database, tmp_path):
    share = Path(f"/{tmp_path}", "copy 100% #1?")
    backup.back_up(database, share)
    backup.restore(share, tmp_path / "data" / "scorekeeper.sqlite3")
    assert query(tmp_path / "data" / "scorekeeper.sqlite3", "SELECT id FROM groups") == [("g",)]


def test_the_archive_keeps_recent_daily_monthly_and_yearly_backups(database, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (folder / "mine.sqlite3").touch()
    now = datetime(2030, 12, 24, 20)
    for hours in (*range(1, 48), *range(48, 12 * 366 * 24, 24)):
        (folder / f"scorekeeper-{now - timedelta(hours=hours):%Y-%m-%d-%H%M%S}.sqlite3").touch()
    with closing(sqlite3.connect(database)) as connection:
        archive.add_backup(connection, folder / archive.next_name([folder], now))
    assert [path.name[12:25] for path in archive.backups_in([folder])] == [
        *(f"2030-12-24-{hour}" for hour in (20, 19, 18)),
        *(f"2030-12-{day}-23" for day in (23, 22)),
        *(f"2030-12-{day}-20" for day in (21, 20, 19, 18)),
        *(
            f"{datetime(2030, month, 1) - timedelta(days=1):%Y-%m-%d}-20"
            for month in range(12, 1, -1)
        ),
        *(f"{year}-12-31-20" for year in range(2029, 2020, -1)),
    ]
    assert (folder / "mine.sqlite3").exists()


def test_the_latest_backup_is_the_last_one_made_whatever_the_clock_said(database, tmp_path):
    folders = [tmp_path / "backups", tmp_path / "usb"]
    for folder in folders:
        folder.mkdir()
        (folder / "scorekeeper-2099-01-01-000000.sqlite3").touch()
    for turn, year in enumerate((2031, 2040, 1970, 2030)):
        query(database, f"UPDATE groups SET name = '{year}'")
        name = archive.next_name(folders, datetime(year, 1, 1))
        with closing(sqlite3.connect(database)) as connection:
            archive.add_backup(connection, folders[turn % 2] / name)
        advised = file_guard.advice({"BACKUP_DIRS": folders, "DATA_DIR": tmp_path})
        assert f"The latest backup is {folders[turn % 2] / name}." in advised


def test_a_backup_that_cannot_be_made_says_why(database, tmp_path):
    with pytest.raises(StartupError, match="no database"):
        backup.back_up(tmp_path / "elsewhere.sqlite3", tmp_path / "copy")
    with pytest.raises(StartupError, match="No such file"):
        backup.back_up(database, tmp_path / "unplugged" / "copy")
    with pytest.raises(StartupError, match="pg_dump"):
        backup.database_file("postgresql://127.0.0.1/scores")


def test_an_existing_database_is_copied_before_it_is_upgraded(database, tmp_path):
    assert list(tmp_path.glob("*before*")) == []
    migrate(database)
    [copy] = tmp_path.glob("*before*")
    assert query(copy, "SELECT version_num, name FROM alembic_version, groups") == [
        ("0001", "Hytta")
    ]
    assert query(database, "SELECT version_num FROM alembic_version") != [("0001",)]


def test_upgrading_a_restored_database_keeps_the_copy_from_the_first_upgrade(database, tmp_path):
    backup.back_up(database, tmp_path / "last week")
    query(database, "UPDATE groups SET name = 'Nyere'")
    migrate(database)
    # The second is as a service that fails and starts again, which must not fill the disk.
    for _ in range(2):
        backup.restore(tmp_path / "last week", database)
        migrate(database)
    names = [query(copy, "SELECT name FROM groups") for copy in tmp_path.glob("*before*")]
    assert sorted(names) == [[("Hytta",)], [("Nyere",)]]


def test_the_database_is_not_upgraded_under_an_older_server(database, monkeypatch):
    monkeypatch.setattr(migrating, "_SECONDS_FOR_OTHERS_TO_UPGRADE", 0)
    query(database, "PRAGMA journal_mode=WAL")
    with closing(sqlite3.connect(database)) as older_server:
        older_server.execute("SELECT * FROM groups").fetchall()
        with pytest.raises(StartupError, match="Stop the server"):
            migrate(database)
        assert query(database, "SELECT version_num FROM alembic_version") == [("0001",)]
    migrate(database)


def test_links_asked_for_while_the_server_upgrades_are_printed(database, tmp_path):
    query(database, "PRAGMA journal_mode=WAL")
    early = Command("links", "--data-dir", tmp_path)
    with Server(tmp_path):
        assert (early.wait(), "/join/k" in early.stdout) == (0, True)
    assert len(list(tmp_path.glob("*before*"))) == 1


def test_there_is_no_upgrade_without_a_copy(database, tmp_path):
    (tmp_path / "scorekeeper-before-upgrade-0001.sqlite3").mkdir()
    with pytest.raises(StartupError, match="Cannot copy"):
        migrate(database)
    assert query(database, "SELECT version_num FROM alembic_version") == [("0001",)]
