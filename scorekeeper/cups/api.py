from collections.abc import Sequence
from datetime import date
from uuid import UUID

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from typing_extensions import TypedDict

from scorekeeper.base.database import new_id, writing
from scorekeeper.cups import actions as cups
from scorekeeper.cups import draws
from scorekeeper.cups.draw_pages import table_links
from scorekeeper.cups.progress import Progress
from scorekeeper.games.answers import GameJson, game_json
from scorekeeper.games.api import AskedRules
from scorekeeper.games.delivery import NamedPlayer
from scorekeeper.groups.players import Named
from scorekeeper.house_rules.choice import chosen_rules
from scorekeeper.web.bodies import Body
from scorekeeper.web.described import Described

blueprint = Blueprint("api_cups", __name__, url_prefix="/api")


class NewCup(Body):
    name: str
    players: list[str | NamedPlayer]
    id: UUID | None = None
    rules: AskedRules | None = None


class NewDraw(Body):
    players: list[str | NamedPlayer] | None = None
    id: UUID | None = None
    final: bool = False
    played_on: date | None = None


class LineJson(TypedDict):
    id: str
    name: str
    place: int
    points: float
    wins: int
    games: int
    total: int | None


class CupJson(TypedDict):
    id: str
    name: str
    url: str
    closed: bool
    champions: list[str]
    draws: list[list[str]]
    standings: list[LineJson]


class DrawJson(TypedDict):
    games: list[GameJson]
    table_links: dict[str, str]


@blueprint.post("/groups/<group_id>/cups")
@Described(CupJson, body=NewCup, statuses=(201, 200))
def start(group_id: str) -> ResponseReturnValue:
    """Start a cup, or get the one that has this id."""
    body = NewCup.of_request()
    rules, cup_id = chosen_rules(group_id, body.rules, None), str(body.id) if body.id else None
    with writing():
        cup, is_new = cups.start_cup(group_id, body.name, _named(body.players), rules, cup_id)
    location = {"Location": url_for(".show", cup_id=cup.id)}
    return _cup_json(Progress(cup)), 201 if is_new else 200, location


@blueprint.get("/cups/<cup_id>")
@Described(CupJson)
def show(cup_id: str) -> ResponseReturnValue:
    """A cup, with its standings."""
    return _cup_json(Progress(cups.get_cup(cup_id)))


@blueprint.post("/cups/<cup_id>/draws")
@Described(DrawJson, body=NewDraw, statuses=(201, 200), needs_body=False)
def draw(cup_id: str) -> ResponseReturnValue:
    """Draw tables, or get the draw that has this id."""
    body = NewDraw.of_request() if request.get_data() else NewDraw()
    players = None if body.players is None else _named(body.players)
    draw_id, when = str(body.id or new_id()), draws.When(body.played_on)
    with writing():
        tables, is_new = draws.draw(
            cups.get_cup(cup_id), draw_id, players, when, is_final=body.final
        )
    links = table_links(tables)
    answer = {
        "games": [game_json(table.game) for table in tables],
        "table_links": {game_id: link.url for game_id, link in links.items()},
    }
    return answer, 201 if is_new else 200


@blueprint.post("/cups/<cup_id>/close")
@Described(CupJson)
def close(cup_id: str) -> ResponseReturnValue:
    """Close a cup, and crown its champion."""
    cups.close_cup(cup_id)
    return show(cup_id)


def _named(players: Sequence[str | NamedPlayer]) -> list[Named]:
    return [Named(each) if isinstance(each, str) else Named(each.name, each.id) for each in players]


def _cup_json(progress: Progress) -> CupJson:
    cup = progress.cup
    return {
        "id": cup.id,
        "name": cup.name,
        "url": url_for("cups.show", cup_id=cup.id),
        "closed": cup.closed,
        "champions": progress.champions,
        "draws": [[game.id for game in each.games] for each in progress.draws],
        "standings": [
            {
                "id": line.person.id,
                "name": line.person.name,
                "place": line.place,
                "points": float(line.points),
                "wins": line.wins,
                "games": line.games,
                "total": line.total,
            }
            for line in progress.standings
        ],
    }
