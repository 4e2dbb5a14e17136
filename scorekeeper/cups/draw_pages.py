"""A keeper's pages for a cup's draws: the next one, changing its tables, and their codes."""

from collections.abc import Sequence

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.database import writing
from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.cups import draws, moves
from scorekeeper.cups.actions import get_cup
from scorekeeper.cups.forms import TurnoutForm
from scorekeeper.cups.pages import to_cup
from scorekeeper.cups.progress import Progress
from scorekeeper.games.cup_tables import CupTable
from scorekeeper.groups import gate, guests
from scorekeeper.web.fields import posted
from scorekeeper.web.links import Link, link_to

blueprint = Blueprint("draws", __name__, url_prefix="/cups/<cup_id>/draws")


@blueprint.route("/next", methods=["GET", "POST"])
@gate.keepers_only
def next_draw(cup_id: str) -> ResponseReturnValue:
    """The form names the draw that it makes, so that two phones make the same one."""
    progress = Progress(get_cup(cup_id))
    form = _turnout_form(progress, ticked=progress.here)
    draw_id = request.form.get("draw", str(progress.next_key))
    if request.method == "POST":
        try:
            with writing():
                tables, is_new = draws.draw(
                    get_cup(cup_id),
                    request.form["draw"],
                    form.chosen,
                    form.when,
                    is_final="final" in request.form,
                )
            if all(table.game.deleted for table in tables):
                draw_id = str(progress.next_key)
                raise Conflict(_("That draw was taken back. Check who is here, and draw again"))
            if not is_new:
                flash(_("That draw had been made already"))
            return to_cup(cup_id)
        except Refusal as refusal:
            form.show(refusal)
    page = render_template("cups/next_draw.html", progress=progress, form=form, draw_id=draw_id)
    return page, 422 if form.errors else 200


@blueprint.route("/<int:number>", methods=["GET", "POST"])
@gate.keepers_only
def change_tables(cup_id: str, number: int) -> ResponseReturnValue:
    progress = Progress(get_cup(cup_id))
    form = _turnout_form(progress, ticked=[])
    if request.method == "POST":
        try:
            moves.move(cup_id, number, form.chosen, _destination(), form.when)
            return _to_tables(progress, number)
        except Refusal as refusal:
            form.show(refusal)
    draw = draws.find_draw(progress, number)
    page = render_template(
        "cups/change_tables.html",
        progress=progress,
        draw=draw,
        form=form,
        seated=moves.seated_at(draw),
        new_table=moves.next_table_number(progress, draw),
    )
    return page, 422 if form.errors else 200


@blueprint.post("/<int:number>/take-back")
def take_back(cup_id: str, number: int) -> ResponseReturnValue:
    try:
        draws.take_back(cup_id, number)
        flash(_("The draw is taken back"))
    except Conflict as conflict:
        flash(conflict.detail)
    return to_cup(cup_id)


@blueprint.get("/<int:number>/codes")
@gate.keepers_only
def codes(cup_id: str, number: int) -> ResponseReturnValue:
    progress = Progress(get_cup(cup_id))
    draw = draws.find_draw(progress, number)
    page = render_template(
        "cups/codes.html", progress=progress, draw=draw, links=table_links(draw.tables)
    )
    return page, {"Cache-Control": "no-store"}


def table_links(tables: Sequence[CupTable]) -> dict[str, Link]:
    """By game id. A closed cup has none."""
    keys = guests.keys_to(gate.current().group.id, "table", [each.game_id for each in tables])
    return {game_id: link_to(f"/table/{key}") for game_id, key in keys.items()}


def _turnout_form(progress: Progress, ticked: Sequence[str]) -> TurnoutForm:
    form = TurnoutForm(posted(), players=ticked)
    entrants = [player.id for player in progress.entrants]
    form.offer(progress.cup.group_id, [*entrants, *progress.here])
    return form


def _destination() -> moves.Destination:
    if request.form.get("to") == "out":
        return moves.Destination(None)
    if new_table := request.form.get("new_table", type=int):
        return moves.Destination(new_table, is_new=True)
    return moves.Destination(request.form.get("to", type=int) or abort(400))


def _to_tables(progress: Progress, key: int) -> ResponseReturnValue:
    """Back to the same page for the next move, unless the last table was emptied."""
    cup = progress.cup
    if any(draw.key == key for draw in Progress(cup).draws):
        return redirect(url_for(".change_tables", cup_id=cup.id, number=key), 303)
    return to_cup(cup.id)
