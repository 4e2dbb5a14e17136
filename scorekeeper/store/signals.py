"""Tells those who watch live of a change, once it is committed."""

import json
import secrets

from blinker import Signal
from sqlalchemy import func, select

from scorekeeper.store.database import after_commit, db, is_postgresql
from scorekeeper.store.tables import Game, Group

game_changed = Signal("The sender is the Game as it now stands.")
keys_changed = Signal("The sender is the Group, one of whose keys no longer holds.")

CHANNEL = "scorekeeper"
THIS_PROCESS = secrets.token_hex(8)


def announce_game(game: Game) -> None:
    after_commit(lambda: game_changed.send(game))
    _tell_other_processes(game.group_id, game.id)


def announce_keys(group: Group) -> None:
    after_commit(lambda: keys_changed.send(group))
    _tell_other_processes(group.id, None)


def _tell_other_processes(group_id: str, game_id: str | None) -> None:
    # PostgreSQL delivers it with the commit, and not at all without one.
    if is_postgresql():
        news = json.dumps({"from": THIS_PROCESS, "group": group_id, "game": game_id})
        db.session.execute(select(func.pg_notify(CHANNEL, news)))
