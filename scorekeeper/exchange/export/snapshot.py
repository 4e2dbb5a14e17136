"""A group's games as they all stood at one moment, read a few hundred at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select, tuple_

from scorekeeper.base.database import db
from scorekeeper.base.fairness import give_way
from scorekeeper.games.tables import Change, Game, whole_state
from scorekeeper.groups.players import players_by_id
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules.sheet import Sheet

_GAMES_PER_QUERY = 500
_ORDER = (Game.played_on, Game.created_at, Game.id)


class Stored(NamedTuple):
    game: Any
    """The columns of a `Game`. Plain rows are read several times faster than objects."""
    sheet: Sheet
    log: Sequence[Any]


class Snapshot:
    """Holds until the session ends, and keeps no writer waiting."""

    def __init__(self, group_id: str) -> None:
        self.group_id = group_id
        connection = db.session.connection()
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            db.session.commit()
            db.session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        self.players = players_by_id(group_id)
        rulesets = select(Ruleset).filter_by(group_id=group_id).order_by(Ruleset.id)
        self.rulesets = {ruleset.id: ruleset for ruleset in db.session.scalars(rulesets)}

    def ruleset_ids(self, *where: ColumnElement[bool]) -> list[str]:
        query = select(Game.ruleset_id).filter_by(group_id=self.group_id).where(*where)
        return list(db.session.scalars(query.distinct().order_by(Game.ruleset_id)))

    def games(
        self, *where: ColumnElement[bool], deleted: bool = False, with_logs: bool = False
    ) -> Iterator[Stored]:
        """Oldest first."""
        page = first_page = (
            select(Game.__table__)
            .where(Game.group_id == self.group_id, Game.deleted == deleted, *where)
            .order_by(*_ORDER)
            .limit(_GAMES_PER_QUERY)
        )
        while games := db.session.execute(page).all():
            logs = defaultdict(list)
            if with_logs:
                lines = select(Change.__table__).where(
                    Change.game_id.in_([game.id for game in games])
                )
                for line in db.session.execute(lines.order_by(Change.game_id, Change.id)):
                    logs[line.game_id].append(line)
            for game in games:
                give_way()
                state = whole_state(game.state_but_rules, self.rulesets[game.ruleset_id])
                yield Stored(game, Sheet(state), logs[game.id])
            page = first_page.where(tuple_(*_ORDER) > (game.played_on, game.created_at, game.id))
