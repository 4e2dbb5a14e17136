"""A group's trips, each trip's table, and naming one."""

from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import Form, StringField

from scorekeeper.base.database import writing
from scorekeeper.base.refusals import Refusal
from scorekeeper.groups import gate
from scorekeeper.stats import stretches
from scorekeeper.stats.trips import actions as trips
from scorekeeper.stats.trips.offers import offers
from scorekeeper.stats.trips.rolls import rolls
from scorekeeper.stats.trips.tables import Trip
from scorekeeper.web.fields import DayField, add_error

blueprint = Blueprint("trips", __name__)

_OFFERS_AT_FIRST = 5


class TripForm(Form):
    name = StringField(_l("The trip’s name"))
    first_day = DayField(_l("First day"))
    last_day = DayField(_l("Last day"))

    def trip(self, group_id: str, trip_id: str | None = None) -> Trip:
        first_day, last_day = _required(self.first_day, "from"), _required(self.last_day, "to")
        return trips.checked_trip(group_id, self.name.data or "", first_day, last_day, trip_id)

    def show(self, refusal: Refusal) -> None:
        fields = {"from": self.first_day, "to": self.last_day}
        add_error(fields.get(refusal.field or "", self.name), refusal.detail)


@blueprint.get("/groups/<group_id>/trips")
def index(group_id: str) -> str:
    offered = offers(group_id) if gate.current().is_keeper else []
    return render_template(
        "stats/trips/index.html",
        rolls=rolls(trips.trips_of(group_id)),
        offers=offered if "all" in request.args else offered[:_OFFERS_AT_FIRST],
        all_offers=len(offered),
    )


@blueprint.get("/trips/<trip_id>")
def show(trip_id: str) -> str:
    trip = trips.get_trip(trip_id)
    roll = next(roll for roll in rolls(trips.trips_of(trip.group_id)) if trip in roll.trips)
    return render_template(
        "stats/trips/show.html", trip=trip, stretch=stretches.of_trip(trip), roll=roll
    )


@blueprint.route("/groups/<group_id>/trips/new", methods=["GET", "POST"])
@gate.keepers_only
def create(group_id: str) -> ResponseReturnValue:
    """An offer's link fills in the form."""
    form = TripForm(request.form if request.method == "POST" else request.args)
    if request.method == "POST" and form.validate():
        try:
            trip, _is_new = trips.name_trip(form.trip(group_id))
            return redirect(url_for(".show", trip_id=trip.id), 303)
        except Refusal as refusal:
            form.show(refusal)
    return render_template("stats/trips/form.html", form=form), 422 if form.errors else 200


@blueprint.route("/trips/<trip_id>/edit", methods=["GET", "POST"])
@gate.keepers_only
def edit(trip_id: str) -> ResponseReturnValue:
    trip = trips.get_trip(trip_id)
    stored = {"name": trip.name, "first_day": str(trip.first_day), "last_day": str(trip.last_day)}
    if request.method != "POST":
        # The offer to add days to a trip brings its new last day.
        form = TripForm(data=stored | request.args.to_dict())
    elif (form := TripForm(request.form)).validate():
        try:
            trips.change_trip(form.trip(trip.group_id, trip.id))
            return redirect(url_for(".show", trip_id=trip.id), 303)
        except Refusal as refusal:
            form.show(refusal)
    page = render_template("stats/trips/form.html", form=form, trip=trip)
    return page, 422 if form.errors else 200


@blueprint.get("/trips/<trip_id>/remove")
@gate.keepers_only
def ask_to_remove(trip_id: str) -> str:
    return render_template("stats/trips/remove.html", trip=trips.get_trip(trip_id))


@blueprint.post("/groups/<group_id>/trips/remove")
def remove(group_id: str) -> ResponseReturnValue:
    """At the group's address, so that a second tap still finds its way."""
    with writing():
        asked = [trip for trip in trips.trips_of(group_id) if trip.id == request.form.get("trip")]
        trips.remove_trips(group_id, [trip.id for trip in asked])
    for trip in asked:
        flash(_("The name %(name)s is removed. The games are kept.", name=trip.name))
    return redirect(url_for(".index", group_id=group_id), 303)


def _required(field: DayField, name: str) -> date:
    if field.data is None:
        raise Refusal(_("Must be a date, such as 2026-12-24"), field=name)
    return field.data
