"""Naming, changing and removing trips. None of it touches a game."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date

from flask_babel import gettext as _
from sqlalchemy import bindparam, delete, select

from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.names import clean_name, name_key
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.games.texts import YEARS
from scorekeeper.groups import guests
from scorekeeper.groups.tables import Group
from scorekeeper.stats.trips.tables import Trip

MAX_TRIPS = 500

_NEWEST_FIRST = (
    select(Trip)
    .where(Trip.group_id == bindparam("group_id"))
    .order_by(Trip.first_day.desc(), Trip.last_day, Trip.id)
)


def group_of_trip(trip_id: str) -> Group | None:
    return db.session.scalar(select(Group).join(Trip).where(Trip.id == trip_id.lower()))


def get_trip(trip_id: str) -> Trip:
    if (trip := db.session.get(Trip, trip_id.lower(), populate_existing=True)) is None:
        raise Missing(_("There is no such trip"))
    return trip


def trips_of(group_id: str) -> Sequence[Trip]:
    """Newest first."""
    return db.session.scalars(_NEWEST_FIRST, {"group_id": group_id}).all()


def checked_trip(
    group_id: str, name: str, first_day: date, last_day: date, trip_id: str | None = None
) -> Trip:
    """Stores nothing. A refusal names the field `name`, `from` or `to`."""
    name = clean_name(name)
    for field, day in (("from", first_day), ("to", last_day)):
        if day.year not in YEARS:
            detail = _(
                "The year must be from %(first)s to %(last)s", first=YEARS[0], last=YEARS[-1]
            )
            raise Refusal(detail, field=field)
    if last_day < first_day:
        raise Refusal(_("The last date is before the first"), field="to")
    return Trip(
        id=trip_id or new_id(), group_id=group_id, name=name, first_day=first_day, last_day=last_day
    )


def name_trip(trip: Trip) -> tuple[Trip, bool]:
    """Returns the stored trip, and whether it is new. A second try finds the first."""
    with writing():
        if found := db.session.get(Trip, trip.id):
            if found.group_id != trip.group_id:
                raise Conflict(_("Another group has a trip with this id"))
            return found, False
        if found := _stored_equal(trip):
            return found, False
        add_trips(trip.group_id, [trip])
    return trip, True


def change_trip(changed: Trip) -> None:
    with writing():
        trip = get_trip(changed.id)
        if _stored_equal(changed) not in (None, trip):
            raise Refusal(_("Those days have that name already"), field="name")
        trip.name, trip.first_day, trip.last_day = changed.name, changed.first_day, changed.last_day


def add_trips(group_id: str, trips: Iterable[Trip]) -> list[Trip]:
    """Returns those that the group did not have. Call it while `writing`."""
    stored = trips_of(group_id)
    known = set(map(_name_and_days, stored))
    added = {key: trip for trip in trips if (key := _name_and_days(trip)) not in known}
    if len(stored) + len(added) > MAX_TRIPS:
        raise Refusal(_("A group holds at most %(most)s trips", most=MAX_TRIPS))
    db.session.add_all(added.values())
    return list(added.values())


def remove_trips(group_id: str, trip_ids: Collection[str]) -> None:
    """With their read-only links. Call it while `writing`."""
    guests.withdraw(group_id, "trip", trip_ids)
    db.session.execute(delete(Trip).where(Trip.group_id == group_id, Trip.id.in_(trip_ids)))


def _stored_equal(trip: Trip) -> Trip | None:
    wanted = _name_and_days(trip)
    return next((each for each in trips_of(trip.group_id) if _name_and_days(each) == wanted), None)


def _name_and_days(trip: Trip) -> tuple[str, date, date]:
    return name_key(trip.name), trip.first_day, trip.last_day
