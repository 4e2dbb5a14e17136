"""What a phone is handed to draw the screen from: the shell, the group's kit, and a game."""

from collections.abc import Sequence
from typing import Any

from flask import render_template
from typing_extensions import TypedDict

from scorekeeper.games import listing
from scorekeeper.games.answers import GameJson, PlayerJson, game_json, player_json
from scorekeeper.games.tables import Game
from scorekeeper.groups import gate
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.house_rules.rulesets import last_rules
from scorekeeper.rules.codec import definition_of

# These bound a kit, whatever the group's size.
_PEOPLE, _RESULTS = 60, 3


class KitRules(TypedDict):
    id: str
    edition: str
    rules: dict[str, Any]


class KitGroup(TypedDict):
    id: str
    name: str
    is_keeper: bool
    is_named: bool
    current: str | None
    people: list[PlayerJson]
    house_rules: list[KitRules]
    last_rules: dict[str, Any]
    on_table: list[str]


class Kit(TypedDict):
    group: KitGroup
    games: list[GameJson]


def render_screen(template: str, game: Game | None, **context: Any) -> str:
    """The shell with what it first shows. The template adds what stands in without JavaScript."""
    served: dict[str, Any] = {"group": _group_json(), "games": [game_json(game)]} if game else kit()
    if table := gate.current().only_game:
        served |= {"table": table}
    return render_template(template, served=served, game=game, **context)


def on_the_table(group_id: str) -> dict[str, Sequence[Game]]:
    latest = listing.page_of_games(group_id, Game.finished.is_(True), size=_RESULTS)
    return {"unfinished": listing.unfinished_games(group_id), "latest": latest.games}


def kit() -> dict[str, Any]:
    """All of the gate's group that playing with no signal needs."""
    group_id = gate.current().group.id
    on_table, latest = on_the_table(group_id).values()
    return {
        "group": _group_json()
        | {
            "people": [player_json(player) for player in listing.known_players(group_id, _PEOPLE)],
            "house_rules": [
                {"id": each.id, "edition": each.edition, "rules": definition_of(each.rules)}
                for each in house_rules_of(group_id)
            ],
            "last_rules": definition_of(last_rules(group_id)),
            "on_table": [game.id for game in on_table],
        },
        "games": [game_json(game) for game in (*on_table, *latest)],
    }


def _group_json() -> dict[str, Any]:
    visitor = gate.current()
    group = visitor.group
    return {
        "id": group.id,
        "name": group.name,
        "is_keeper": visitor.is_keeper and not visitor.only_game,
        "is_named": group.is_named,
        "current": visitor.only_game or listing.current_game_id(group.id),
    }
