import json
from datetime import date, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, select, text

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.base.database import db
from scorekeeper.base.migrate import revisions, upgrade

THEN = datetime(2026, 12, 24, 20)
KEY, GAME = "a" * 32, "5c0f1f6e-0d0e-4c5e-9a51-0123456789ab"
# Written out as the first schema held it, so that it does not follow the code.
RULES = {
    "preset": "femkamp",
    "name": "Bare pass",
    "opening_seven": "hearts",
    "fantan_starter": "left_of_dealer",
    "must_beat": False,
    "taken_out": [["diamonds", 2], ["hearts", 2], ["spades", 2], ["diamonds", 3]],
    "rounds": [
        {
            **{"key": "pass", "name": None, "trump": None, "all_free": False, "ace_low": False},
            "counters": [
                {"key": "tricks", "counts": "tricks", "points": 1, "suit": None, "rank": None}
            ],
        }
    ],
}
ENTRY = {"counts": {"tricks": [20, 6]}, "starter": None, "unchecked": False}
FIRST_SCHEMA = {
    "groups": [
        {
            "id": "g",
            "name": "Hytta",
            "keeper_key": KEY,
            "viewer_key": "b" * 32,
            "is_home": True,
            "created_at": THEN,
        }
    ],
    "players": [
        {
            "id": name,
            "group_id": "g",
            "name": name,
            "name_key": name.lower(),
            "colour": 0,
            "retired": False,
            "seated_at": THEN,
        }
        for name in ("Kari", "Åse")
    ],
    "rulesets": [{"id": "r", "group_id": "g", "definition": json.dumps(RULES), "used_at": THEN}],
    "games": [
        {
            **{"id": GAME, "group_id": "g", "ruleset_id": "r", "played_on": date(2026, 12, 24)},
            **{
                "rounds": [{"dealer": 0, "revision": 1, "entry": ENTRY}],
                "note": "Jul",
                "place": "",
            },
            **{"given_up": False, "deleted": False, "finished": True, "empty": False, "version": 2},
            **{"layout": 0, "rematch_id": "next", "rematch_started": False},
            **{"created_at": THEN, "changed_at": THEN},
        }
    ],
    "seats": [
        {"game_id": GAME, "position": seat, "player_id": name}
        for seat, name in enumerate(("Kari", "Åse"))
    ],
    "changes": [
        {
            "game_id": GAME,
            "at": THEN,
            "before": {"round:1": None},
            "after": {"round:1": ENTRY},
            "is_undo": False,
        }
    ],
}


@pytest.fixture
def settings(tmp_path, database_url):
    return config.load(tmp_path, {"SCOREKEEPER_DATABASE_URL": database_url})


@pytest.fixture
def first_schema(settings):
    engine, tables = create_engine(settings["SQLALCHEMY_DATABASE_URI"]), MetaData()
    upgrade(engine, revisions()[0])
    tables.reflect(engine)
    with engine.begin() as connection:
        for name, rows in FIRST_SCHEMA.items():
            connection.execute(tables.tables[name].insert(), rows)

    def rows():
        """Games and logs change their form, and are counted."""
        with engine.connect() as connection:
            return {
                name: connection.execute(
                    select(table.c.id if name in ("games", "changes") else table)
                ).all()
                for name, table in tables.tables.items()
            }

    yield engine, rows
    engine.dispose()


@pytest.mark.both_databases
def test_the_migrations_give_the_tables_that_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.both_databases
def test_a_populated_first_schema_upgrades_with_every_row_intact(settings, first_schema):
    _, rows = first_schema
    before = rows()
    client = create_app(settings).test_client()
    assert rows() == before | {"alembic_version": [(revisions()[-1],)]}

    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    game = client.get(f"/api/games/{GAME}").json
    assert (game["totals"], game["note"], game["version"]) == ([20, 6], "Jul", 2)
    assert "tricks: Kari 20, Åse 6" in client.get(f"/games/{GAME}/log").text
    wins = {
        player["name"]: player["wins"]
        for player in client.get("/api/groups/g/stats").json["players"]
    }
    assert wins == {"Kari": 0, "Åse": 1}


def test_a_database_from_a_newer_release_is_refused_untouched(settings, first_schema):
    engine, rows = first_schema
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = rows()
    with pytest.raises(config.StartupError, match="from a newer release"):
        create_app(settings)
    assert rows() == before


def test_sqlite_is_set_to_lose_nothing(tmp_path):
    with create_app(config.load(tmp_path, {})).app_context(), db.engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == [
            "wal",
            2,
            1,
        ]
