"""Lists of a group's games."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask_babel import gettext as _
from sqlalchemy import ColumnElement, select, tuple_

from scorekeeper.store.database import db
from scorekeeper.store.refusals import Refusal
from scorekeeper.store.tables import Game

_DATE_ORDER = (Game.played_on, Game.created_at, Game.id)


@dataclass(frozen=True)
class Page:
    games: Sequence[Game]
    next_after: str | None


def page_of_games(
    group_id: str,
    *where: ColumnElement[bool],
    deleted: bool = False,
    after: str | None = None,
    size: int = 50,
) -> Page:
    """Newest first. Paging by the last game seen skips and repeats nothing as games are added."""
    query = select(Game).where(Game.group_id == group_id, Game.deleted == deleted, *where)
    if after is not None:
        seen = select(*_DATE_ORDER).where(Game.id == after, Game.group_id == group_id)
        last = db.session.execute(seen).one_or_none()
        if last is None:
            raise Refusal(_("There is no such game"), field="after")
        query = query.where(tuple_(*_DATE_ORDER) < tuple(last))
    query = query.order_by(*(column.desc() for column in _DATE_ORDER)).limit(size + 1)
    games = db.session.scalars(query).all()
    return Page(games[:size], games[size - 1].id if len(games) > size else None)


def unfinished_games(group_id: str, limit: int = 5) -> list[Game]:
    """The last touched first. A game without a round counts only while it is the newest."""
    query = (
        select(Game)
        .filter_by(group_id=group_id, finished=False, given_up=False, deleted=False)
        .where(~Game.empty | (Game.id == current_game_id(group_id)))
        .order_by(Game.changed_at.desc())
    )
    return list(db.session.scalars(query.limit(limit)))


def current_game_id(group_id: str) -> str | None:
    """The game on the table: the newest, unless an older one has been played on since."""
    games = select(Game.id, Game.changed_at).filter_by(
        group_id=group_id, given_up=False, deleted=False
    )
    newest = games.order_by(*(column.desc() for column in _DATE_ORDER)).limit(1)
    in_play = games.filter_by(finished=False).order_by(Game.changed_at.desc()).limit(1)
    found = [row for query in (newest, in_play) for row in db.session.execute(query)]
    return str(max(found, key=lambda row: row.changed_at).id) if found else None
