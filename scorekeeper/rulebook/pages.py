"""The rule book and the paper score sheet: for a preset, a group's rules, or one game's own."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for

from scorekeeper.games import actions as games
from scorekeeper.games import rounds
from scorekeeper.groups import gate
from scorekeeper.house_rules.actions import get_house_rules, named_rules
from scorekeeper.rulebook import words as rulebook
from scorekeeper.rules import PRESETS, Rules, deals, places, totals
from scorekeeper.rules.model import MAX_DEALS, MAX_PLAYERS, MIN_PLAYERS

blueprint = Blueprint("rulebook", __name__)

USUAL_PLAYERS = 4


@blueprint.context_processor
def _names() -> dict[str, Any]:
    return {"rulebook": rulebook}


@blueprint.get("/rules")
@gate.open_to_all
def index() -> str:
    return render_template("rulebook/index.html", presets=PRESETS)


@blueprint.get("/rules/<choice>")
@gate.open_to_all
def of_preset(choice: str) -> str:
    return _book(PRESETS.get(choice) or abort(404), url_for(".index"))


@blueprint.get("/rules/<choice>/sheet")
@gate.open_to_all
def sheet_of_preset(choice: str) -> str:
    return _sheet(PRESETS.get(choice) or abort(404))


@blueprint.get("/groups/<group_id>/rules/<choice>")
def of_group(group_id: str, choice: str) -> str:
    back = url_for("house_rules.index", group_id=group_id)
    if choice in PRESETS:
        return _book(PRESETS[choice], back, choice=choice, edition=None)
    saved = get_house_rules(group_id, choice)
    return _book(saved.rules, back, choice=choice, edition=saved.edition)


@blueprint.get("/groups/<group_id>/rules/<choice>/sheet")
def sheet_of_group(group_id: str, choice: str) -> str:
    return _sheet(named_rules(group_id, choice))


@blueprint.get("/games/<game_id>/rules")
def of_game(game_id: str) -> str:
    game = games.get_game(game_id)
    back = url_for("game.show", game_id=game.id)
    return _book(game.rules, back, usual=len(game.seats), ruleset_id=game.ruleset.id)


@blueprint.get("/games/<game_id>/rules/sheet")
def sheet_of_game(game_id: str) -> str:
    return _sheet(games.get_game(game_id).rules)


@blueprint.get("/games/<game_id>/rounds/<int:number>/rules")
def round_of_game(game_id: str, number: int) -> str:
    game = games.get_game(game_id)
    example = rulebook.Example.of(rounds.row_of(game, number).deal)
    return render_template("rulebook/round.html", game=game, example=example)


def _book(rules: Rules, back: str, usual: int = USUAL_PLAYERS, **context: Any) -> str:
    examples = [rulebook.Example.of(deal) for deal in deals(rules, _players(rules, usual))]
    sums = totals(example.points for example in examples)
    return render_template(
        "rulebook/book.html",
        rules=rules,
        back=back,
        deals_by_size={size: deals(rules, size) for size in _sizes(rules)},
        examples=examples,
        totals=sums,
        ranking=places(sums, rules),
        **context,
    )


def _sheet(rules: Rules) -> str:
    lap = deals(rules, _players(rules, USUAL_PLAYERS))
    return render_template("rulebook/paper.html", rules=rules, deals=lap, sizes=_sizes(rules))


def _sizes(rules: Rules) -> list[int]:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return [size for size in sizes if len(rules.rounds) * rules.laps(size) <= MAX_DEALS]


def _players(rules: Rules, usual: int) -> int:
    sizes = _sizes(rules)
    asked = request.args.get("players", str(min(usual, sizes[-1])))
    return int(asked) if asked in map(str, sizes) else abort(404)
