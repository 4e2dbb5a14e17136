from datetime import date
from typing import Annotated, Any
from uuid import UUID

from flask import Blueprint, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from pydantic import ConfigDict, Field, TypeAdapter, WithJsonSchema
from typing_extensions import TypedDict

from scorekeeper.base.refusals import Missing, Refusal
from scorekeeper.games import actions as games
from scorekeeper.games import listing, rounds
from scorekeeper.games.answers import GameJson, RulesOptions, game_json
from scorekeeper.games.delivery import Delivery, Id, NamedPlayer, deliver
from scorekeeper.games.screen import Kit, kit
from scorekeeper.games.tally import set_tally
from scorekeeper.groups import gate
from scorekeeper.groups.players import Named, by_any_id
from scorekeeper.house_rules.choice import chosen_rules
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.deal import MAX_PASSES
from scorekeeper.rules.entries import MAX_ADJUSTMENT_POINTS
from scorekeeper.rules.model import MAX_PLAYERS
from scorekeeper.rules.state import Adjustment, present
from scorekeeper.web.bodies import Body
from scorekeeper.web.described import Described

blueprint = Blueprint("api_games", __name__, url_prefix="/api")


class RulesChoice(RulesOptions, total=False):
    """A preset's key, or the id of house rules."""

    preset: str
    house_rules: str


# The rules check it themselves, and explain a mistake better.
AskedRules = Annotated[dict[str, Any], WithJsonSchema(TypeAdapter(RulesChoice).json_schema())]


class NewGame(Body):
    players: list[str | NamedPlayer]
    id: UUID | None = None
    first_dealer: int = 0
    played_on: date | None = None
    rules: AskedRules | None = None
    rules_id: Annotated[str, Field(pattern=r"^\w+$")] | None = None


class NewEntry(Body):
    counts: dict[str, list[int | None]]
    starter: int | None = None
    unchecked: bool = False
    uncounted: bool = False
    replaces: Annotated[int, Field(ge=0, lt=10**9)] = 0


class NewRules(Body):
    """As `rules` in a new game."""

    model_config = ConfigDict(extra="allow")


class Newcomer(Body):
    name: str
    id: Id | None = None
    seat: int | None = None


class NewAdjustment(Body):
    player: Id
    points: Annotated[int, Field(ge=-MAX_ADJUSTMENT_POINTS, le=MAX_ADJUSTMENT_POINTS)]
    reason: str = ""


class NewTally(Body):
    round: Id
    passes: Annotated[
        dict[Id, Annotated[int, Field(ge=0, le=MAX_PASSES)]], Field(max_length=MAX_PLAYERS)
    ]


class Paging(TypedDict, total=False):
    after: str


class Clearing(TypedDict, total=False):
    replaces: Annotated[int, Field(ge=0, lt=10**9)]


class PageOfGames(TypedDict):
    games: list[GameJson]
    next: str | None


@blueprint.post("/groups/<group_id>/games")
@Described(GameJson, body=NewGame, statuses=(201, 200))
def start(group_id: str) -> ResponseReturnValue:
    """Start a game, or get the one that has this id."""
    body = NewGame.of_request()
    game, is_new = games.start_game(
        group_id,
        [each if isinstance(each, str) else Named(each.name, each.id) for each in body.players],
        chosen_rules(group_id, body.rules, body.rules_id),
        first_dealer=body.first_dealer,
        played_on=body.played_on,
        game_id=str(body.id) if body.id else None,
    )
    return game_json(game), 201 if is_new else 200, {"Location": url_for(".show", game_id=game.id)}


@blueprint.get("/groups/<group_id>/games")
@Described(PageOfGames, query=Paging)
def index(group_id: str) -> ResponseReturnValue:
    """The group's games, newest date first."""
    page = listing.page_of_games(group_id, after=request.args.get("after"))
    following = page.next_after and url_for(".index", group_id=group_id, after=page.next_after)
    return {"games": [game_json(game) for game in page.games], "next": following}


@blueprint.get("/games/<game_id>")
@Described(GameJson, statuses=(200, 304))
def show(game_id: str) -> ResponseReturnValue:
    """A game, with an ETag."""
    response = jsonify(game_json(games.get_game(game_id)))
    response.add_etag()
    return response.make_conditional(request)


