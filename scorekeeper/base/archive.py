"""The dated backups that the server makes by itself, and which of them it keeps.

Their order comes from a number in the name, and not from the date: a Raspberry Pi has no clock of
its own, so after a power cut a later backup may have an earlier date.
"""

import errno
import filecmp
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from scorekeeper.base.backup import checked_copy

# Those of earlier releases have no number.
_NAME = re.compile(r"scorekeeper-(?P<time>\d{4}-\d\d-\d\d-\d{6})(-(?P<number>\d+))?\.sqlite3")
_NEWEST_KEPT = 3
# Also kept is the last backup of each of so many days, months and years.
_PERIODS_KEPT = {"YYYY-MM-DD": 7, "YYYY-MM": 12, "YYYY": 10}


def backups_in(folders: Iterable[Path]) -> list[Path]:
    """Newest first."""
    found = (path for each in folders for path in each.glob("*") if _NAME.fullmatch(path.name))
    return sorted(found, key=_number_and_time, reverse=True)


def next_name(folders: Iterable[Path], when: datetime) -> str:
    last = max((_number_and_time(path)[0] for path in backups_in(folders)), default=0)
    return f"scorekeeper-{when:%Y-%m-%d-%H%M%S}-{last + 1}.sqlite3"


def add_backup(database: sqlite3.Connection, target: Path) -> None:
    """Adds none if the newest one is the same. Old ones go only once the new one is whole."""
    folder = target.parent
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    # A backup must not take the room that saves need.
    if shutil.disk_usage(folder).free < 2 * database.execute(query).fetchone()[0]:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with checked_copy(database, folder) as draft:
        if any(filecmp.cmp(draft, newest, shallow=False) for newest in backups_in([folder])[:1]):
            return
        draft.replace(target)
    backups = backups_in([folder])
    for path in set(backups) - _worth_keeping(backups):
        path.unlink()


def _worth_keeping(newest_first: list[Path]) -> set[Path]:
    kept = set(newest_first[:_NEWEST_KEPT])
    for period, most in _PERIODS_KEPT.items():
        last_of_each: dict[str, Path] = {}
        for path in newest_first:
            last_of_each.setdefault(_number_and_time(path)[1][: len(period)], path)
        kept.update(list(last_of_each.values())[:most])
    return kept


def _number_and_time(path: Path) -> tuple[int, str]:
    name = _NAME.fullmatch(path.name)
    assert name is not None
    return int(name["number"] or 0), name["time"]
