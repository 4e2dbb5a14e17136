"""The group's players: each one's page, and changing or merging them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.games import actions as games
from scorekeeper.games.listing import seated_players
from scorekeeper.groups import gate
from scorekeeper.groups.players import get_player
from scorekeeper.groups.tables import Player
from scorekeeper.players import actions as players
from scorekeeper.players.forms import MergeForm, PlayerForm
from scorekeeper.players.rating_chart import rating_chart
from scorekeeper.stats.careers import career
from scorekeeper.stats.history import history_of
from scorekeeper.stats.luck import luck_of
from scorekeeper.stats.periods import ALL_TIME
from scorekeeper.stats.standings import standings
from scorekeeper.stats.table import table_for
from scorekeeper.web.fields import posted, require_valid, show_refusal

blueprint = Blueprint("players", __name__, url_prefix="/groups/<group_id>/players")


@blueprint.get("")
def index(group_id: str) -> str:
    return render_template(
        "players/index.html",
        players=seated_players(group_id),
        lines={line.person.id: line for line in table_for(history_of(group_id), ALL_TIME).lines},
    )


@blueprint.get("/<player_id>")
def show(group_id: str, player_id: str) -> str:
    player = get_player(group_id, player_id)
    history = history_of(group_id)
    found = career(history, player.id)
    return render_template(
        "players/show.html",
        person=player,
        history=history,
        standing=standings(history).of(player.id),
        career=found,
        chart=found and rating_chart(found.games),
        luck=found and luck_of(found.games),
    )


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
@gate.keepers_only
def edit(group_id: str, player_id: str) -> ResponseReturnValue:
    player = get_player(group_id, player_id)
    form = PlayerForm(posted(), obj=player)
    if request.method == "POST" and form.validate():
        try:
            players.change_player(
                group_id,
                player_id,
                form.name.data or "",
                short_name=form.short_name.data or "",
                colour=int(form.colour.data),
                retired=form.retired.data,
            )
            return _to_player(player)
        except Refusal as refusal:
            show_refusal(form, refusal)
    page = render_template(
        "players/edit.html", person=player, form=form, merge_form=_merge_form(player)
    )
    return page, 422 if form.errors else 200


@blueprint.route("/<player_id>/merge", methods=["GET", "POST"])
@gate.keepers_only
def merge(group_id: str, player_id: str) -> ResponseReturnValue:
    """Asks first, as a merge cannot be undone."""
    player = get_player(group_id, player_id)
    if player.id != player_id:
        flash(_("They are merged already"))
        return _to_player(player)
    form = _merge_form(player)
    form.process(posted() or request.args)
    require_valid(form)
    into = get_player(group_id, form.into.data)
    try:
        if request.method == "POST":
            merged = _("%(one)s and %(other)s are now one", one=player.name, other=into.name)
            players.merge_players(group_id, player.id, into.id)
            flash(merged)
            return _to_player(into)
        players.require_mergeable(player, into)
    except Conflict as conflict:
        game = games.find_game(conflict.game_id or "")
        page = render_template("players/merge.html", person=player, conflict=conflict, game=game)
        return page, conflict.status
    return render_template("players/merge.html", person=player, into=into)


def _merge_form(player: Player) -> MergeForm:
    form = MergeForm()
    others = (each for each in seated_players(player.group_id) if each.id != player.id)
    form.into.choices = [(other.id, other.name) for other in others]
    return form


def _to_player(player: Player) -> ResponseReturnValue:
    return redirect(url_for(".show", group_id=player.group_id, player_id=player.id), 303)
