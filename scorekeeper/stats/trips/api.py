from datetime import date
from uuid import UUID

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field
from typing_extensions import TypedDict

from scorekeeper.stats.history import history_of
from scorekeeper.stats.table import table_for
from scorekeeper.stats.trips import actions as trips
from scorekeeper.stats.trips.tables import Trip
from scorekeeper.web.bodies import Body
from scorekeeper.web.described import Described

blueprint = Blueprint("api_trips", __name__, url_prefix="/api")


class NewTrip(Body):
    name: str
    first_day: date = Field(alias="from")
    last_day: date = Field(alias="to")
    id: UUID | None = None


# Not as a class, since `from` is a word of Python's.
TripJson = TypedDict("TripJson", {"id": str, "name": str, "from": str, "to": str, "url": str})


class TripLineJson(TypedDict):
    id: str
    name: str
    place: int
    games: int
    wins: int
    average_place: float


class TripWithStandings(TripJson):
    standings: list[TripLineJson]


class Trips(TypedDict):
    trips: list[TripJson]


@blueprint.post("/groups/<group_id>/trips")
@Described(TripJson, body=NewTrip, statuses=(201, 200))
def create(group_id: str) -> ResponseReturnValue:
    """Name some days, or get the trip that has this id, or this name and these days."""
    body = NewTrip.of_request()
    trip_id = str(body.id) if body.id else None
    asked = trips.checked_trip(group_id, body.name, body.first_day, body.last_day, trip_id)
    trip, is_new = trips.name_trip(asked)
    return _trip_json(trip), 201 if is_new else 200, {"Location": url_for(".show", trip_id=trip.id)}


@blueprint.get("/groups/<group_id>/trips")
@Described(Trips)
def index(group_id: str) -> ResponseReturnValue:
    """The group's trips, newest first."""
    return {"trips": [_trip_json(trip) for trip in trips.trips_of(group_id)]}


@blueprint.get("/trips/<trip_id>")
@Described(TripWithStandings)
def show(trip_id: str) -> ResponseReturnValue:
    """A trip, with its table."""
    trip = trips.get_trip(trip_id)
    standings: list[TripLineJson] = [
        {
            "id": line.person.id,
            "name": line.person.name,
            "place": line.place,
            "games": line.games,
            "wins": line.wins,
            "average_place": float(line.average_place),
        }
        for line in table_for(history_of(trip.group_id), trip.period).lines
    ]
    return {**_trip_json(trip), "standings": standings}


def _trip_json(trip: Trip) -> TripJson:
    return {
        "id": trip.id,
        "name": trip.name,
        "from": trip.first_day.isoformat(),
        "to": trip.last_day.isoformat(),
        "url": url_for("trips.show", trip_id=trip.id),
    }
