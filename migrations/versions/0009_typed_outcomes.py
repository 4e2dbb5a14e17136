"""A finished game's outcome says in fields of its own whether it is regular and checked"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_AT_ONCE = 500
_GAMES = sa.table(
    "games",
    sa.column("id", sa.String),
    sa.column("outcome", sa.String),
    sa.column("irregular", sa.Boolean),
)


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("irregular", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    connection, last = op.get_bind(), ""
    finished = sa.select(_GAMES).where(_GAMES.c.outcome.is_not(None)).order_by(_GAMES.c.id)
    while games := connection.execute(finished.where(_GAMES.c.id > last).limit(_AT_ONCE)).all():
        connection.execute(
            sa.update(_GAMES).where(_GAMES.c.id == sa.bindparam("key")),
            [{"key": game.id, **_converted(game.outcome)} for game in games],
        )
        last = games[-1].id


def _converted(outcome: str) -> dict[str, object]:
    """The first line had -1 if the highest total won, and false if the game was irregular."""
    first, rounds = outcome.split("\n")
    players, totals, *flags = json.loads(first)
    is_regular = False not in flags
    is_checked = not any(unchecked for _points, _counts, unchecked in json.loads(rounds))
    summary = json.dumps([players, totals, is_regular, is_checked], separators=(",", ":"))
    return {"outcome": f"{summary}\n{rounds}", "irregular": not is_regular}