@blueprint.put("/games/<game_id>/rounds/<int:number>")
@Described(GameJson, body=NewEntry)
def record(game_id: str, number: int) -> ResponseReturnValue:
    """Enter or correct a round."""
    entry = dict(NewEntry.of_request())
    return game_json(rounds.record_round(game_id, number, **entry, resumes=True))


@blueprint.delete("/games/<game_id>/rounds/<int:number>")
@Described(GameJson, query=Clearing)
def clear(game_id: str, number: int) -> ResponseReturnValue:
    """Empty a round."""
    replaces = request.args.get("replaces", "0")
    if not replaces.isdecimal() or len(replaces) > 9:
        raise Refusal(_("must be a whole number"), field="replaces")
    return game_json(rounds.clear_round(game_id, number, replaces=int(replaces)))


@blueprint.put("/games/<game_id>/rules")
@Described(GameJson, body=RulesChoice)
def change_rules(game_id: str) -> ResponseReturnValue:
    """Change the rules, and keep the rounds entered."""
    game = games.get_game(game_id)
    rules = chosen_rules(game.group_id, NewRules.of_request().model_extra, None)
    games.require_enough_players(rules, len(present(game.state)))
    return game_json(games.give(game_id, {"kind": "rearrange", "rules": definition_of(rules)}))


@blueprint.post("/games/<game_id>/players")
@Described(GameJson, body=Newcomer)
def join(game_id: str) -> ResponseReturnValue:
    """Seat a latecomer."""
    body = Newcomer.of_request()
    return game_json(games.join(game_id, Named(body.name, body.id), body.seat))


@blueprint.delete("/games/<game_id>/players/<player_id>")
@Described(GameJson)
def leave(game_id: str, player_id: str) -> ResponseReturnValue:
    """Let a player leave the game."""
    if (seated := _seated(game_id, player_id)) is None:
        raise Missing(_("That player is not in this game"))
    return game_json(games.give(game_id, {"kind": "leave", "player": seated}))


@blueprint.post("/games/<game_id>/end")
@Described(GameJson)
def end(game_id: str) -> ResponseReturnValue:
    """Finish the game on the rounds entered."""
    return game_json(games.give(game_id, {"kind": "end"}))


@blueprint.put("/games/<game_id>/adjustments/<uuid:adjustment_id>")
@Described(GameJson, body=NewAdjustment)
def adjust(game_id: str, adjustment_id: UUID) -> ResponseReturnValue:
    """Add points to a player's total, or take some off."""
    body = NewAdjustment.of_request()
    if (seated := _seated(game_id, body.player)) is None:
        raise Refusal(_("That player is not in this game"), field="player")
    new = Adjustment(id=str(adjustment_id), player=seated, points=body.points, reason=body.reason)
    return game_json(games.give(game_id, {"kind": "adjust", "adjustment": new}))


@blueprint.delete("/games/<game_id>/adjustments/<uuid:adjustment_id>")
@Described(GameJson)
def take_back(game_id: str, adjustment_id: UUID) -> ResponseReturnValue:
    """Take an adjustment back."""
    return game_json(games.give(game_id, {"kind": "take_back", "adjustment": str(adjustment_id)}))


@blueprint.put("/games/<game_id>/tally")
@Described(GameJson, body=NewTally)
def tally(game_id: str) -> ResponseReturnValue:
    """Show Fan Tan's passes so far to those who watch."""
    body = NewTally.of_request()
    return game_json(set_tally(game_id, body.round, body.passes))


@blueprint.post("/groups/<group_id>/commands")
@Described(GameJson, body=Delivery)
def commands(group_id: str) -> ResponseReturnValue:
    """Give a game any commands: all or none, and each only once."""
    at_a_table = gate.current().only_game is not None
    return game_json(deliver(group_id, Delivery.of_request(), scoring_only=at_a_table))


@blueprint.get("/groups/<group_id>/kit")
@Described(Kit, statuses=(200, 304))
def show_kit(group_id: str) -> ResponseReturnValue:
    """What a phone needs to play with no signal."""
    response = jsonify(kit())
    response.add_etag()
    return response.make_conditional(request)


def _seated(game_id: str, player_id: str) -> str | None:
    """The present id of the game's player who has or had that one."""
    player = by_any_id(games.get_game(game_id).players).get(player_id)
    return player.id if player else None
