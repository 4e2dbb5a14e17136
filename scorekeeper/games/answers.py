"""A game as programs and phones get it: by seat, with its points, and its state by id."""

from typing import Any, NotRequired, cast

from flask import url_for
from typing_extensions import TypedDict

from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.games.actions import find_game
from scorekeeper.games.in_cup import InCupJson, in_cup_json
from scorekeeper.games.tables import Game, Tally
from scorekeeper.groups.tables import Player
from scorekeeper.rules import Rules
from scorekeeper.rules.model import AbsentScore, FantanStarter, OpeningSeven
from scorekeeper.rules.presets import options_of, table_options_of
from scorekeeper.rules.sheet import BySeat, SheetRow
from scorekeeper.rules.state import Adjustment, DatePrecision, GameState


class RulesOptions(TypedDict, total=False):
    queen_points: int
    all_clubs_free: bool
    opening_seven: OpeningSeven
    fantan_starter: FantanStarter
    absent_score: AbsentScore
    dealer_sits_out: bool


class RulesJson(RulesOptions):
    """House rules have a name, and no preset."""

    preset: str | None
    name: NotRequired[str]


class PlayerJson(TypedDict):
    id: str
    name: str
    colour: int
    short_name: NotRequired[str]
    former_ids: NotRequired[list[str]]


class RoundJson(TypedDict):
    number: int
    key: str
    dealer: int
    revision: int
    starter: int | None
    unchecked: bool
    counts: dict[str, BySeat] | None
    points: BySeat | None


class GameJson(TypedDict):
    id: str
    url: str
    group_id: str
    version: int
    layout: int
    played_on: str
    date_precision: DatePrecision
    rules: RulesJson
    rules_id: str
    players: list[PlayerJson]
    rounds: list[RoundJson]
    adjustments: list[Adjustment]
    totals: tuple[int, ...]
    places: BySeat
    finished: bool
    note: str
    place: str
    given_up: bool
    deleted: bool
    rematch_id: str
    rematch_started: bool
    started_at: str
    ended_at: str | None
    tally: Tally | None
    cup: InCupJson | None
    state: GameState


def game_json(game: Game) -> GameJson:
    sheet = game.sheet
    state = sheet.game
    return {
        "id": game.id,
        "url": url_for("game.show", game_id=game.id),
        "group_id": game.group_id,
        "version": game.version,
        "layout": game.layout,
        "played_on": state["played_on"],
        "date_precision": state["date_precision"],
        "rules": cast(RulesJson, rules_json(game.rules)),
        "rules_id": game.ruleset.id,
        "players": [
            player_json(player) | {"colour": person.colour}
            for player, person in zip(game.players, game.people, strict=True)
        ],
        "rounds": [_round_json(row, game.revisions[row.id]) for row in sheet.rows],
        "adjustments": state["adjustments"],
        "totals": sheet.totals,
        "places": sheet.places,
        "finished": sheet.finished,
        "note": state["note"],
        "place": state["place"],
        "given_up": game.given_up,
        "deleted": game.deleted,
        "rematch_id": game.rematch_id,
        "rematch_started": game.rematch_started,
        "started_at": f"{game.created_at.isoformat(timespec='microseconds')}Z",
        "ended_at": f"{game.played_at.isoformat(timespec='seconds')}Z" if game.finished else None,
        "tally": game.tally,
        "cup": in_cup_json(game),
        "state": state,
    }


def rules_json(rules: Rules) -> dict[str, Any]:
    if rules.name:
        return {"preset": None, "name": rules.name, **table_options_of(rules)}
    return {"preset": rules.preset, **options_of(rules)}


def player_json(player: Player) -> PlayerJson:
    answer = PlayerJson(id=player.id, name=player.name, colour=player.colour)
    if player.short_name:
        answer["short_name"] = player.short_name
    if player.former_ids:
        answer["former_ids"] = player.former_ids
    return answer


def game_in_conflict(refusal: Refusal) -> dict[str, Any]:
    """What an error adds to its usual fields."""
    game = isinstance(refusal, Conflict) and refusal.game_id and find_game(refusal.game_id)
    return refusal.more | ({"game": game_json(game)} if game else {})


def _round_json(row: SheetRow, revision: int) -> RoundJson:
    return {
        "number": row.number,
        "key": row.round.key,
        "dealer": row.dealer,
        "revision": revision,
        "starter": row.starter,
        "unchecked": row.unchecked,
        "counts": row.counts,
        "points": row.points,
    }
