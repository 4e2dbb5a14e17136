"""Checked copies of a SQLite database, and putting one back."""

import filecmp
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from scorekeeper.config import StartupError, give_to_folders_owner

_SQLITE_HEADER = b"SQLite format 3\0"
_DRAFT = ".scorekeeper-draft-"


class Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def sqlite_file(url: URL | str) -> Path | None:
    try:
        parsed = make_url(url)
    except ArgumentError as error:
        raise StartupError("SCOREKEEPER_DATABASE_URL is not a database address.") from error
    is_file = parsed.get_backend_name() == "sqlite" and parsed.database not in (
        None,
        "",
        ":memory:",
    )
    return Path(str(parsed.database)) if is_file else None


def database_file(url: URL | str) -> Path:
    if file := sqlite_file(url):
        return file
    raise StartupError("This works on a SQLite file only. For PostgreSQL, use pg_dump.")


def back_up(database: Path, target: Path) -> None:
    """Safe while the database is in use. An older copy at `target` stays until this is whole."""
    if not database.is_file():
        raise StartupError(f"There is no database at {database}. Name its folder with --data-dir.")
    try:
        if target.exists() and (target.samefile(database) or not _is_replaceable(target)):
            raise StartupError(f"{target} exists and is not a backup. Choose another name.")
        with checked_copy(database, target.parent) as draft:
            if (played := _groups(target, "games")) and not played & _groups(draft, "groups"):
                raise StartupError(
                    f"{target} holds games, and the database has none of their groups. "
                    "Restore it, or choose another name."
                )
            give_to_folders_owner(draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StartupError(f"Cannot copy the database to {target}: {reason(error)}") from error


def back_up_before_upgrade(database: Path, revision: str) -> None:
    """A restored database is upgraded anew, and the copy from the first time may hold more."""
    stem = f"{database.stem}-before-upgrade-{revision}"
    target = database.with_name(f"{stem}.sqlite3")
    try:
        with checked_copy(database, database.parent) as draft:
            for number in count(2):
                if not target.is_file() or filecmp.cmp(draft, target, shallow=False):
                    break
                target = database.with_name(f"{stem}-{number}.sqlite3")
            give_to_folders_owner(draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StartupError(f"Cannot copy the database to {target}: {reason(error)}") from error


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced was put, if there was one."""
    try:
        if database.exists() and backup.samefile(database):
            raise StartupError(f"{backup} is the database itself. Name a backup of it.")
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sole_use(database), checked_copy(backup, database.parent) as draft:
            # By a program that takes no lock, such as an older release.
            if is_in_use(database):
                raise in_use(database)
            give_to_folders_owner(draft)
            replaced = _set_aside(database)
            draft.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise StartupError(f"Cannot restore from {backup}: {reason(error)}") from error
    return replaced


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keeps out other servers and restores. The system frees the lock if the process dies."""
    path = database.with_suffix(".lock")
    try:
        lock = FileLock(path).acquire(blocking=False)
    except Timeout as error:
        raise in_use(database) from error
    except OSError as error:
        raise StartupError(f"Cannot lock {path}: {reason(error)}") from error
    with lock:
        give_to_folders_owner(path)
        yield


@contextmanager
def checked_copy(source: Path | sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """A draft in `folder`, which is deleted unless it is given its real name."""
    for left_by_a_killed_one in folder.glob(f"{_DRAFT}*.tmp"):
        if not is_in_use(left_by_a_killed_one):
            with suppress(OSError):
                _delete(left_by_a_killed_one)
    # A temporary file is for its owner's eyes only, which suits one that holds every key.
    handle, name = tempfile.mkstemp(dir=folder, prefix=_DRAFT, suffix=".tmp")
    os.close(handle)
    draft = Path(name)
    try:
        with closing(_filled(draft, source)) as copy:
            # Makes the copy one file, which can be read from a read-only disk too.
            copy.execute("PRAGMA journal_mode=DELETE")
            require_sound(copy, "integrity_check")
            if not has_tables(copy):
                raise Damaged("it is not a scorekeeper database")
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        yield draft
    finally:
        _delete(draft)


def open_existing(path: Path) -> sqlite3.Connection:
    """By its plain path: SQLite refuses the URI of a Windows share."""
    # SQLite would take it for a new one, and delete the write-ahead log beside it.
    if not path.stat().st_size:
        raise Damaged("the file is empty")
    return sqlite3.connect(path, check_same_thread=False)


def require_sound(connection: sqlite3.Connection, check: str) -> None:
    if connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
        raise Damaged("it has damaged pages")


def has_tables(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone())


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def reason(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error)


def _filled(draft: Path, source: Path | sqlite3.Connection) -> sqlite3.Connection:
    if isinstance(source, sqlite3.Connection):
        copy = _locked(draft)
        try:
            source.backup(copy)
        except BaseException:
            copy.close()
            raise
        return copy
    if os.access(source.parent, os.W_OK) or Path(f"{source}-shm").exists():
        with closing(open_existing(source)) as original:
            return _filled(draft, original)
    # SQLite cannot read it without making that file. As there is none, nobody is writing.
    for suffix in ("", "-wal"):
        if Path(f"{source}{suffix}").exists():
            shutil.copyfile(f"{source}{suffix}", f"{draft}{suffix}")
    return _locked(draft)


def _locked(path: Path) -> sqlite3.Connection:
    """No other connection can use the file until this one is closed."""
    connection = sqlite3.connect(path, timeout=0)
    try:
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        connection.executescript("BEGIN EXCLUSIVE; COMMIT")
    except BaseException:
        connection.close()
        raise
    return connection


def is_in_use(path: Path) -> bool:
    try:
        if path.stat().st_size:
            _locked(path).close()
    except (OSError, sqlite3.Error) as error:
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    return False


def in_use(database: Path) -> StartupError:
    return StartupError(f"The database in {database.parent} is in use. Stop the server first.")


def _is_replaceable(path: Path) -> bool:
    """Whether it is empty or a backup, sound or damaged, and not another program's database."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) not in (_SQLITE_HEADER, b""):
            return False
    try:
        with closing(open_existing(path)) as connection:
            return has_tables(connection)
    except sqlite3.Error as error:
        return is_damage(error)


def _groups(path: Path, table: str) -> set[tuple[str]]:
    """The ids of those that the table names. A file that cannot be read names none."""
    column = "id" if table == "groups" else "group_id"
    with suppress(OSError, sqlite3.Error), closing(open_existing(path)) as connection:
        return set(connection.execute(f"SELECT DISTINCT {column} FROM {table}"))
    return set()


def _delete(draft: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", ""):
        Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _set_aside(database: Path) -> Path | None:
    aside = database.with_name(
        f"{database.stem}-replaced-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    )
    # A write-ahead log left behind would be replayed into the restored database.
    for suffix in ("-wal", "-shm", ""):
        if (file := Path(f"{database}{suffix}")).exists():
            file.rename(f"{aside}{suffix}")
    return aside if aside.exists() else None
