"""A game's log of changes, and putting right what it shows."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games import actions as games
from scorekeeper.games import log
from scorekeeper.games.pages import to_game
from scorekeeper.games.words import describe
from scorekeeper.groups import gate
from scorekeeper.groups.players import players_by_id

blueprint = Blueprint("game_menu", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/log")
def show_log(game_id: str) -> str:
    is_keeper = gate.current().is_keeper
    game = games.get_game(game_id, even_deleted=is_keeper)
    players, lines = players_by_id(game.group_id), log.log_of(game)
    return render_template(
        "games/log.html",
        game=game,
        lines=[(line.change, describe(line, players)) for line in lines],
        undoable=log.undoable(game, lines) if is_keeper else (),
    )


@blueprint.post("/log/<int:change_id>/undo")
def undo(game_id: str, change_id: int) -> ResponseReturnValue:
    log.undo(game_id, change_id)
    flash(_("The change is undone"))
    return redirect(url_for(".show_log", game_id=game_id), 303)


@blueprint.post("/restore")
def restore(game_id: str) -> ResponseReturnValue:
    return to_game(games.give(game_id, {"kind": "restore"}).id)
