"""The page for a new game, and starting one from it without JavaScript."""

from datetime import date
from uuid import UUID, uuid4, uuid5

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.base.refusals import Refusal
from scorekeeper.games import actions as games
from scorekeeper.games.forms import DateForm, TableForm
from scorekeeper.games.listing import known_players
from scorekeeper.games.pages import to_game
from scorekeeper.games.screen import render_screen
from scorekeeper.games.tables import Game
from scorekeeper.groups import gate
from scorekeeper.house_rules.actions import named_rules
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
    table = TableForm(posted())
    wanted = request.args.get("rules") if request.method != "POST" else None
    first = named_rules(group_id, wanted) if wanted else last_rules(group_id)
    choice = RulesChoiceForm(group_id, first, posted())
    if request.method == "POST" and (rules := choice.chosen()):
        day = DateForm(posted())
        require_valid(day)
        try:
            return to_game(_start(group_id, new_id, table.names, rules, day.played_on.data))
        except Refusal as refusal:
            table.show(refusal)
    form = {"table": table, "choice": choice, "known": known_players(group_id)}
    return render_screen("games/new.html", None, **form), 422 if request.method == "POST" else 200


def unplayed(group_id: str, game_id: UUID) -> tuple[str, Game | None]:
    """The same id for a second submit, but the next in a chain once that game has been played."""
    while (game := games.find_own_game(group_id, str(game_id))) and (
        game.is_over or not game.empty
    ):
        game_id = uuid5(game_id, "again")
    return str(game_id), game


def _start(
    group_id: str, new_id: UUID, names: list[str], rules: Rules, played_on: date | None
) -> str:
    """A form that is sent again, as after Back, puts its own game right if that is unplayed."""
    game_id, started = unplayed(group_id, new_id)
    if started:
        games.start_over(game_id, names, rules)
    else:
        games.start_game(group_id, names, rules, played_on=played_on, game_id=game_id)
    return game_id
