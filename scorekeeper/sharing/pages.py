"""Making and withdrawing a read-only link, and the page that it opens."""

from typing import Any

from flask import Blueprint, flash, make_response, redirect, render_template, request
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
from scorekeeper.sharing.previews import Preview, of_cup, of_game
from scorekeeper.web import assets, limits
from scorekeeper.web.links import link_to

blueprint = Blueprint("read_only", __name__)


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


@blueprint.get("/see/<key>")
@gate.open_to_all
def show(key: str) -> ResponseReturnValue:
    """It joins no group, and the page holds no id and no name but the players' and the cup's."""
    found = next(iter(guests.find([key], "game", "cup")), None)
    if not (found and (shown := _opened_by(found))):
        limits.count_wrong_key(key)
        raise Missing(_("That link is withdrawn, or was not copied whole"))
    # A chat app asks in no reader's language, so it gets that of whoever made the link.
    with force_locale(found.language):
        preview = of_game(shown["game"]) if "game" in shown else of_cup(shown["progress"])
    picture = link_to(assets.asset("offline/512.png").removeprefix(request.script_root))
    response = make_response(
        render_template("sharing/read_only.html", preview=preview, picture=picture, **shown)
    )
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _opened_by(key: GuestKey) -> dict[str, Any] | None:
    # An id that was given up may have been taken by another group since.
    if key.role == "cup":
        cup = db.session.get(Cup, key.subject)
        return {"progress": Progress(cup)} if cup and cup.group_id == key.group_id else None
    game = find_game(key.subject)
    return {"game": game} if game and game.group_id == key.group_id and not game.deleted else None


def _manage(role: GuestRole, subject: str, preview: Preview) -> ResponseReturnValue:
    group_id = gate.current().group.id

    def key() -> str | None:
        return guests.keys_to(group_id, role, [subject]).get(subject)

    if request.method != "POST":
        link = (held := key()) and link_to(f"/see/{held}")
        page = render_template("sharing/link.html", link=link, key=held, preview=preview)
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
