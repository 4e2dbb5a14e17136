import subprocess

import psycopg
import pytest
from sqlalchemy import create_engine

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.base.migrate import revisions, upgrade
from tests.support.command import run
from tests.support.programs import postgres_programs
from tests.support.visitors import Program


def query(url, sql):
    with psycopg.connect(url) as connection:
        return connection.execute(sql).fetchone()


@pytest.fixture
def old_database(postgres):
    url = postgres.new_database()
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    upgrade(engine, "0001")
    engine.dispose()
    query(url, "INSERT INTO groups VALUES ('g', 'Hytta', 'k', 'v', false, now()) RETURNING id")
    return url


def test_a_database_made_under_the_c_locale_keeps_any_name(postgres, tmp_path):
    url = postgres.new_database("TEMPLATE template0 ENCODING SQL_ASCII")
    group = Program(create_app(config.load(tmp_path, {"SCOREKEEPER_DATABASE_URL": url})), "Påske")
    game = group.start(["Åse", "Bjørn 😀"])
    describe = {"id": "1", "command": {"kind": "describe", "details": {"note": "Blåbær"}}}
    commands = {"game": game["id"], "commands": [describe]}
    assert group.call("POST", f"/api/groups/{group.id}/commands", commands).json["note"] == "Blåbær"
    assert [player["name"] for player in group.fetch(game)["players"]] == ["Åse", "Bjørn 😀"]
    assert "Påske" in group.call("GET", "/api/group").json["name"]


def test_the_copy_before_an_upgrade_restores_the_old_database(old_database, postgres, tmp_path):
    assert run("upgrade", "--data-dir", tmp_path, DATABASE_URL=old_database).returncode == 0
    assert query(old_database, "TABLE alembic_version") == (revisions()[-1],)
    copy, restored = tmp_path / "scorekeeper-before-upgrade-0001.dump", postgres.new_database()
    assert copy.stat().st_mode & 0o077 == 0
    subprocess.run([postgres_programs() / "pg_restore", "-d", restored, copy], check=True)
    both = "SELECT version_num, name FROM alembic_version, groups"
    assert query(restored, both) == ("0001", "Hytta")


def test_without_pg_dump_there_is_no_upgrade_until_it_is_asked_for(
    old_database, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    url = old_database.replace("postgres@", "postgres:hemmelig@")
    stopped = run("links", "--data-dir", tmp_path, DATABASE_URL=url)
    assert (stopped.returncode, "hemmelig" in stopped.stderr) == (1, False)
    assert f"pg_dump --format=custom --dbname={old_database}" in stopped.stderr
    assert query(old_database, "TABLE alembic_version") == ("0001",)

    advised = stopped.stderr.partition("Then run: scorekeeper")[2].split()
    assert run(*advised, "--data-dir", tmp_path, DATABASE_URL=url).returncode == 0
    assert query(old_database, "TABLE alembic_version") == (revisions()[-1],)
