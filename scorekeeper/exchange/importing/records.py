"""A group's earlier imports, and what has become of their games."""

from collections.abc import Sequence

from sqlalchemy import func, select

from scorekeeper.base.database import db
from scorekeeper.exchange.tables import Import
from scorekeeper.games.log import walk_back
from scorekeeper.games.tables import Change, Game
from scorekeeper.groups.players import players_by_id, present_ids
from scorekeeper.rules.marks import without_marks
from scorekeeper.rules.state import GameState


def imports_of(group_id: str) -> Sequence[Import]:
    """Newest first."""
    query = select(Import).filter_by(group_id=group_id).order_by(Import.at.desc())
    return db.session.scalars(query).all()


def standing_imports(group_id: str) -> list[Import]:
    """Those that no later one has replaced. Only they can be replaced or undone."""
    every = imports_of(group_id)
    replaced = {each.brought.get("replaces") for each in every}
    return [each for each in every if each.id not in replaced]


def find_import(group_id: str, import_id: str) -> Import | None:
    return db.session.scalar(select(Import).filter_by(group_id=group_id, id=import_id))


def editions(group_id: str, import_id: str) -> list[Import]:
    """The import, the one that it replaced, and so on. Together they hold one book's games."""
    by_id, found = {each.id: each for each in imports_of(group_id)}, []
    while record := by_id.get(import_id):
        found.append(record)
        import_id = record.brought.get("replaces", "")
    return found


def log_length(game_id: str) -> int:
    query = select(func.count()).select_from(Change).filter_by(game_id=game_id)
    return db.session.execute(query).scalar_one()


def lines_after(game_id: str, length: int) -> Sequence[Change]:
    query = select(Change).filter_by(game_id=game_id).order_by(Change.id).offset(length)
    return db.session.scalars(query).all()


def state_at(game: Game, length: int) -> GameState:
    """As it was when its log had so many lines."""
    if not (later := lines_after(game.id, length)):
        return game.state
    ids = present_ids(players_by_id(game.group_id).values())
    return [game.state, *(line.before for line in walk_back(game.state, later[::-1], ids))][-1]


def is_changed_since(game: Game, length: int) -> bool:
    """A change that has been taken back again does not count."""
    return without_marks(state_at(game, length)) != without_marks(game.state)
