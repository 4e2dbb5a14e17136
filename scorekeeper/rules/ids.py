"""Exchanging players' ids. `withIds` in static/rules/state.js is its JavaScript copy."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

Value = TypeVar("Value")

# Where players' ids stand. A new field that names a player must be listed here.
_NAME_PLAYERS = {
    *("seats", "left", "absent", "since_left", "players", "player"),
    *("dealer", "first_dealer", "starter", "before"),
}
_HAVE_PARTS = {
    "game",
    "after",
    "entry",
    "worked_out",
    "replaces",
    "details",
    "marks",
    "adjustments",
    "adjustment",
}
_BY_ROUND = {"rounds", "clears"}
_BY_PLAYER = {"stated_totals", "successors", "takeovers"}


def with_ids(value: Value, ids: Mapping[str, str]) -> Value:
    """With some players' ids exchanged for others, and nothing else that happens to read the same.

    For a game, a patch, a command, an entry, a player's id, or a list of any of those.
    """
    return cast(Value, _exchanged(value, ids)) if ids else value


def _exchanged(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return ids.get(value, value)
    if isinstance(value, list):
        return [_exchanged(each, ids) for each in value]
    if isinstance(value, dict):
        return {name: _field_exchanged(name, field, ids) for name, field in value.items()}
    return value


def _field_exchanged(name: str, field: Any, ids: Mapping[str, str]) -> Any:
    # `take_back` has only an adjustment's own id, where `adjust` has all of it.
    if name in _NAME_PLAYERS or (name in _HAVE_PARTS and not isinstance(field, str)):
        return _exchanged(field, ids)
    if name in _BY_ROUND:
        return {round_id: _exchanged(each, ids) for round_id, each in field.items()}
    if name in _BY_PLAYER and field:
        return {ids.get(player, player): _exchanged(each, ids) for player, each in field.items()}
    return field
