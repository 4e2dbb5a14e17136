"""SQLite has one lock for all writers, so a group holds it for as short a time as it can.

A change first takes its group's lock. It can then read and work things out for as long as it
needs, and takes the lock on the whole database with its first write.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore
from time import sleep
from typing import Self
from weakref import WeakKeyDictionary, WeakValueDictionary

from flask import current_app
from flask_babel import gettext as _
from sqlalchemy import Connection

from scorekeeper.base import fairness
from scorekeeper.base.file_guard import file_guard_of
from scorekeeper.base.refusals import Busy

LOCK_WAIT_SECONDS = 10
# Long enough for a thread that waits for the lock to wake up and take it.
_HANDOVER_SECONDS = 0.005

# SQLite's own wait for a busy database backs off for up to a second; a queue here does not.
_database_lock = Semaphore()
_group_locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
_group_locks_lock = Semaphore()
_not_yet_writing: "WeakKeyDictionary[Connection, Turn]" = WeakKeyDictionary()


class Turn:
    """One group's turn to write."""

    def __init__(self, group_id: str) -> None:
        self._group_id = group_id
        self._group, self._database = ExitStack(), ExitStack()

    def __enter__(self) -> Self:
        with _group_locks_lock:
            lock = _group_locks.setdefault(self._group_id, Semaphore())
        self._group.enter_context(_holding(lock))
        return self

    def __exit__(self, *_error: object) -> None:
        self._database.close()
        self._group.close()

    def begin(self, connection: Connection) -> None:
        # A group's lock keeps out this process's threads only, which is enough for the one
        # server in a folder. A command that runs beside it needs SQLite's lock from the start.
        if self._group_id and file_guard_of(current_app):
            _not_yet_writing[connection] = self
            self._database.callback(_not_yet_writing.pop, connection, None)
        else:
            self.lock_database(connection)

    def lock_database(self, connection: Connection) -> None:
        self._database.enter_context(_holding(_database_lock))
        self._database.enter_context(fairness.without_pauses())
        require_file()
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def let_others_write(self) -> None:
        self._database.close()
        sleep(_HANDOVER_SECONDS)


def before_write(connection: Connection) -> None:
    if turn := _not_yet_writing.pop(connection, None):
        turn.lock_database(connection)


def require_file() -> None:
    if guard := file_guard_of(current_app):
        guard.require_in_place()


@contextmanager
def _holding(lock: Semaphore) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_WAIT_SECONDS):
        raise Busy(_("The server is busy. Try again in a moment"))
    try:
        yield
    finally:
        lock.release()
