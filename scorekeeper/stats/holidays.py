"""The two holidays for which families gather, and whose dates are the same all over Norway."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from scorekeeper.stats.periods import Period


class Holiday(NamedTuple):
    kind: Literal["easter", "christmas"]
    year: int
    """For Christmas, the year of its December."""
    period: Period


def holiday_on(day: date) -> Holiday | None:
    # From the Friday before Palm Sunday, when schools close, to Easter Monday.
    sunday = easter_sunday(day.year)
    easter = Period(sunday - timedelta(days=9), sunday + timedelta(days=1))
    if easter.holds(day):
        return Holiday("easter", day.year, easter)
    year = day.year - 1 if day.month == 1 else day.year
    christmas = Period(date(year, 12, 20), date(year + 1, 1, 1))
    return Holiday("christmas", year, christmas) if christmas.holds(day) else None


def easter_sunday(year: int) -> date:
    """The first Sunday after the church's full moon of spring, by the Gregorian tables."""
    golden_number, century = year % 19 + 1, year // 100 + 1
    dropped_leap_days = 3 * century // 4 - 12
    moon_correction = (8 * century + 5) // 25 - 5
    epact = (11 * golden_number + 20 + moon_correction - dropped_leap_days) % 30
    if epact == 24 or (epact == 25 and golden_number > 11):
        epact += 1
    full_moon = date(year, 3, 21) + timedelta(days=(23 - epact) % 30)
    return full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)
