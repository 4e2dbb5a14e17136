"""Writes a whole group, without its keys, as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import IO, Any

from scorekeeper.exchange.export.snapshot import Snapshot, Stored
from scorekeeper.exchange.json_format.cups import cups_json
from scorekeeper.exchange.json_format.shapes import FORMAT, PLAIN_FIELDS, VERSION, moment_text
from scorekeeper.games.log import walk_back
from scorekeeper.groups.players import present_ids
from scorekeeper.groups.tables import Group, Player
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.house_rules.rulesets import ruleset_for
from scorekeeper.rules.by_seat import entry_by_seat, fits_by_seat
from scorekeeper.rules.codec import is_of_first_format
from scorekeeper.rules.state import GameState, RoundEntry, dealings, rules_of

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_json(group: Group, file: IO[bytes]) -> None:
    """The version comes last: it is the lowest that holds what was written."""
    snapshot, version = Snapshot(group.id), 1
    former_ids = present_ids(snapshot.players.values())
    stored = chain(snapshot.games(with_logs=True), snapshot.games(deleted=True, with_logs=True))
    lists: dict[str, Iterable[dict[str, Any]]] = {
        "players": map(_player, sorted(snapshot.players.values(), key=lambda each: each.name_key)),
        "house_rules": (json.loads(each.definition) for each in house_rules_of(group.id)),
        "rules": (
            {"id": each.id, "definition": each.as_dict} for each in snapshot.rulesets.values()
        ),
        "games": (_game(each, former_ids) for each in stored),
    }
    if cups := list(cups_json(group.id)):
        lists["cups"], version = cups, VERSION
    file.write(_encode({"format": FORMAT, "name": group.name})[:-1].encode())
    for key, items in lists.items():
        file.write(f',\n"{key}":['.encode())
        for index, item in enumerate(items):
            file.write(f"{',' if index else ''}\n{_encode(item)}".encode())
            rules = item if key == "house_rules" else item.get("definition")
            if item.keys() & {"state", "short_name"} or (rules and not is_of_first_format(rules)):
                version = VERSION
        file.write(b"]")
    file.write(f',\n"version":{version}}}\n'.encode())


def _player(player: Player) -> dict[str, Any]:
    rare = {"short_name": player.short_name} if player.short_name else {}
    return {
        "id": player.id,
        "name": player.name,
        "colour": player.colour,
        "retired": player.retired,
        **rare,
    }


def _game(stored: Stored, former_ids: Mapping[str, str]) -> dict[str, Any]:
    """By seat. Where that does not say it all, its state goes too, and its log is by id."""
    game, sheet, state = stored.game, stored.sheet, stored.sheet.game
    lines = [*walk_back(state, reversed(stored.log), former_ids)]
    fits = fits_by_seat(state) and all(fits_by_seat(line.before) for line in lines)
    later = present = _by_seat(state, stored)
    log = []
    for line in lines:
        if fits:
            earlier = _by_seat(line.before, stored)
            before, after = _differing(later, earlier), _differing(earlier, later)
            later = earlier
        else:
            before, after = dict(line.undoing["before"]), dict(line.undoing["after"])
        if after:
            at, is_undo = moment_text(line.change.at), line.change.is_undo
            log.append({"at": at, "before": before, "after": after, "is_undo": is_undo})
    return {
        "id": game.id,
        **{name: present[name] for name in PLAIN_FIELDS},
        "totals": sheet.totals,
        "rounds": [
            {"dealer": row.dealer, "revision": game.revisions[row.id], "entry": entry_by_seat(row)}
            for row in sheet.rows
        ],
        "created_at": moment_text(game.created_at),
        "changed_at": moment_text(game.changed_at),
        "log": log[::-1],
        **({} if fits else {"state": state}),
    }


def _by_seat(state: GameState, stored: Stored) -> dict[str, Any]:
    """The game as a log by seat names its parts. A `Sheet` for every line would take too long."""
    seats, rounds, stated = state["seats"], state["rounds"], state["stated_totals"]
    rules_id = stored.game.ruleset_id
    if state["rules"] != stored.sheet.game["rules"]:
        rules_id = ruleset_for(stored.game.group_id, rules_of(state)).id
    dealt = sorted(
        (rounds[each]["number"], seats.index(dealing.dealer), rounds[each]["entry"])
        for each, dealing in dealings(state)
    )
    return {
        **{name: value for name, value in state.items() if name in PLAIN_FIELDS},
        "rules": rules_id,
        "stated_totals": stated and [stated[each] for each in seats],
        "dealers": [dealer for _number, dealer, _entry in dealt],
        **{f"round:{number}": entry and _entry(entry, seats) for number, _dealer, entry in dealt},
    }


def _entry(entry: RoundEntry, seats: Sequence[str]) -> dict[str, Any]:
    places = [entry["players"].index(each) for each in seats if each in entry["players"]]
    if "counts" not in entry:
        return {"points": [entry["points"][at] for at in places]}
    counts = {key: [row[at] for at in places] for key, row in entry["counts"].items()}
    starter = entry["starter"] and seats.index(entry["starter"])
    return {"counts": counts, "starter": starter, "unchecked": entry["unchecked"]}


def _differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
