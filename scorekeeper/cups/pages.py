"""One cup's page, what can be done from it, and the way in for a table's phone."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.cups import actions as cups
from scorekeeper.cups import draws
from scorekeeper.cups.forms import TurnoutForm
from scorekeeper.cups.progress import Draw, Progress, cup_of
from scorekeeper.games.actions import get_game
from scorekeeper.games.cup_tables import CupTable
from scorekeeper.games.pages import to_game
from scorekeeper.groups import gate, guests, keyring
from scorekeeper.groups.people import among
from scorekeeper.web.fields import posted
from scorekeeper.web.links import Link, link_to

blueprint = Blueprint("cups", __name__)
blueprint.add_app_template_global(cup_of)
blueprint.add_app_template_global(among)


@blueprint.route("/cups/<cup_id>", methods=["GET", "POST"])
def show(cup_id: str) -> ResponseReturnValue:
    """Its form makes the next draw, which it names, so that two phones make the same one."""
    progress = Progress(cups.get_cup(cup_id))
    last = [each for each in progress.draws if not each.is_final][-1:]
    here = [each for draw in last for game in draw.games for each in game.players]
    form = TurnoutForm(posted(), players=[player.id for player in here or progress.entrants])
    form.offer(progress.cup.group_id, [*progress.entrants, *here])
    if request.method == "POST":
        try:
            _tables, is_new = draws.draw(
                cup_id, form.present, is_final="final" in request.form, draw_id=request.form["draw"]
            )
            if not is_new:
                flash(_("That draw had been made already"))
            return to_cup(cup_id)
        except Refusal as refusal:
            form.show(refusal)
    page = render_template("cups/show.html", progress=progress, form=form)
    return page, 422 if form.errors else 200


@blueprint.get("/games/<game_id>/cup")
def of_game(game_id: str) -> ResponseReturnValue:
    """The cup's own page, or for a phone that has only a table's code, a copy to read."""
    game = get_game(game_id, even_deleted=True)
    if game.cup_table is None:
        flash(_("This game is not in a cup"))
        return to_game(game.id)
    if any(joined.group.id == game.group_id for joined in gate.joined_groups()):
        return to_cup(game.cup_table.cup_id)
    return render_template("cups/at_table.html", progress=Progress(game.cup_table.cup), game=game)


@blueprint.post("/cups/<cup_id>/name")
def rename(cup_id: str) -> ResponseReturnValue:
    cups.rename_cup(cup_id, request.form.get("name", ""))
    return to_cup(cup_id)


@blueprint.post("/cups/<cup_id>/close")
def close(cup_id: str) -> ResponseReturnValue:
    cups.close_cup(cup_id)
    return to_cup(cup_id)


@blueprint.post("/cups/<cup_id>/reopen")
def reopen(cup_id: str) -> ResponseReturnValue:
    cups.reopen_cup(cup_id)
    return to_cup(cup_id)


@blueprint.route("/cups/<cup_id>/draws/<int:number>", methods=["GET", "POST"])
@gate.keepers_only
def reseat(cup_id: str, number: int) -> ResponseReturnValue:
    progress, refused = Progress(cups.get_cup(cup_id)), None
    draw = draws.find_draw(progress, number)
    numbers = {"": None} | {str(table.number): table.number for table in draw.tables}
    # Only what was changed in the form, so that another phone's moves stand.
    moves = {
        name.removeprefix("to-"): numbers.get(to, 0)
        for name, to in request.form.items()
        if name.startswith("to-") and to != request.form.get(f"from-{name.removeprefix('to-')}")
    }
    if request.method == "POST":
        try:
            draws.reseat(cup_id, number, moves)
            return to_cup(cup_id)
        except Refusal as refusal:
            refused = refusal
    seated = {player for game in draw.games for player in game.players}
    resting = [player for player in progress.entrants if player not in seated]
    page = render_template(
        "cups/reseat.html",
        progress=progress,
        draw=draw,
        people=among([*seated, *resting]),
        resting=resting,
        moves=moves,
        refused=refused,
    )
    return page, refused.status if refused else 200


@blueprint.post("/cups/<cup_id>/draws/<int:number>/take-back")
def take_back(cup_id: str, number: int) -> ResponseReturnValue:
    draws.take_back(cup_id, number)
    flash(_("The draw is taken back"))
    return to_cup(cup_id)


@blueprint.get("/cups/<cup_id>/draws/<int:number>/codes")
@gate.keepers_only
def codes(cup_id: str, number: int) -> ResponseReturnValue:
    progress = Progress(cups.get_cup(cup_id))
    draw = draws.find_draw(progress, number)
    page = render_template(
        "cups/codes.html", progress=progress, draw=draw, links=table_links(draw.tables)
    )
    return page, {"Cache-Control": "no-store"}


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


def table_links(tables: Sequence[CupTable]) -> dict[str, Link]:
    """By game id. A closed cup has none."""
    keys = guests.keys_to(gate.current().group.id, "table", [each.game_id for each in tables])
    return {game_id: link_to(f"/table/{key}") for game_id, key in keys.items()}


def to_cup(cup_id: str) -> ResponseReturnValue:
    return redirect(url_for("cups.show", cup_id=cup_id), 303)
