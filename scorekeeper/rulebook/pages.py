"""The rule book and the paper score sheet: for a preset, a group's rules, or one game's own."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for

from scorekeeper.games import actions as games
from scorekeeper.games import rounds
from scorekeeper.groups import gate
from scorekeeper.house_rules.actions import get_house_rules, named_rules
from scorekeeper.language import how_to_play, words
from scorekeeper.rulebook import examples
from scorekeeper.rulebook import words as rulebook
from scorekeeper.rulebook.questions import questions
from scorekeeper.rules import PRESETS, Rules, deals, places
from scorekeeper.rules.model import MAX_DEALS, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.state import present

blueprint = Blueprint("rulebook", __name__)

USUAL_PLAYERS = 4


@blueprint.context_processor
def _names() -> dict[str, Any]:
    return {"rulebook": rulebook, "how_to_play": how_to_play, "things_of": examples.things_of}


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
    return _book(game.rules, back, usual=len(present(game.state)), ruleset_id=game.ruleset.id)


@blueprint.get("/games/<game_id>/rules/sheet")
def sheet_of_game(game_id: str) -> str:
    game = games.get_game(game_id)
    return _sheet(game.rules, usual=len(present(game.state)))


@blueprint.get("/games/<game_id>/rounds/<int:number>/rules")
def round_of_game(game_id: str, number: int) -> str:
    game = games.get_game(game_id)
    example = examples.Example.of(rounds.row_of(game, number).deal)
    return render_template("rulebook/round.html", game=game, example=example)


def _book(rules: Rules, back: str, usual: int = USUAL_PLAYERS, **context: Any) -> str:
    players = _players(rules, usual)
    names, lap = examples.NAMES[:players], examples.one_lap(rules, players)
    totals = [sum(example.points_of(name) for example in lap) for name in names]
    return render_template(
        "rulebook/book.html",
        rules=rules,
        back=back,
        deals_by_size={size: deals(rules, rules.playing(size)) for size in _sizes(rules)},
        names=names,
        lap=lap,
        totals=totals,
        winners=words.who_won(names, places(totals, rules)),
        questions=questions(rules),
        **context,
    )


def _sheet(rules: Rules, usual: int = USUAL_PLAYERS) -> str:
    players = _players(rules, usual)
    whole_game = deals(rules, players, laps=rules.laps(players))
    return render_template(
        "rulebook/paper.html",
        rules=rules,
        players=players,
        deals=deals(rules, rules.playing(players)),
        dealers=[deal.dealer for deal in whole_game],
        sizes=_sizes(rules),
    )


def _sizes(rules: Rules) -> list[int]:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return [size for size in sizes if len(rules.rounds) * rules.laps(size) <= MAX_DEALS]


def _players(rules: Rules, usual: int) -> int:
    sizes = _sizes(rules)
    asked = request.args.get("players", str(min(usual, sizes[-1])))
    return int(asked) if asked in map(str, sizes) else abort(404)
