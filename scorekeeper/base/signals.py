"""Tells those who watch live of a change, once it is committed."""

import json
import os
import secrets

from blinker import Signal
from sqlalchemy import func, select

from scorekeeper.base.database import after_commit, db, is_postgresql

game_changed = Signal("The sender is the Game as it now stands.")
keys_changed = Signal("The sender is the Group, whose keys, name or cups have changed.")

CHANNEL = "scorekeeper"
_AT_IMPORT = secrets.token_hex(8)


def this_process() -> str:
    """Forked processes share what was imported, and containers share a process id."""
    return f"{_AT_IMPORT}-{os.getpid()}"


def send_on_commit(
    signal: Signal, sender: object, group_id: str, game_id: str | None = None
) -> None:
    after_commit(lambda: signal.send(sender))
    # For the other processes. PostgreSQL delivers it with the commit, and not at all without one.
    if is_postgresql():
        news = json.dumps({"from": this_process(), "group": group_id, "game": game_id})
        db.session.execute(select(func.pg_notify(CHANNEL, news)))
