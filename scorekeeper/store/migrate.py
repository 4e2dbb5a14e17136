"""Brings the database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from scorekeeper.config import RESOURCES, StartupError
from scorekeeper.store.backup import back_up_before_upgrade, database_file


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config


def upgrade(engine: Engine, target: str = "head") -> None:
    with engine.connect() as connection:
        config = alembic_config(connection)
        scripts = ScriptDirectory.from_config(config)
        current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise StartupError("The database is from a newer release. Upgrade the program.")

        is_sqlite = connection.dialect.name == "sqlite"
        if is_sqlite:
            if current:
                back_up_before_upgrade(database_file(engine.url), current)
            # SQLite alters a table by dropping it, which would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        try:
            command.upgrade(config, target)
            if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise StartupError("The upgrade would break the database, so it was left as it is.")
            connection.commit()
        finally:
            # Keeps this connection, with its keys off, out of the pool.
            connection.invalidate()
