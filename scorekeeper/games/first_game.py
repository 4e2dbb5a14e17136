"""A stranger's first game, which makes a group unseen."""

from uuid import NAMESPACE_OID, uuid5

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.games import actions as games
from scorekeeper.games.forms import DateForm, TableForm
from scorekeeper.games.new_game import unplayed
from scorekeeper.games.pages import to_game
from scorekeeper.groups import gate, keyring
from scorekeeper.groups.actions import create_group
from scorekeeper.groups.players import clean_table
from scorekeeper.house_rules.choice import RulesChoiceForm
from scorekeeper.rules import preset
from scorekeeper.web import limits
from scorekeeper.web.fields import posted, require_valid

blueprint = Blueprint("first_game", __name__)


@blueprint.app_template_global()
def first_game_forms(*, filled: bool = False) -> tuple[TableForm, RulesChoiceForm]:
    fields = posted() if filled else None
    return TableForm(fields), RulesChoiceForm("", preset(), fields)


@blueprint.post("/start")
@gate.open_to_all
def start() -> ResponseReturnValue:
    (table, choice), day = first_game_forms(filled=True), DateForm(request.form)
    require_valid(day)
    if rules := choice.chosen():
        try:
            names = clean_table(table.names)
            games.require_enough_players(rules, len(names))
        except Refusal as refusal:
            table.show(refusal)
        else:
            limits.allow_new_group()
            group = create_group(_("Our group"), request_id=keyring.request_id(), is_named=False)
            keyring.remember(group.id, group.keeper_key)
            game_id, _started = unplayed(
                group.id, uuid5(NAMESPACE_OID, ascii((group.id, names, rules)))
            )
            games.start_game(
                group.id,
                names,
                rules,
                first_dealer=0,
                played_on=day.played_on.data,
                game_id=game_id,
            )
            return to_game(game_id)
    return render_template("groups/first_page.html", forms_sent=(table, choice)), 422
