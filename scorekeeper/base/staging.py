"""Gathers many rows in temporary tables, which takes no lock, and then moves them in at once."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from scorekeeper.base.database import Model, db

_ROWS_PER_BATCH = 500
_CACHE_KB = 16_000


class Staging:
    """Lasts until the session's next commit or rollback."""

    def __init__(self, *kinds: type[Model]) -> None:
        """Parents before their children."""
        self._connection = db.session.connection()
        # Closed after use and not pooled, so that the temporary tables go with it.
        self._connection.detach()
        self._waiting: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)
        self._copies = {kind: self._temporary_copy(kind) for kind in kinds}

    def add_values(self, kind: type[Model], values: dict[str, Any]) -> None:
        self._waiting[kind].append(values)
        if len(self._waiting[kind]) >= _ROWS_PER_BATCH:
            self._flush(kind)

    def add(self, built: Model) -> None:
        """Foreign keys must be set as columns: relationships are not followed."""
        given = vars(built)
        values = {
            column.name: given[column.name] if column.name in given else _default_of(column)
            for column in built.__table__.columns
        }
        self.add_values(type(built), values)

    def finish(self) -> None:
        """Call it just before `writing`."""
        for kind in list(self._waiting):
            self._flush(kind)
        # On the driver, since a commit of the session would let go of the connection.
        self._connection.connection.commit()
        if self._connection.dialect.name == "sqlite":
            self._connection.exec_driver_sql(f"PRAGMA cache_size=-{_CACHE_KB}")

    def move_in(self) -> None:
        """Call it while `writing`. The database does all the work, in one statement a table."""
        for kind, copy in self._copies.items():
            table = Model.metadata.tables[kind.__tablename__]
            counter = table.autoincrement_column
            columns = [copy.c[column.name] for column in table.columns if column is not counter]
            rows = sa.select(*columns).order_by(copy.c.staged_as)
            self._connection.execute(sa.insert(table).from_select(columns, rows))

    def _temporary_copy(self, kind: type[Model]) -> sa.Table:
        copy = sa.Table(
            f"staged_{kind.__tablename__}",
            sa.MetaData(),
            sa.Column("staged_as", sa.Integer, primary_key=True),
            *(sa.Column(column.name, column.type) for column in kind.__table__.columns),
            prefixes=["TEMPORARY"],
        )
        copy.create(self._connection)
        return copy

    def _flush(self, kind: type[Model]) -> None:
        self._connection.execute(sa.insert(self._copies[kind]), self._waiting.pop(kind))


def _default_of(column: Any) -> Any:
    if column.default is None:
        return None
    return column.default.arg(None) if column.default.is_callable else column.default.arg
