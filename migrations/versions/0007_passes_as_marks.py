"""Fan Tan's passes move from a column of their own into the round that they belong to"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_GAMES = sa.table(
    "games",
    sa.column("id", sa.String),
    sa.column("state_but_rules", sa.Text),
    sa.column("tally", sa.JSON),
)


def upgrade() -> None:
    connection = op.get_bind()
    for game in connection.execute(sa.select(_GAMES).where(_GAMES.c.tally.is_not(None))).all():
        state = json.loads(game.state_but_rules)
        round_id = game.tally["round"]
        round_, marks = state["rounds"].get(round_id), _marks(game.tally["passes"], state)
        if marks and round_ and not round_["entry"] and round_id.partition("-")[0] == "fantan":
            round_["marks"] = marks
            connection.execute(
                sa.update(_GAMES)
                .where(_GAMES.c.id == game.id)
                .values(state_but_rules=json.dumps(state, separators=(",", ":")))
            )
    with op.batch_alter_table("games") as games:
        games.drop_column("tally")


def _marks(passes: dict[str, int], state: dict[str, Any]) -> list[dict[str, str]]:
    """The tally was not kept in step when someone took over a seat."""
    seats, heirs = state["seats"], state["successors"]
    by_player = {heirs[old]: count for old, count in passes.items() if old in heirs.keys() - seats}
    by_player |= passes
    return [
        {"id": f"tally-{seat}-{number}", "player": player}
        for seat, player in enumerate(seats)
        for number in range(by_player.get(player, 0))
    ]
