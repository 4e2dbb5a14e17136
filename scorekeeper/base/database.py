"""The connection, and the transaction that every write runs in."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from flask import Flask, has_request_context, request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, MetaData, event, text
from sqlalchemy.orm import DeclarativeBase

from scorekeeper.base import sqlite_locks
from scorekeeper.base.fairness import give_way
from scorekeeper.base.file_guard import prepare_file

# Where, in a request's environ, the gate notes the id of the group that it let in.
GROUP = "scorekeeper.group"
# A database made under the C locale has no encoding, and psycopg would give its text as bytes.
_POSTGRESQL_OPTIONS = {"connect_timeout": 5, "client_encoding": "utf8"}


class Model(DeclarativeBase):
    # Migrations on SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(model_class=Model, session_options={"expire_on_commit": False})

# The timeout frees the lock of a process that has frozen while holding it.
_LOCK_GROUP = text(
    "SELECT set_config('idle_in_transaction_session_timeout', '60s', true),"
    " pg_advisory_xact_lock(hashtextextended(:group_id, 0))"
)


def init_app(app: Flask) -> None:
    prepare_file(app.config)
    # Parameters may be keys, and errors are logged.
    options: dict[str, Any] = {"hide_parameters": True}
    if app.config["SQLALCHEMY_DATABASE_URI"].startswith("postgresql"):
        options |= {"pool_pre_ping": True, "connect_args": _POSTGRESQL_OPTIONS}
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options
    db.init_app(app)
    with app.app_context():
        configure = configure_postgresql if is_postgresql() else configure_sqlite
        event.listen(db.engine, "connect", configure)
        event.listen(db.engine, "before_cursor_execute", _before_statement)


def _before_statement(connection: Connection, _cursor: Any, statement: str, *_rest: Any) -> None:
    give_way()
    if not statement.startswith("SELECT"):
        sqlite_locks.before_write(connection)


def configure_postgresql(connection: Any, _record: Any) -> None:
    # Not as a parameter of the connection, which PgBouncer refuses.
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{sqlite_locks.LOCK_WAIT_SECONDS}s'")
    connection.commit()


def configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")


@contextmanager
def writing() -> Iterator[None]:
    """All or nothing, with no other writer in the request's group between a read and a write.

    Writes that come from no group's request take turns among themselves.
    """
    session = db.session()
    # Taken before any lock: its holder must never wait for a connection that the queue holds.
    connection = session.connection()
    group_id = request.environ.get(GROUP, "") if has_request_context() else ""
    with ExitStack() as locks:
        try:
            if connection.dialect.name == "postgresql":
                connection.execute(_LOCK_GROUP, {"group_id": group_id})
            else:
                turn = session.info["turn"] = locks.enter_context(sqlite_locks.Turn(group_id))
                turn.begin(connection)
            yield
            _commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info.pop("turn", None)
            callbacks = session.info.pop("after_commit", [])
    for callback in callbacks:
        callback()


def commit_so_far() -> None:
    """Call it while `writing`, between the steps of a long change, so that other groups can save.

    The group's own writers still wait. If the server dies, the steps so far are kept, so each must
    leave the data sound. On PostgreSQL no group waits for another, and this does nothing.
    """
    if turn := db.session.info.get("turn"):
        _commit()
        turn.let_others_write()
        turn.begin(db.session.connection())


def _commit() -> None:
    db.session.flush()
    sqlite_locks.require_file()
    db.session.commit()


def is_postgresql() -> bool:
    return db.engine.name == "postgresql"


def after_commit(callback: Callable[[], object]) -> None:
    db.session.info.setdefault("after_commit", []).append(callback)


def new_id() -> str:
    return str(uuid4())


def now() -> datetime:
    """Times are stored in UTC, without a zone."""
    return datetime.now(UTC).replace(tzinfo=None)
