"""Typing in an old game from paper, in two steps, and correcting totals that stand alone."""

import re
from collections.abc import Sequence
from uuid import UUID, uuid4
from zlib import crc32

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.exchange.book import When
from scorekeeper.exchange.importing.matching import Content, StoredGames
from scorekeeper.exchange.old_games import add_old_game
from scorekeeper.exchange.reader.calendar import doubt_about_date
from scorekeeper.exchange.reader.games import old_game
from scorekeeper.exchange.typing_in.forms import OldDateForm, OldPointsForm, refitted
from scorekeeper.games import actions as games
from scorekeeper.games.forms import TableForm
from scorekeeper.games.listing import known_players
from scorekeeper.games.pages import to_game
from scorekeeper.games.tables import Game
from scorekeeper.games.texts import clean_note
from scorekeeper.groups import gate
from scorekeeper.groups.players import clean_table
from scorekeeper.house_rules.choice import RulesChoiceForm
from scorekeeper.house_rules.rulesets import last_rules
from scorekeeper.language import words
from scorekeeper.rules.commands import Describe
from scorekeeper.web.fields import posted, show_refusal

blueprint = Blueprint("old_game", __name__)

_OF_THE_POINTS = re.compile(r"(total|\d+)-\d|typed-\w+|note")


@blueprint.get("/groups/<group_id>/old-game")
@gate.keepers_only
def begin(group_id: str) -> ResponseReturnValue:
    # With the id in the address, a second submit meets the same game.
    like = request.args.get("like")
    return redirect(url_for(".enter", group_id=group_id, new_id=uuid4(), like=like))


@blueprint.route("/groups/<group_id>/old-game/<uuid:new_id>", methods=["GET", "POST"])
@gate.keepers_only
def enter(group_id: str, new_id: UUID) -> ResponseReturnValue:
    if saved := _own_game(group_id, str(new_id)):
        flash(_("This game is saved already. Correct it here if something is wrong"))
        return to_game(saved.id)
    last = _own_game(group_id, request.args.get("like", ""))
    choice = RulesChoiceForm(group_id, last.rules if last else last_rules(group_id), posted())
    table = TableForm(posted(), data={"players": last.names} if last and not posted() else None)
    # The date has a name of its own, as the players' script sets any `played_on` to today.
    last_date = last and words.day(last.played_on, last.date_precision)
    day = OldDateForm(posted(), prefix="old", played_on=last_date)

    step = request.form.get("step")
    goes_on = request.method == "POST" and step != "table"
    if goes_on:
        rules, names, is_dated = choice.chosen(), _names(table), day.validate()
        if rules and names and is_dated:
            form = OldPointsForm(
                names, rules, request.form if step else refitted(request.form, names, rules)
            )
            first_step = [*day, *table.players, *choice]
            carried = [(each.name, each.raw_data[0]) for each in first_step if each.raw_data]
            return _points_step(str(new_id), day.when, form, carried)
    page = render_template(
        "exchange/old_table.html",
        table=table,
        choice=choice,
        day=day,
        known=known_players(group_id),
        carried=[each for each in request.form.items() if _OF_THE_POINTS.fullmatch(each[0])],
    )
    return page, 422 if goes_on else 200


def _points_step(
    game_id: str, when: When, form: OldPointsForm, carried: list[tuple[str, str]]
) -> ResponseReturnValue:
    group_id, saves, warnings = gate.current().group.id, request.form.get("step") == "save", []
    try:
        if saves and form.validate():
            points = form.points()
            old = old_game(points, when, clean_note(form["note"].data))
            # The page itself says that a missing minus is supplied.
            warnings = [each.detail for each in points.remarks if not each.once]
            warnings += filter(None, [doubt_about_date("", when)])
            of_the_day = (Game.played_on == when.played_on) | (Game.date_precision == "unknown")
            equal = StoredGames(group_id, of_the_day).take("", Content.of(old))
            if equal and not equal.columns.deleted:
                warnings.append(
                    _("A game with this date, these players and these points is here already")
                )
            if _are_seen(warnings):
                game = add_old_game(group_id, old, game_id)
                flash(
                    _("Saved: %(totals)s. Type in the next, or go back", totals=_totals_text(game))
                )
                return redirect(url_for(".begin", group_id=group_id, like=game.id), 303)
    except Refusal as refusal:
        show_refusal(form, refusal)
    return _points_page(form, when, carried, warnings), 422 if saves else 200


@blueprint.route("/games/<game_id>/totals", methods=["GET", "POST"])
@gate.keepers_only
def totals(game_id: str) -> ResponseReturnValue:
    game, warnings = games.get_game(game_id), []
    if (stated := game.state["stated_totals"]) is None or len(game.sheet.scored) == len(
        game.sheet.rows
    ):
        flash(_("This game’s totals follow from its rounds. Correct the round that is wrong"))
        return to_game(game.id)
    as_stored = MultiDict(
        {f"total-{seat}": str(stated[each]) for seat, each in enumerate(game.player_ids)}
    )
    form, replaces = (
        OldPointsForm(game.names, game.rules, posted() or as_stored),
        _digest([*stated.items()]),
    )
    try:
        if posted() and form.validate():
            points = form.points()
            wanted = dict(zip(game.player_ids, points.final_totals.values(), strict=True))
            if wanted != stated and request.form.get("replaces") != replaces:
                detail = _(
                    "Another phone has just saved this: %(details)s. Save again to replace it",
                    details=_totals_text(game),
                )
                raise Conflict(detail)
            if _are_seen(warnings := [each.detail for each in points.remarks]):
                command: Describe = {"kind": "describe", "details": {"stated_totals": wanted}}
                command["replaces"] = {"stated_totals": stated}
                return to_game(games.give(game.id, command).id)
    except Refusal as refusal:
        show_refusal(form, refusal)
    when = When(game.played_on, game.date_precision)
    page = _points_page(form, when, [("replaces", replaces)], warnings, game)
    return page, 422 if posted() else 200


def _points_page(
    form: OldPointsForm,
    when: When,
    carried: Sequence[tuple[str, str]],
    warnings: list[str],
    game: Game | None = None,
) -> str:
    rounds = " ".join(each.key for each in form.rules.rounds)
    carried = [*carried, ("typed-for", "\n".join(form.names)), ("typed-in", rounds)]
    carried.append(("seen", _digest(warnings)))
    return render_template(
        "exchange/old_points.html",
        form=form,
        when=when,
        carried=carried,
        warnings=warnings,
        game=game,
    )


def _totals_text(game: Game) -> str:
    pairs = zip(game.names, game.sheet.totals, strict=True)
    return ", ".join(f"{name} {words.signed(total)}" for name, total in pairs)


def _own_game(group_id: str, game_id: str) -> Game | None:
    game = games.find_game(game_id) if game_id.isascii() and game_id.isprintable() else None
    return game if game and game.group_id == group_id else None


def _names(table: TableForm) -> list[str] | None:
    try:
        return clean_table(table.names) if table.validate() else None
    except Refusal as refusal:
        table.show(refusal)
        return None


def _are_seen(warnings: list[str]) -> bool:
    """Saving it as it stands answers the warnings that were shown, and no others."""
    return not warnings or request.form.get("seen") == _digest(warnings)


def _digest(value: object) -> str:
    return str(crc32(ascii(value).encode()))
