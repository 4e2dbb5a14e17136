"""Reads a group's JSON file."""

import codecs
import json
from collections.abc import Iterator
from typing import IO, Any

import ijson
from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Refusal
from scorekeeper.cups.actions import MAX_CUPS
from scorekeeper.exchange.book import MAX_RULES, Book, FileGame, Notice, too_many_games
from scorekeeper.exchange.json_format.cups import read_cup
from scorekeeper.exchange.json_format.games import Register
from scorekeeper.exchange.json_format.shapes import (
    FORMAT,
    VERSION,
    PlayerShape,
    RulesShape,
    TripShape,
    bad_value,
)
from scorekeeper.exchange.old_games import OldPlayer
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.groups.players import MAX_PLAYERS_IN_GROUP
from scorekeeper.house_rules.actions import MAX_HOUSE_RULES
from scorekeeper.house_rules.definition import checked_rules
from scorekeeper.stats.trips.actions import MAX_TRIPS

_MOST = {
    "games": 0,
    "players": MAX_PLAYERS_IN_GROUP,
    "rules": MAX_RULES,
    "house_rules": MAX_HOUSE_RULES,
    "cups": MAX_CUPS,
    "trips": MAX_TRIPS,
}
# These bound the memory and the time that a file takes, and are far above what a group gives.
_LONGEST_VALUE, _DEEPEST, _MOST_IN_ONE_PART, _MOST_IN_ALL = 2**16, 20, 10**6, 2_500 * MAX_GAMES
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def read_json(file: IO[bytes]) -> Book:
    head, size = _head(file)
    players = [PlayerShape.of(each, "players") for each in head["players"]]
    names = {player.id: clean_name(player.name) for player in players}
    rulesets = (RulesShape.of(each, "rules") for each in head["rules"])
    register = Register(names, {each.id: checked_rules(each.definition) for each in rulesets})
    house_rules = [checked_rules(each) for each in head["house_rules"]]
    if not all(rules.name for rules in house_rules):
        raise bad_value("house_rules", "name")

    def file_games() -> Iterator[FileGame]:
        games = ijson.items(ijson.from_iter(_chunks(file)), "games.item", use_float=True)
        for number, value in enumerate(games, 1):
            try:
                warnings: list[str] = []
                game = register.game(value, warnings.append)
                yield FileGame(0, number, game, [Notice(0, number, each) for each in warnings])
            except Refusal as refusal:
                detail = _("Game %(number)s: %(cause)s", number=number, cause=refusal.detail)
                raise Refusal(detail) from refusal

    described = [
        OldPlayer(
            each.id,
            names[each.id],
            each.colour,
            each.retired,
            each.short_name and clean_name(each.short_name),
        )
        for each in players
    ]
    cups = [read_cup(each, names, register.rules) for each in head["cups"]]
    trips = [TripShape.of(each, "trips") for each in head["trips"]]
    return Book(
        size, file_games, players=described, house_rules=house_rules, cups=cups, trips=trips
    )


def _head(file: IO[bytes]) -> tuple[dict[str, Any], int]:
    """All but the games, and how many they are. The keys may come in any order."""
    builder, key = ijson.ObjectBuilder(), ""
    games = depth = in_head = in_game = 0
    for count, (event, value) in enumerate(_events(file)):
        key = value if depth == 1 and event == "map_key" else key
        if key != "games" or depth < 2 or (depth == 2 and event == "end_array"):
            builder.event(event, value)
            in_head += 1
        elif depth == 2:
            games, in_game = games + 1, 0
        depth, in_game = depth + _STEPS.get(event, 0), in_game + 1
        if depth > _DEEPEST:
            raise Refusal(_("The JSON is nested far too deeply"))
        if games > MAX_GAMES or count > _MOST_IN_ALL or in_head + in_game > _MOST_IN_ONE_PART:
            raise too_many_games()
    return _checked(builder.value), games


def _checked(head: Any) -> dict[str, Any]:
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        raise Refusal(_("This JSON file is not an export from the scorekeeper"))
    if type(version := head.get("version")) is not int or version < 1:
        raise bad_value("version")
    if version > VERSION:
        newer = _(
            "The file has format version %(version)s, from a newer release. "
            "Upgrade this server first",
            version=version,
        )
        raise Refusal(newer)
    for key, value in head.items():
        is_list = isinstance(value, list) and len(value) <= _MOST.get(key, -1)
        if not is_list and key not in ("format", "version", "name"):
            raise bad_value(key)
    return {key: head.get(key, []) for key in _MOST}


def _events(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, use_float=True)
    try:
        for chunk in _chunks(file):
            give_way()
            parser.send(chunk)
            if not found and len(chunk) >= _LONGEST_VALUE:
                raise ijson.JSONError
            yield from found
            found.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError) as error:
        raise Refusal(_("The JSON is damaged or cut short. Export it again")) from error


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    """In UTF-8, whatever an editor or a shell has saved it as."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    parts = iter(lambda: file.read(4 * _LONGEST_VALUE), b"")
    return map(str.encode, codecs.iterdecode(parts, encoding))
