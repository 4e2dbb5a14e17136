"""A game's page, and saving a round from it without JavaScript."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, FailedCheck, Missing, Refusal
from scorekeeper.games import actions as games
from scorekeeper.games import rounds
from scorekeeper.games.entry_form import EntryForm
from scorekeeper.games.reasons import reason_in_words
from scorekeeper.games.screen import render_screen
from scorekeeper.games.tables import Game
from scorekeeper.groups import gate
from scorekeeper.rules.sheet import SheetRow

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    visitor = gate.current()
    game = games.get_game(game_id, even_deleted=visitor.is_keeper and not visitor.only_game)
    row = _asked_row(game)
    form = EntryForm(game, row) if row and visitor.is_keeper else None
    return render_screen("games/show.html", game, shown=row, form=form)


@blueprint.post("/rounds/<round_id>")
def save_round(game_id: str, round_id: str) -> ResponseReturnValue:
    """By the round's id, since a change of rules may have given its number to another round."""
    game = games.get_game(game_id)
    form = EntryForm(game, _row_with_id(game, round_id), request.form)
    if not form.validate():
        return _form_again(game, form), 422
    try:
        rounds.record_round(
            game_id,
            form.row.number,
            form.counts,
            starter=form.starter,
            unchecked=form["unchecked"].data,
            uncounted=form.is_uncounted,
            replaces=form["replaces"].data,
        )
    except Conflict as conflict:
        game = games.get_game(game_id)
        form = EntryForm(game, _row_with_id(game, round_id), request.form)
        form.form_errors.append(conflict.detail)
        # The page shows the sheet as it is now, so saving again replaces nothing unseen.
        form.see_revision(game.revisions[round_id])
        return _form_again(game, form), conflict.status
    except Refusal as refusal:
        form.form_errors.append(refusal.detail)
        page = _form_again(game, form, can_save_unchecked=isinstance(refusal, FailedCheck))
        return page, refusal.status
    return to_game(game_id)


def to_game(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("game.show", game_id=game_id), 303)


def _form_again(game: Game, form: EntryForm, *, can_save_unchecked: bool = False) -> str:
    """It stays a form, with or without JavaScript, so that what was typed stays in it."""
    return render_template(
        "games/refused_round.html",
        game=game,
        shown=form.row,
        form=form,
        can_save_unchecked=can_save_unchecked,
    )


def _asked_row(game: Game) -> SheetRow | None:
    asked = request.args.get("round")
    if asked == "all" or game.given_up or game.deleted:
        return None
    if asked is None:
        return game.sheet.next_row
    if asked not in {str(number) for number in range(1, len(game.revisions) + 1)}:
        raise Missing(_("The game has no such round"))
    row = rounds.row_of(game, int(asked))
    return None if game.state["ended"] and not row.entry else row


def _row_with_id(game: Game, round_id: str) -> SheetRow:
    for row in game.sheet.rows:
        if row.id == round_id:
            return row
    raise Conflict(reason_in_words("table_changed"), game.id)
