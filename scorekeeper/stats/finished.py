"""What the statistics read: a group's finished games, without the cost of loading them whole."""

from collections.abc import Iterator
from datetime import date, datetime

from sqlalchemy import ColumnElement, bindparam, select

from scorekeeper.base.database import db
from scorekeeper.base.fairness import give_way
from scorekeeper.games.outcome import outcome_text
from scorekeeper.games.tables import Game
from scorekeeper.groups.tables import Group
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules
from scorekeeper.rules.state import DatePrecision

StartColumns = tuple[date, datetime, str, DatePrecision, datetime | None]
"""The fields of a `listing.Start`, which takes longer to build than to compare."""

_ROWS_AT_A_TIME = 200
_VERSION = select(Group.history_version).where(Group.id == bindparam("group_id"))
_OUTCOMES = (
    select(Game.played_on, Game.created_at, Game.id, Game.date_precision, Game.clock)
    .add_columns(Game.ruleset_id, Game.outcome)
    .where(Game.group_id == bindparam("group_id"), ~Game.deleted, Game.finished)
    .order_by(Game.played_on, Game.created_at, Game.id)
)


def history_version(group_id: str) -> int:
    return db.session.connection().scalar(_VERSION, {"group_id": group_id}) or 0


def outcomes(group_id: str, *where: ColumnElement[bool]) -> Iterator[tuple[StartColumns, str, str]]:
    """Each game's start, ruleset id and outcome, oldest first."""
    found = db.session.connection().execute(_OUTCOMES.where(*where), {"group_id": group_id})
    for rows in found.partitions(_ROWS_AT_A_TIME):
        give_way()
        for played_on, created_at, game_id, precision, clock, ruleset_id, outcome in rows:
            start = played_on, created_at, game_id, precision, clock
            yield start, ruleset_id, outcome or _worked_out(game_id)


def rules_of(ruleset_id: str) -> Rules:
    return db.session.get_one(Ruleset, ruleset_id).rules


def _worked_out(game_id: str) -> str:
    """For a game from before outcomes were stored. So a migration may also clear them all."""
    game = db.session.get_one(Game, game_id)
    return outcome_text(game.sheet)
