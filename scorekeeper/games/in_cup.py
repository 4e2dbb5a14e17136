"""Where a game stands in a cup, as the game's JSON has it."""

from flask import url_for
from sqlalchemy import bindparam, func, select
from typing_extensions import TypedDict

from scorekeeper.base.database import db
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.games.tables import Game

# A draw that was taken back has only deleted games, and is not counted.
_EARLIER_DRAWS = (
    select(func.count(CupTable.draw.distinct()))
    .join(CupTable.game)
    .where(CupTable.cup_id == bindparam("cup"), CupTable.draw < bindparam("draw"), ~Game.deleted)
)
_CUP = select(Cup.name, Cup.closed, _EARLIER_DRAWS.scalar_subquery()).where(
    Cup.id == bindparam("cup")
)


class InCupJson(TypedDict):
    id: str
    name: str
    url: str
    draw: int
    table: int
    closed: bool


def in_cup_json(game: Game) -> InCupJson | None:
    table = game.cup_table
    if table is None:
        return None
    cup = db.session.execute(_CUP, {"cup": table.cup_id, "draw": table.draw}).one_or_none()
    if cup is None:  # It was deleted after the game was read.
        return None
    name, closed, earlier_draws = cup
    return {
        "id": table.cup_id,
        "name": name,
        # By way of the game, since a table's code opens no address but its game's.
        "url": url_for("cups.of_game", game_id=game.id),
        "draw": earlier_draws + 1,
        "table": table.number,
        "closed": closed,
    }
