"""Which evening a game belongs to, when play runs past midnight.

static/stats/evenings.js does the same on the phone.
"""

from datetime import UTC, date, datetime, time, timedelta

from scorekeeper.games.listing import Start

DAY = timedelta(days=1)
_LONGEST_BETWEEN_STARTS = timedelta(hours=4)
# From before midnight, since without the phone's clock the server's may be a zone or two behind.
_SMALL_HOURS = timedelta(hours=-3), timedelta(hours=6)


def evening_day(start: Start, previous: Start, previous_evening: date) -> date:
    """`previous` is the last finished game before it."""
    runs_on = (
        start.played_on - previous_evening == DAY
        and start.date_precision == previous.date_precision == "day"
        and timedelta(0) <= _between(previous, start) <= _LONGEST_BETWEEN_STARTS
        and _SMALL_HOURS[0] <= time_into_its_day(start) < _SMALL_HOURS[1]
    )
    return previous_evening if runs_on else start.played_on


def time_into_its_day(start: Start) -> timedelta:
    """From the midnight that opens the game's date. It is days for a game typed in later."""
    clock = start.clock or start.created_at.replace(tzinfo=UTC).astimezone().replace(tzinfo=None)
    return clock - datetime.combine(start.played_on, time())


def _between(first: Start, second: Start) -> timedelta:
    if first.clock and second.clock:
        return second.clock - first.clock
    return second.created_at - first.created_at
