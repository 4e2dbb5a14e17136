"""Some days in a row, and the games that were played on them."""

from bisect import bisect_left, bisect_right
from calendar import monthrange
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.stats.history import History, cached
from scorekeeper.stats.midnight import DAY
from scorekeeper.stats.results import Result


class Period(NamedTuple):
    """Both days are included."""

    first_day: date = date.min
    last_day: date = date.max

    def holds(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day


ALL_TIME = Period()


def whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def results_in(history: History, period: Period) -> Sequence[Result]:
    """Oldest first. A game that knows only its month or year counts if all of that is within."""
    results = history.results
    if period == ALL_TIME:
        return results
    # The last evening may run into the next day.
    morning_after = min(period.last_day, date.max - DAY) + DAY
    start = bisect_left(results, period.first_day, key=lambda result: result.played_on)
    end = bisect_right(results, morning_after, key=lambda result: result.played_on)
    return [result for result in results[start:end] if _is_within(result, period)]


@cached
def years(history: History) -> list[int]:
    """Newest first."""
    dated = {
        each.evening.year for each in history.results if each.start.date_precision != "unknown"
    }
    return sorted(dated, reverse=True)


@cached
def games_by_evening(history: History, period: Period = ALL_TIME) -> Counter[date]:
    results = results_in(history, period)
    return Counter(result.evening for result in results if result.date_precision == "day")


def _is_within(result: Result, period: Period) -> bool:
    day = result.evening
    match result.date_precision:
        case "day":
            return period.holds(day)
        case "month":
            last_of_month = day.replace(day=monthrange(day.year, day.month)[1])
            return period.holds(day) and period.holds(last_of_month)
        case "year":
            return period.holds(day) and period.holds(date(day.year, 12, 31))
        case "unknown":
            return False
