"""The stretches of time that have a page with the table: an evening, a trip, a year, all time."""

from dataclasses import dataclass, field
from datetime import date

from flask import url_for
from flask_babel import gettext as _

from scorekeeper.base.refusals import Missing
from scorekeeper.games.listing import Start
from scorekeeper.language import words
from scorekeeper.stats.history import History, history_of
from scorekeeper.stats.periods import ALL_TIME, Period, whole_year, years
from scorekeeper.stats.table import Table, table_for
from scorekeeper.stats.tonight import tonights_day, tonights_latest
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


def _of_year(group_id: str, history: History, year: int) -> Stretch:
    url = url_for("standings.show", group_id=group_id, year=year)
    period, query = whole_year(year), {"year": str(year)}
    return Stretch(history, str(year), period, url, _is_over(group_id, period), query)


def of_trip(trip: Trip) -> Stretch:
    history, url = history_of(trip.group_id), url_for("trips.show", trip_id=trip.id)
    is_over = _is_over(trip.group_id, trip.period)
    return Stretch(history, trip.name, trip.period, url, is_over, {"trip": trip.id})


def _is_over(group_id: str, period: Period) -> bool:
    days_ago = (date.today() - period.last_day).days
    # Its last evening may have run past midnight.
    return days_ago > 1 or (days_ago == 1 and tonights_day(group_id) != period.last_day)


def of_evening(group_id: str, day: date) -> Stretch:
    url = url_for("standings.show_evening", group_id=group_id, day=day)
    goes_on = day == tonights_day(group_id)
    name = _("Tonight") if goes_on else words.day(day)
    return Stretch(history_of(group_id), name, Period(day, day), url, is_over=not goes_on)


def year_or_all_time(group_id: str, year: str | None) -> Stretch:
    if not year:
        return all_time(group_id)
    history = history_of(group_id)
    if year not in map(str, years(history)):
        raise Missing(_("No game was finished in that year"))
    return _of_year(group_id, history, int(year))


def current(group_id: str, tonights_game: Start | None) -> Stretch:
    """The trip that is going on, or else tonight, this year or all time, once it has games."""
    history = history_of(group_id)
    today = history.evening_day(tonights_game) if tonights_game else date.today()
    for trip in trips_of(group_id):
        if trip.period.holds(today) and table_for(history, trip.period).games:
            return of_trip(trip)
    if tonights_game and table_for(history, Period(today, today)).games > 1:
        return of_evening(group_id, today)
    this_year = _of_year(group_id, history, today.year)
    return this_year if 1 < this_year.table.games < len(history.results) else all_time(group_id)


def to_choose_from(group_id: str, shown: Stretch) -> list[tuple[str, str]]:
    """The address and name of all time, tonight, the latest trip, the one shown, and each year."""
    history, all_time_url = shown.history, url_for("standings.show", group_id=group_id)
    choices = {all_time_url: _("All time")}
    if tonights_game := tonights_latest(group_id):
        day = history.evening_day(tonights_game)
        if table_for(history, Period(day, day)).games:
            choices[url_for("standings.show_evening", group_id=group_id, day=day)] = _("Tonight")
    begun = [trip for trip in trips_of(group_id) if trip.first_day <= date.today()]
    choices |= {url_for("trips.show", trip_id=trip.id): trip.name for trip in begun[:1]}
    if "year" not in shown.query:
        choices[shown.url] = shown.name
    # By hand, as `url_for` for each of thirty years would cost more than the table.
    choices |= {f"{all_time_url}?year={year}": str(year) for year in years(history)}
    return list(choices.items())
