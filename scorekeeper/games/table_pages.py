"""The plain forms that start a game or a rematch, and put its players or rules right."""

from uuid import UUID, uuid4, uuid5

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.games import actions as games
from scorekeeper.games import table_change
from scorekeeper.games.forms import DateForm, TableForm
from scorekeeper.games.listing import known_players
from scorekeeper.games.pages import to_game
from scorekeeper.games.screen import render_screen
from scorekeeper.games.tables import Game
from scorekeeper.groups import gate
from scorekeeper.house_rules.actions import edited_since, named_rules
from scorekeeper.house_rules.choice import RulesChoiceForm
from scorekeeper.house_rules.rulesets import last_rules
from scorekeeper.rules import Rules
from scorekeeper.web.fields import posted, require_valid

blueprint = Blueprint("new_game", __name__)


@blueprint.get("/groups/<group_id>/new")
@gate.keepers_only
def begin(group_id: str) -> ResponseReturnValue:
    # With the id in the address, the back button and a second submit meet the same game.
    rules, edition = request.args.get("rules"), request.args.get("edition")
    return redirect(
        url_for(".start", group_id=group_id, new_id=uuid4(), rules=rules, edition=edition)
    )


@blueprint.route("/groups/<group_id>/new/<uuid:new_id>", methods=["GET", "POST"])
@gate.keepers_only
def start(group_id: str, new_id: UUID) -> ResponseReturnValue:
    game_id, started = unplayed(group_id, new_id)
    if started:
        return change_table(game_id)
    table = TableForm(posted())
    wanted = request.args.get("rules") if request.method != "POST" else None
    first = named_rules(group_id, wanted) if wanted else last_rules(group_id)
    choice = RulesChoiceForm(group_id, first, posted())
    if rules := _submitted_rules(table, choice):
        try:
            day = DateForm(posted())
            require_valid(day)
            games.start_game(
                group_id,
                table.names,
                rules,
                first_dealer=table.dealer_seat,
                played_on=day.played_on.data,
                game_id=game_id,
            )
            return to_game(game_id)
        except Refusal as refusal:
            table.show(refusal)
    return _form_page(table, choice, game=None)


@blueprint.route("/games/<game_id>/players", methods=["GET", "POST"])
@gate.keepers_only
def change_table(game_id: str) -> ResponseReturnValue:
    game = games.get_game(game_id)
    held = {"players": game.names, "first_dealer": game.sheet.dealt[0].dealer}
    table = TableForm(posted()) if request.method == "POST" else TableForm(data=held)
    choice = RulesChoiceForm(game.group_id, game.rules, posted(), of_game=True)
    if "back" not in request.form and (rules := _submitted_rules(table, choice)):
        keep_unchecked = bool(request.form.get("keep_unchecked"))
        try:
            return _put_right(
                game, table_change.Wish(table.names, table.dealer_seat, rules, keep_unchecked)
            )
        except Refusal as refusal:
            table.show(refusal)
    if not game.empty:
        table.drop_spare_rows(len(game.seats))
    return _form_page(table, choice, game)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    day, last = DateForm(posted()), games.get_game(game_id)
    require_valid(day)
    edited, edition = edited_since(last.group_id, last.rules), request.form.get("edition")
    if edited and edition not in ("old", "new"):
        return render_template("games/which_edition.html", game=last)
    rules = edited if edited and edition == "new" else last.rules
    spare_id, _started = unplayed(last.group_id, uuid5(UUID(last.rematch_id), "again"))
    return to_game(games.start_rematch(game_id, rules, spare_id, day.played_on.data).id)


def unplayed(group_id: str, game_id: UUID) -> tuple[str, Game | None]:
    """The same id for a second submit, but the next in a chain once that game has been played."""
    while (game := games.find_own_game(group_id, str(game_id))) and (
        game.is_over or not game.empty
    ):
        game_id = uuid5(game_id, "again")
    return str(game_id), game


def _put_right(game: Game, wish: table_change.Wish) -> ResponseReturnValue:
    """Shows a preview, or carries out the very one that was shown."""
    confirmed = request.form.get("confirm")
    try:
        return to_game(table_change.carry_out(game.id, wish, confirmed).id)
    except Conflict:
        game = games.get_game(game.id)
    seen = table_change.preview(game, wish)
    page = render_template("games/preview.html", game=game, preview=seen, is_stale=confirmed)
    return page, Conflict.status if confirmed else 200


def _submitted_rules(table: TableForm, choice: RulesChoiceForm) -> Rules | None:
    if request.method != "POST":
        return None
    rules = choice.chosen()
    return rules if table.validate() else None


def _form_page(table: TableForm, choice: RulesChoiceForm, game: Game | None) -> ResponseReturnValue:
    known = known_players(gate.current().group.id)
    form = {"table": table, "choice": choice, "known": known}
    page = (
        render_template("games/table_form.html", game=game, **form)
        if game
        else render_screen("games/new.html", None, **form)
    )
    return page, 422 if request.method == "POST" and "back" not in request.form else 200
