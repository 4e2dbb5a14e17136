"""Looks after the SQLite file: that it is sound at the start, stays so, and is backed up."""

import shlex
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from math import inf
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock, Thread
from time import monotonic
from typing import Any

from flask import Flask
from sqlalchemy import Engine, event

from scorekeeper.base import archive, backup
from scorekeeper.base.refusals import Unusable
from scorekeeper.config import StartupError, create_once

_ROOM_FOR_A_SAVE = bytes(128 * 1024)
# Anyone may ask /healthz, so reading every page gets this share of the time at most.
_SHARE_FOR_CHECKS = 0.01


def prepare_file(settings: Mapping[str, Any]) -> None:
    """Makes the database at the first start, and refuses one that is damaged or lost."""
    file = backup.sqlite_file(settings["SQLALCHEMY_DATABASE_URI"])
    if not file:
        return
    # Looked for first, since a server that starts along with us soon makes one.
    has_history = bool(archive.backups_in(settings["BACKUP_DIRS"]))
    try:
        if not file.exists():
            if has_history:
                raise backup.Damaged(f"there is no {file.name}")
            create_once(file, _begin_database)
        with closing(backup.open_existing(file)) as connection:
            backup.require_sound(connection, "quick_check")
            if has_history and not backup.has_tables(connection):
                raise backup.Damaged("it holds nothing")
    except (OSError, sqlite3.Error) as error:
        remedy = f" {advice(settings)}" if backup.is_damage(error) else ""
        raise StartupError(f"Cannot open the database: {backup.reason(error)}.{remedy}") from error


def advice(settings: Mapping[str, Any]) -> str:
    latest = next(iter(archive.backups_in(settings["BACKUP_DIRS"])), None)
    words = [*_this_program(), "restore", str(latest or "FILE")]
    words += ["--data-dir", str(settings["DATA_DIR"])]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    if latest:
        return f"The latest backup is {latest}. With the server stopped, restore it: {command}"
    return (
        "There is no automatic backup. Delete the database to start afresh, "
        f"or restore a backup of your own: {command}"
    )


class FileGuard:
    """After a fault in the file, it lets no write through until the server is restarted."""

    def __init__(self, app: Flask, file: Path) -> None:
        self._app, self._file = app, file
        # Held open, it keeps the write-ahead log in place, and can still read a deleted file.
        self._connection = backup.open_existing(file)
        self._version()
        self._identity = self._identify()
        self._backed_up: dict[Path, int] = {}
        self._lock = Lock()
        self._next_check = 0.0
        self._is_faulty = self._is_closed = False

    def require_in_place(self) -> None:
        """SQLite would go on writing to a file that has been deleted, replaced or emptied."""
        # Closing removes the write-ahead log, and a chore may ask just then.
        if self._identify() != self._identity and not (self._is_faulty or self._is_closed):
            self._is_faulty = True
            self.back_up()
            self._report("was deleted, replaced or emptied under the server")
        if self._is_faulty or self._is_closed:
            raise Unusable

    def check_pages(self) -> None:
        if self._is_faulty or self._is_closed or (began := monotonic()) < self._next_check:
            return
        self._next_check = inf
        try:
            # A new connection, since an old one answers from its cache.
            with closing(backup.open_existing(self._file)) as connection:
                backup.require_sound(connection, "quick_check")
        except (OSError, sqlite3.Error) as error:
            self.notice(error)
        finally:
            self._next_check = began + (monotonic() - began) / _SHARE_FOR_CHECKS

    def require_healthy(self) -> None:
        self.require_in_place()
        # A large database gives its verdict to a later request.
        checking = Thread(target=self.check_pages, daemon=True)
        checking.start()
        checking.join(1)
        self.require_in_place()
        with TemporaryFile(dir=self._file.parent) as probe:
            probe.write(_ROOM_FOR_A_SAVE)

    def notice(self, error: BaseException) -> None:
        if backup.is_damage(error) and not self._is_faulty:
            self._is_faulty = True
            self._report(f"is damaged ({error})")

    def back_up(self) -> None:
        """To each folder that lacks the latest change. A folder that fails is tried next time."""
        with self._lock:
            folders = [] if self._is_closed else self._app.config["BACKUP_DIRS"]
            for folder in folders:
                try:
                    if self._backed_up.get(folder) != (version := self._version()):
                        # Only our own folder is made. If another is missing, its disk is unplugged.
                        if folder.parent == self._app.config["DATA_DIR"]:
                            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                        name = archive.next_name(folders, datetime.now())
                        archive.add_backup(self._connection, folder / name)
                        self._backed_up[folder] = version
                except (OSError, sqlite3.Error) as error:
                    self._app.logger.error("No backup in %s: %s", folder, backup.reason(error))
                    self.notice(error)

    def close(self) -> None:
        """Leaves everything in the one file."""
        with suppress(Unusable):
            self.require_in_place()
            self.back_up()
        with self._lock, closing(self._connection):
            self._is_closed = True
            try:
                if not self._is_faulty:
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                self._app.logger.error("The last saves stay in %s-wal: %s", self._file, error)

    def _version(self) -> int:
        """Changes whenever another connection has written."""
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])

    def _identify(self) -> tuple[int, int, bool] | None:
        with suppress(FileNotFoundError):
            file, log = self._file.stat(), Path(f"{self._file.resolve()}-wal").stat()
            return file.st_ino, log.st_ino, file.st_size > 0
        return None

    def _report(self, fault: str) -> None:
        self._app.logger.critical(
            "The database %s, and takes no more saves. %s", fault, advice(self._app.config)
        )


@contextmanager
def guarding(app: Flask, engine: Engine, file: Path) -> Iterator[None]:
    guard = app.extensions["file_guard"] = FileGuard(app, file)
    # Or a new connection would make an empty database in a deleted one's place.
    event.listen(engine, "do_connect", lambda *_: guard.require_in_place())
    event.listen(engine, "handle_error", lambda failed: guard.notice(failed.original_exception))
    try:
        yield
    finally:
        engine.dispose()
        guard.close()


def file_guard_of(app: Flask) -> FileGuard | None:
    """None on PostgreSQL, and outside `scorekeeper serve`."""
    return app.extensions.get("file_guard")


def _begin_database(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")


def _this_program() -> list[str]:
    """By its full path, since a virtual environment is seldom on the PATH."""
    if Path(sys.argv[0]).stem == "scorekeeper":
        return [str(Path(sys.argv[0]).absolute())]
    return [sys.executable, "-m", "scorekeeper"]
