"""Brings the database up to this release's schema."""

from pathlib import Path
from time import monotonic, sleep

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect

from scorekeeper.base.backup import back_up_before_upgrade, database_file, in_use, is_in_use
from scorekeeper.base.postgresql_copy import dump_before_upgrade
from scorekeeper.config import RESOURCES, StartupError

_MIGRATIONS = RESOURCES / "migrations"
# A process that started along with this one has begun to migrate by then, also on a Raspberry Pi.
_SECONDS_FOR_OTHERS_TO_UPGRADE = 10
_WAIT_FOR_A_MIGRATION = "PRAGMA busy_timeout=600000"


def revisions() -> list[str]:
    """Oldest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()][::-1]


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(engine: Engine, target: str = "head", *, dump_to: Path | None = None) -> None:
    """SQLite is first copied to beside its file, and PostgreSQL to the folder `dump_to`."""
    with engine.connect() as connection:
        if not _is_behind(connection):
            return
        is_new = not _revision(connection)
    if engine.name == "sqlite" and not is_new:
        _require_no_older_server(engine)
    with engine.connect() as connection:
        try:
            _migrate(connection, target, dump_to)
        finally:
            # Keeps this connection, with its changed settings, out of the pool.
            connection.invalidate()


def _require_no_older_server(engine: Engine) -> None:
    """It would go on writing in the old form. One of this release soon upgrades the file itself."""
    file, deadline = database_file(engine.url), monotonic() + _SECONDS_FOR_OTHERS_TO_UPGRADE
    while True:
        with engine.connect() as connection:
            connection.exec_driver_sql(_WAIT_FOR_A_MIGRATION)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            is_behind = _is_behind(connection)
        # Or our own connection would count as a user.
        engine.dispose()
        if not (is_behind and is_in_use(file)):
            return
        if monotonic() > deadline:
            raise in_use(file)
        sleep(0.1)


def _migrate(connection: Connection, target: str, dump_to: Path | None) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # SQLite alters a table by dropping it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql(_WAIT_FOR_A_MIGRATION)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET lock_timeout = 0")
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(5)")
    # A process that started along with this one may have done it while we waited.
    if not _is_behind(connection):
        return
    current = _revision(connection)
    if current and is_sqlite:
        back_up_before_upgrade(database_file(connection.engine.url), current)
    elif current and dump_to:
        dump_before_upgrade(connection.engine.url, dump_to, current)
    command.upgrade(alembic_config(connection), target)
    if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StartupError("The upgrade would break the database, so it was left as it is.")
    connection.commit()


def _is_behind(connection: Connection) -> bool:
    current = _revision(connection)
    if current and current not in revisions():
        raise StartupError("The database is from a newer release. Upgrade the program.")
    return current != revisions()[-1]


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
