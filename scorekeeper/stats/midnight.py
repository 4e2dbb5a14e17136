"""Which evening a game belongs to, when play runs past midnight.

static/stats/evenings.js does the same on the phone.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from scorekeeper.games.listing import Start
from scorekeeper.stats.results import Result

DAY = timedelta(days=1)
_LONGEST_BETWEEN_STARTS = timedelta(hours=4)
# From before midnight, since without the phone's clock the server's may be a zone or two behind.
_SMALL_HOURS = timedelta(hours=-3), timedelta(hours=6)


def evening_day(start: Start, earlier: Iterable[Result]) -> date:
    """`earlier` is the finished games before it, the latest first."""
    # Not only the last of them, which may have been typed in days later.
    for result in earlier:
        if start.played_on - result.evening != DAY or not _is_in_the_small_hours(start):
            break
        between = _between(result.start, start)
        if result.date_precision == "day" and timedelta(0) <= between <= _LONGEST_BETWEEN_STARTS:
            return result.evening
    return start.played_on


def time_into_its_day(start: Start) -> timedelta:
    """From the midnight that opens the game's date. It is days for a game typed in later."""
    clock = start.clock or start.created_at.replace(tzinfo=UTC).astimezone().replace(tzinfo=None)
    return clock - datetime.combine(start.played_on, time())


def _is_in_the_small_hours(start: Start) -> bool:
    earliest, latest = _SMALL_HOURS
    return start.date_precision == "day" and earliest <= time_into_its_day(start) < latest


def _between(first: Start, second: Start) -> timedelta:
    if first.clock and second.clock:
        return second.clock - first.clock
    return second.created_at - first.created_at
