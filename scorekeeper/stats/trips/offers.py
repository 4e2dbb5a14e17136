"""Runs of days with games, which the app offers to name."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from scorekeeper.stats.history import History, cached, history_of
from scorekeeper.stats.holidays import Holiday, holiday_on
from scorekeeper.stats.midnight import DAY
from scorekeeper.stats.periods import ALL_TIME, Period, games_by_evening
from scorekeeper.stats.trips.actions import trips_of
from scorekeeper.stats.trips.tables import Trip

# Those who play on more days in a row than this are at home.
_MOST_DAYS = 31
_RECENT = timedelta(days=7)


class Offer(NamedTuple):
    period: Period
    """From the first day with games to the last."""
    games: int
    holiday: Holiday | None
    continues: Trip | None = None
    """The trip that was named before the last of these days were played."""

    @property
    def suggested_last_day(self) -> date:
        """A holiday that is still going on gets its remaining days too."""
        if self.holiday and self.holiday.period.holds(date.today()):
            return max(self.period.last_day, self.holiday.period.last_day)
        return self.period.last_day


def offers(group_id: str) -> list[Offer]:
    """Newest first, for the runs of which no day has a name."""
    trips = trips_of(group_id)
    return [
        run
        for run in _runs(history_of(group_id), ALL_TIME)
        if not any(_overlap(trip.period, run.period) for trip in trips)
    ]


def recent_offer(group_id: str) -> Offer | None:
    """For the latest run, while its last day is recent and has no name."""
    today = date.today()
    # Far enough back for the whole of any run that may be offered. A phone's date may be ahead.
    lately = Period(today - _RECENT - 2 * _MOST_DAYS * DAY, today + DAY)
    run = next(iter(_runs(history_of(group_id), lately)), None)
    if run is None or today - run.period.last_day > _RECENT:
        return None
    named = [trip for trip in trips_of(group_id) if _overlap(trip.period, run.period)]
    if any(trip.period.holds(run.period.last_day) for trip in named):
        return None
    return run._replace(continues=named[0] if named else None)


@cached
def _runs(history: History, period: Period) -> list[Offer]:
    games = games_by_evening(history, period)
    runs: list[list[date]] = []
    for day in sorted(games):
        if runs and _belong_together(runs[-1][-1], day):
            runs[-1].append(day)
        else:
            runs.append([day])
    return [
        Offer(Period(days[0], days[-1]), sum(games[day] for day in days), _holiday_of(days))
        for days in reversed(runs)
        if 2 <= len(days) <= _MOST_DAYS
    ]


def _belong_together(day: date, next_day: date) -> bool:
    """A day without cards does not split a holiday in two."""
    if next_day - day == DAY:
        return True
    holiday = holiday_on(day)
    return holiday is not None and holiday.period.holds(next_day)


def _holiday_of(days: list[date]) -> Holiday | None:
    """The one that at least half of the days fall in."""
    for holiday, within in Counter(filter(None, map(holiday_on, days))).items():
        if 2 * within >= len(days):
            return holiday
    return None


def _overlap(one: Period, other: Period) -> bool:
    return one.first_day <= other.last_day and other.first_day <= one.last_day
