"""Puts back all that an import did."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import delete, select, update

from scorekeeper.base.database import commit_so_far, db, writing
from scorekeeper.exchange.importing import records
from scorekeeper.exchange.importing.storing import (
    change_old_game,
    rules_left_as_last_used,
    trip_as_text,
)
from scorekeeper.exchange.json_format.cups import take_back_cups
from scorekeeper.exchange.tables import ChangedGame, Import, ImportedGame
from scorekeeper.games.actions import find_game
from scorekeeper.games.changes import history_changed
from scorekeeper.games.tables import Change, Game, Seat
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.tables import HouseRules
from scorekeeper.stats.trips.actions import remove_trips, trips_of

_GAMES_AT_ONCE = 200


class Undone(NamedTuple):
    removed: int
    put_back: int
    kept: int


def corrected_since(record: Import) -> list[Game]:
    """The games that it added or changed, and that have been changed here since."""
    touched = select(ImportedGame.game_id, ImportedGame.log_length).join(Game)
    added = db.session.execute(touched.where(ImportedGame.import_id == record.id, Game.version > 1))
    lengths = {each.game_id: each.log_length for each in added}
    lengths |= {each["game"]: each["log_length"] + 1 for each in record.brought.get("changed", ())}
    games = filter(None, map(find_game, lengths))
    corrected = (game for game in games if records.is_changed_since(game, lengths[game.id]))
    # Whoever has deleted one of its new games does not want that kept.
    return [game for game in corrected if not (game.deleted and _came_with(game, record))]


def undo_import(group_id: str, import_id: str, *, also_corrected: bool = False) -> Undone | None:
    """None if there is no such import. If the server dies meanwhile, a second try does the rest."""
    with writing():
        standing = {each.id: each for each in records.standing_imports(group_id)}
        if not (record := standing.get(import_id)):
            return None
        kept = set() if also_corrected else {game.id for game in corrected_since(record)}
        removed = _remove_games(record, kept)
        changed = [each for each in record.brought.get("changed", ()) if each["game"] not in kept]
        with rules_left_as_last_used(group_id):
            put_back = sum(map(_put_back, changed))
        take_back_cups(group_id, record.brought, kept)
        _remove_the_rest(record, kept)
        db.session.delete(record)
        history_changed(group_id)
    return Undone(removed, put_back, len(kept))


def _came_with(game: Game, record: Import) -> bool:
    imported = db.session.get(ImportedGame, game.id)
    return bool(imported and imported.import_id == record.id)


def _remove_games(record: Import, kept: Collection[str]) -> int:
    added = db.session.scalars(select(ImportedGame.game_id).filter_by(import_id=record.id))
    games = [each for each in added if each not in kept]
    for start in range(0, len(games), _GAMES_AT_ONCE):
        if start:
            commit_so_far()
        removal = delete(Game).where(Game.id.in_(games[start : start + _GAMES_AT_ONCE]))
        db.session.execute(removal.execution_options(synchronize_session=False))
        history_changed(record.group_id)
    return len(games)


def _put_back(changed: ChangedGame) -> bool:
    """Its log goes back too, so that it names no player who came with the file."""
    if not (game := find_game(changed["game"])):
        return False
    change_old_game(game, records.state_at(game, changed["log_length"]))
    for line in records.lines_after(game.id, changed["log_length"]):
        db.session.delete(line)
    game.delivered = [each for each in game.delivered if each not in changed["delivered"]]
    if "imported_as" in changed and (imported := db.session.get(ImportedGame, game.id)):
        imported.origin, imported.log_length = changed["imported_as"]
    return True


def _remove_the_rest(record: Import, kept: Collection[str]) -> None:
    """What has been changed or put to use here since stays."""
    brought, group_id = record.brought, record.group_id
    as_they_came = brought.get("trips", {})
    trips = [
        each.id for each in trips_of(group_id) if as_they_came.get(each.id) == trip_as_text(each)
    ]
    remove_trips(group_id, trips)
    statements = (
        delete(HouseRules).where(
            HouseRules.id.in_(brought.get("house_rules", ())), HouseRules.revision == 1
        ),
        update(Player).where(Player.id.in_(brought.get("retired", ()))).values(retired=False),
        update(Player).where(Player.id.in_(brought.get("reinstated", ()))).values(retired=True),
        delete(Player).where(
            Player.id.in_(_in_no_log(record, kept)),
            Player.seated_at < record.at,
            ~select(Seat).where(Seat.player_id == Player.id).exists(),
        ),
    )
    for statement in statements:
        db.session.execute(statement.execution_options(synchronize_session=False))


def _in_no_log(record: Import, kept: Collection[str]) -> Sequence[str]:
    """Of the players that it brought. The logs of a later import may name any of them."""
    if records.imports_of(record.group_id)[0] is not record:
        return []
    lines = db.session.execute(select(Change.before, Change.after).where(Change.game_id.in_(kept)))
    logs = json.dumps([*map(list, lines)])
    return [each for each in record.brought.get("players", ()) if each not in logs]
