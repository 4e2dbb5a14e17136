"""Writes a whole group, without its keys, as JSON."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import IO, Any

from scorekeeper.exchange.export.snapshot import Snapshot, Stored
from scorekeeper.exchange.json_format.cups import cups_json
from scorekeeper.exchange.json_format.shapes import FORMAT, VERSION, moment_text
from scorekeeper.games.log import walk_back
from scorekeeper.groups.players import present_ids
from scorekeeper.groups.tables import Group, Player
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.rules.by_seat import entry_by_seat
from scorekeeper.stats.trips.actions import trips_of

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_json(group: Group, file: IO[bytes], *, with_deleted: bool) -> None:
    snapshot = Snapshot(group.id)
    former_ids = present_ids(snapshot.players.values())
    deleted = snapshot.games(deleted=True, with_logs=True) if with_deleted else ()
    lists: dict[str, Iterable[dict[str, Any]]] = {
        "players": map(_player, sorted(snapshot.players.values(), key=lambda each: each.name_key)),
        "house_rules": (json.loads(each.definition) for each in house_rules_of(group.id)),
        "rules": (
            {"id": each.id, "definition": each.as_dict} for each in snapshot.rulesets.values()
        ),
        "games": (
            _game(each, former_ids) for each in chain(snapshot.games(with_logs=True), deleted)
        ),
        "cups": cups_json(group.id),
        "trips": (
            {"name": each.name, "from": str(each.first_day), "to": str(each.last_day)}
            for each in reversed(trips_of(group.id))
        ),
    }
    file.write(_encode({"format": FORMAT, "version": VERSION, "name": group.name})[:-1].encode())
    for key, items in lists.items():
        file.write(f',\n"{key}":['.encode())
        for index, item in enumerate(items):
            file.write(f"{',' if index else ''}\n{_encode(item)}".encode())
        file.write(b"]")
    file.write(b"}\n")


def _player(player: Player) -> dict[str, Any]:
    return {
        "id": player.id,
        "name": player.name,
        "colour": player.colour,
        "retired": player.retired,
        "short_name": player.short_name or "",
    }


def _game(stored: Stored, former_ids: Mapping[str, str]) -> dict[str, Any]:
    """`state` is the game. What is said by seat as well is for other readers."""
    game, sheet, state = stored.game, stored.sheet, stored.sheet.game
    log = []
    for line in walk_back(state, reversed(stored.log), former_ids):
        change, undoing = line.change, line.undoing
        patches = {"before": undoing["before"], "after": undoing["after"]}
        log.append({"at": moment_text(change.at), **patches, "is_undo": change.is_undo})
    stated = state["stated_totals"]
    return {
        "id": game.id,
        "seats": state["seats"],
        "rules": game.ruleset_id,
        "played_on": state["played_on"],
        "stated_totals": stated and [stated[each] for each in state["seats"]],
        "note": state["note"],
        "place": state["place"],
        "given_up": state["given_up"],
        "deleted": state["deleted"],
        "totals": sheet.totals,
        "rounds": [
            {"dealer": row.dealer, "revision": game.revisions[row.id], "entry": entry_by_seat(row)}
            for row in sheet.rows
        ],
        "created_at": moment_text(game.created_at),
        "changed_at": moment_text(game.changed_at),
        "log": log[::-1],
        "state": state,
    }
