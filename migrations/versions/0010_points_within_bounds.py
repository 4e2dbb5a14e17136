"""Points of more than seven digits, which broke a group's pages and exports, become 9,999,999"""

import json
import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_MOST = 9_999_999
_AT_ONCE = 500
_LONG_NUMBER = re.compile(r"[:,\[] ?-?\d{8}")
_GAMES = sa.table(
    "games",
    sa.column("id", sa.String),
    sa.column("state_but_rules", sa.Text),
    sa.column("outcome", sa.String),
    sa.column("version", sa.Integer),
)
_CHANGES = sa.table(
    "changes",
    sa.column("id", sa.Integer),
    sa.column("before", sa.JSON),
    sa.column("after", sa.JSON),
)


def upgrade() -> None:
    connection = op.get_bind()
    for game_id, state in _too_large(_GAMES.c.id, _GAMES.c.state_but_rules):
        connection.execute(
            sa.update(_GAMES)
            .where(_GAMES.c.id == game_id)
            # An outcome that is missing is worked out when it is needed.
            .values(state_but_rules=json.dumps(state), outcome=None, version=_GAMES.c.version + 1)
        )
    for column in (_CHANGES.c.before, _CHANGES.c.after):
        for line_id, patch in _too_large(_CHANGES.c.id, column):
            connection.execute(
                sa.update(_CHANGES).where(_CHANGES.c.id == line_id).values({column: patch})
            )


def _too_large(key: Any, column: Any) -> Iterator[tuple[Any, Any]]:
    """The key of each row with such points, and its JSON with them bounded."""
    query = sa.select(key, sa.cast(column, sa.Text)).order_by(key).limit(_AT_ONCE)
    rows = op.get_bind().execute(query).all()
    while rows:
        for row_key, text in rows:
            if _LONG_NUMBER.search(text):
                bounded = json.loads(text, parse_int=_bounded)
                if bounded != json.loads(text):
                    yield row_key, bounded
        rows = op.get_bind().execute(query.where(key > rows[-1][0])).all()


def _bounded(digits: str) -> int:
    return max(-_MOST, min(int(digits), _MOST))
