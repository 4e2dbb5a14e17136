"""One cup's page, closing and renaming it, and the way in for a table's phone."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.cups import actions as cups
from scorekeeper.cups.forms import NameForm
from scorekeeper.cups.picture import cup_picture
from scorekeeper.cups.progress import Draw, Progress, cup_of
from scorekeeper.games.actions import get_game
from scorekeeper.games.pages import to_game
from scorekeeper.groups import gate, guests, keyring
from scorekeeper.stats import figures
from scorekeeper.web.fields import posted, show_refusal

blueprint = Blueprint("cups", __name__)
blueprint.add_app_template_global(cup_of)
blueprint.add_app_template_global(cup_picture)
blueprint.add_app_template_filter(figures.points, "cup_points")


@blueprint.get("/cups/<cup_id>")
def show(cup_id: str) -> str:
    return render_template("cups/show.html", progress=Progress(cups.get_cup(cup_id)))


@blueprint.get("/games/<game_id>/cup")
def of_game(game_id: str) -> ResponseReturnValue:
    """The cup's own page, or for a phone that has only a table's code, a copy to read."""
    game = get_game(game_id, even_deleted=True)
    progress = cup_of(game.id)
    if progress is None:
        flash(_("This game is not in a cup"))
        return to_game(game.id)
    if any(joined.group.id == game.group_id for joined in gate.joined_groups()):
        return to_cup(progress.cup.id)
    return render_template("cups/at_table.html", progress=progress, game=game)


@blueprint.route("/cups/<cup_id>/name", methods=["GET", "POST"])
@gate.keepers_only
def rename(cup_id: str) -> ResponseReturnValue:
    cup = cups.get_cup(cup_id)
    form = NameForm(posted(), name=cup.name)
    if request.method == "POST":
        try:
            cups.rename_cup(cup_id, form.name.data or "")
            return to_cup(cup_id)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render_template("cups/settings.html", cup=cup, form=form), 422 if form.errors else 200


@blueprint.post("/cups/<cup_id>/close")
def close(cup_id: str) -> ResponseReturnValue:
    try:
        cups.close_cup(cup_id)
    except Conflict as conflict:
        flash(conflict.detail)
    return to_cup(cup_id)


@blueprint.post("/cups/<cup_id>/reopen")
def reopen(cup_id: str) -> ResponseReturnValue:
    cups.reopen_cup(cup_id)
    return to_cup(cup_id)


@blueprint.get("/table/<key>")
@gate.open_to_all
def sit_down(key: str) -> ResponseReturnValue:
    for found in guests.find_tables([key]):
        keyring.remember_table(key)
        return to_game(found.subject)
    raise gate.wrong_key(key)


@blueprint.app_template_global()
def draw_name(draw: Draw) -> str:
    return _("Final table") if draw.is_final else _("Draw %(number)s", number=draw.number)


def to_cup(cup_id: str) -> ResponseReturnValue:
    return redirect(url_for("cups.show", cup_id=cup_id), 303)
