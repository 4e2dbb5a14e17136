"""A game in which all play every round, as lists by seat: so score books and exports have it."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from scorekeeper.rules.model import Rules
from scorekeeper.rules.sheet import SheetRow
from scorekeeper.rules.state import GameState, RoundEntry, new_game


class RoundBySeat(TypedDict):
    dealer: int
    revision: NotRequired[int]
    entry: Mapping[str, Any] | None
    """`{"counts", "starter", "unchecked"}`, or `{"points"}`."""


def from_seats(
    rules: Rules,
    seats: Sequence[str],
    rounds: Sequence[RoundBySeat],
    played_on: str,
    stated_totals: Sequence[int] | None = None,
) -> GameState:
    """Checks nothing, but a seat that is not there is a `KeyError`."""
    player_at, follows = dict(enumerate(seats)), None
    game = new_game(rules, seats, seats[0], played_on, laps=len(rounds) // len(rules.rounds))
    for round_, given in zip(game["rounds"].values(), rounds, strict=True):
        dealer, entry = given["dealer"], given["entry"]
        round_["dealer"] = None if dealer == follows and not entry else player_at[dealer]
        round_["entry"] = _entry(entry, player_at, dealer) if entry else None
        follows = (dealer + 1) % len(seats)
    if stated_totals is not None:
        game["stated_totals"] = dict(zip(seats, stated_totals, strict=True))
    return game


def entry_by_seat(row: SheetRow) -> dict[str, Any] | None:
    """Whoever was absent has None for a count."""
    if row.counts is None:
        return None if row.points is None else {"points": row.points}
    return {"counts": row.counts, "starter": row.starter, "unchecked": row.unchecked}


def _entry(entry: Mapping[str, Any], player_at: Mapping[int, str], dealer: int) -> RoundEntry:
    def from_leader(by_seat: Sequence[Any]) -> list[Any]:
        return [*by_seat[dealer + 1 :], *by_seat[: dealer + 1]]

    players = from_leader(list(player_at.values()))
    if "counts" not in entry:
        return {"players": players, "points": from_leader(entry["points"])}
    return {
        "players": players,
        "counts": {key: from_leader(row) for key, row in entry["counts"].items()},
        "starter": None if entry["starter"] is None else player_at[entry["starter"]],
        "unchecked": entry["unchecked"],
    }
