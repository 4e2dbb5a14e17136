"""An import knows where in each game's log it stands, and no upload waits in the database"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_IMPORTS = sa.table(
    "imports",
    sa.column("id", sa.String),
    sa.column("at", sa.DateTime),
    sa.column("brought", sa.JSON),
)
_CHANGES = sa.table("changes", sa.column("game_id", sa.String), sa.column("at", sa.DateTime))


def upgrade() -> None:
    op.drop_table("upload_parts")
    op.add_column(
        "imported_games", sa.Column("log_length", sa.Integer(), server_default="0", nullable=False)
    )
    op.execute(
        "UPDATE imported_games SET log_length = ("
        " SELECT count(*) FROM changes, imports"
        " WHERE changes.game_id = imported_games.game_id"
        " AND imports.id = imported_games.import_id AND changes.at < imports.at)"
    )
    connection = op.get_bind()
    for record in connection.execute(sa.select(_IMPORTS)).all():
        brought = dict(record.brought)
        earlier = sa.select(sa.func.count()).where(_CHANGES.c.at < record.at)
        brought["changed"] = [
            {
                "game": game_id,
                "log_length": connection.scalar(earlier.where(_CHANGES.c.game_id == game_id)),
                "is_removed": False,
                "delivered": [],
            }
            for game_id in brought.pop("updated", ())
        ]
        connection.execute(
            sa.update(_IMPORTS).where(_IMPORTS.c.id == record.id).values(brought=brought)
        )
