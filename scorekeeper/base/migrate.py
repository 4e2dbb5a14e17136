"""Brings the database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect

from scorekeeper.base.backup import back_up_before_upgrade, database_file
from scorekeeper.base.postgresql_copy import dump_before_upgrade
from scorekeeper.config import RESOURCES, StartupError

_MIGRATIONS = RESOURCES / "migrations"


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
        try:
            _migrate(connection, target, dump_to)
        finally:
            # Keeps this connection, with its changed settings, out of the pool.
            connection.invalidate()


def _migrate(connection: Connection, target: str, dump_to: Path | None) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # SQLite alters a table by dropping it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("PRAGMA busy_timeout=600000")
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
