"""The stretches of time that have a page with the table: an evening, a trip, a year, all time."""

from dataclasses import dataclass, field
from datetime import date

from flask import url_for
from flask_babel import gettext as _

from scorekeeper.base.refusals import Missing
from scorekeeper.language import words
from scorekeeper.stats.evenings import Evening
from scorekeeper.stats.history import History, history_of
from scorekeeper.stats.periods import ALL_TIME, Period, games_by_evening, whole_year, years
from scorekeeper.stats.table import Table, table_for
from scorekeeper.stats.tonight import is_tonight, tonights_day
from scorekeeper.stats.trips.actions import trips_of
from scorekeeper.stats.trips.tables import Trip


@dataclass(frozen=True)
class Stretch:
    history: History
    name: str
    period: Period
    url: str
    is_over: bool
    query: dict[str, str] = field(default_factory=dict)
    """How the pages behind the table are asked about this stretch."""

    @property
    def table(self) -> Table:
        return table_for(self.history, self.period)


def all_time(group_id: str) -> Stretch:
    url = url_for("standings.show", group_id=group_id)
    return Stretch(history_of(group_id), _("All time"), ALL_TIME, url, is_over=False)


def of_year(group_id: str, year: int) -> Stretch:
    url = url_for("standings.show", group_id=group_id, year=year)
    is_over = year < date.today().year
    period, query = whole_year(year), {"year": str(year)}
    return Stretch(history_of(group_id), str(year), period, url, is_over, query)


def of_trip(trip: Trip) -> Stretch:
    history, url = history_of(trip.group_id), url_for("trips.show", trip_id=trip.id)
    days_ago = (date.today() - trip.last_day).days
    # Its last evening may have run past midnight.
    is_over = days_ago > 1 or (days_ago == 1 and tonights_day(trip.group_id) != trip.last_day)
    return Stretch(history, trip.name, trip.period, url, is_over, {"trip": trip.id})


def of_evening(evening: Evening) -> Stretch:
    url = url_for("standings.show_evening", group_id=evening.group_id, day=evening.day)
    goes_on = is_tonight(evening)
    name = _("Tonight") if goes_on else words.day(evening.day)
    return Stretch(evening.history, name, Period(evening.day, evening.day), url, not goes_on)


def year_or_all_time(group_id: str, year: str | None) -> Stretch:
    if not year:
        return all_time(group_id)
    if year not in map(str, years(history_of(group_id))):
        raise Missing(_("No game was finished in that year"))
    return of_year(group_id, int(year))


def current(group_id: str, evening: Evening | None) -> Stretch:
    """The trip that is going on, or else tonight, this year or all time, once it has games."""
    today = evening.day if evening else date.today()
    for trip in trips_of(group_id):
        if trip.period.holds(today) and (stretch := of_trip(trip)).table.games:
            return stretch
    if evening and evening.table:
        return of_evening(evening)
    this_year, ever = of_year(group_id, today.year), all_time(group_id)
    return this_year if 1 < this_year.table.games < ever.table.games else ever


def to_choose_from(group_id: str, shown: Stretch) -> list[tuple[str, str]]:
    """The address and name of all time, tonight, the latest trip, the one shown, and each year."""
    ever = all_time(group_id)
    choices = {ever.url: ever.name}
    if (day := tonights_day(group_id)) in games_by_evening(shown.history):
        choices[url_for("standings.show_evening", group_id=group_id, day=day)] = _("Tonight")
    begun = [trip for trip in trips_of(group_id) if trip.first_day <= date.today()]
    choices |= {url_for("trips.show", trip_id=trip.id): trip.name for trip in begun[:1]}
    if "year" not in shown.query:
        choices[shown.url] = shown.name
    # By hand, as `url_for` for each of thirty years would cost more than the table.
    choices |= {f"{ever.url}?year={year}": str(year) for year in years(shown.history)}
    return list(choices.items())
