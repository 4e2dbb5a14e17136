"""Making and withdrawing a read-only link, and the page that it opens."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import force_locale
from flask_babel import gettext as _

from scorekeeper.base.database import db, writing
from scorekeeper.base.refusals import Missing
from scorekeeper.cups.actions import get_cup
from scorekeeper.cups.progress import Progress
from scorekeeper.games.actions import find_game, get_game
from scorekeeper.games.cup_tables import Cup
from scorekeeper.groups import gate, guests
from scorekeeper.groups.tables import GuestKey, GuestRole
from scorekeeper.sharing.previews import Preview, of_cup, of_game, of_stretch
from scorekeeper.stats import stretches
from scorekeeper.stats.pages import played_evening
from scorekeeper.stats.stretches import Stretch
from scorekeeper.stats.trips.actions import get_trip
from scorekeeper.stats.trips.tables import Trip
from scorekeeper.web import assets, limits
from scorekeeper.web.links import link_to

blueprint = Blueprint("read_only", __name__)


class _Shown(NamedTuple):
    template: str
    values: dict[str, object]
    preview: Callable[[], Preview]


@blueprint.route("/games/<game_id>/link", methods=["GET", "POST"])
@gate.keepers_only
def of_a_game(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    return _manage("game", game.id, of_game(game))


@blueprint.route("/cups/<cup_id>/link", methods=["GET", "POST"])
@gate.keepers_only
def of_a_cup(cup_id: str) -> ResponseReturnValue:
    cup = get_cup(cup_id)
    return _manage("cup", cup.id, of_cup(Progress(cup)))


@blueprint.route("/groups/<group_id>/evenings/<day>/link", methods=["GET", "POST"])
@gate.keepers_only
def of_an_evening(group_id: str, day: str) -> ResponseReturnValue:
    evening = played_evening(group_id, day)
    preview = of_stretch(stretches.of_evening(group_id, evening))
    return _manage("evening", evening.isoformat(), preview)


@blueprint.route("/trips/<trip_id>/link", methods=["GET", "POST"])
@gate.keepers_only
def of_a_trip(trip_id: str) -> ResponseReturnValue:
    trip = get_trip(trip_id)
    return _manage("trip", trip.id, of_stretch(stretches.of_trip(trip)))


@blueprint.get("/see/<key>")
@gate.open_to_all
def show(key: str) -> ResponseReturnValue:
    """It joins no group, and the page holds no id, nor the group's name."""
    found = next(iter(guests.find([key], "game", "cup", "evening", "trip")), None)
    if not (found and (shown := _opened_by(found))):
        limits.count_wrong_key(key)
        raise Missing(_("That link is withdrawn, or was not copied whole"))
    # A chat app asks in no reader's language, so it gets that of whoever made the link.
    with force_locale(found.language):
        preview = shown.preview()
    picture = link_to(assets.asset("offline/512.png").removeprefix(request.script_root))
    page = render_template(shown.template, preview=preview, picture=picture, **shown.values)
    return page, {"X-Robots-Tag": "noindex"}


def _opened_by(key: GuestKey) -> _Shown | None:
    # The group is checked, since an id that was given up may have been taken by another.
    if key.role == "cup" and (cup := db.session.get(Cup, key.subject)):
        progress = Progress(cup)
        shown = _Shown("sharing/cup.html", {"progress": progress}, lambda: of_cup(progress))
        return shown if cup.group_id == key.group_id else None
    if key.role == "game" and (game := find_game(key.subject)) and not game.deleted:
        shown = _Shown("sharing/game.html", {"game": game}, lambda: of_game(game))
        return shown if game.group_id == key.group_id else None
    if key.role == "trip" and (trip := db.session.get(Trip, key.subject)):
        return _table(stretches.of_trip(trip)) if trip.group_id == key.group_id else None
    if key.role == "evening":
        return _table(stretches.of_evening(key.group_id, date.fromisoformat(key.subject)))
    return None


def _table(stretch: Stretch) -> _Shown:
    return _Shown("sharing/table.html", {"stretch": stretch}, lambda: of_stretch(stretch))


def _manage(role: GuestRole, subject: str, preview: Preview) -> ResponseReturnValue:
    group_id = gate.current().group.id

    def key() -> str | None:
        return guests.keys_to(group_id, role, [subject]).get(subject)

    if request.method != "POST":
        link = (issued := key()) and link_to(f"/see/{issued}")
        page = render_template("sharing/link.html", link=link, key=issued, preview=preview)
        return page, {"Cache-Control": "no-store"}
    with writing():
        if "withdraw" not in request.form:
            guests.issue(group_id, role, [subject])
        else:
            # By its key, so that a late second tap leaves a newer link alone.
            if request.form["withdraw"] == key():
                guests.withdraw(group_id, role, [subject])
            flash(_("That link no longer works"))
    return redirect(request.script_root + request.path, 303)
