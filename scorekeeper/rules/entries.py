"""Checks entries and whole games against the deck. static/rules/entries.js does the same."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scorekeeper.rules.checks import check
from scorekeeper.rules.deal import MAX_PASSES
from scorekeeper.rules.errors import Malformed, PassesUnknown, Refused, RulesError
from scorekeeper.rules.fantan import fits, work_out_passes
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS, Rules
from scorekeeper.rules.state import (
    Counted,
    GameState,
    Mark,
    RoundState,
    deal_of,
    dealings,
    entered,
    in_laps,
    laps_of,
    present,
    rules_of,
)

MAX_ADJUSTMENTS = 50
MAX_ADJUSTMENT_POINTS = 10_000
MAX_TOTAL = 9_999_999
"""For points that come without counts, as from a score book."""
MAX_SEATS = 2 * MAX_PLAYERS
"""With those who have left."""
MAX_ID_LENGTH = 64

Try = tuple[Sequence[str], str | None]
"""An order of turns, and who started. With no starter, the rules or the counts say who did."""


def fitted(
    rules: Rules, number: int, entry: Counted, tries: Iterable[Try], unchecked: bool
) -> Counted:
    """The entry under the first try that passes, or else under the very first if `unchecked`."""
    tries = list(tries)
    for players, starter in tries:
        try:
            return _checked(rules, number, entry, players, starter, unchecked=False)
        except RulesError:
            continue
    return _checked(rules, number, entry, *tries[0], unchecked=unchecked)


def _checked(
    rules: Rules,
    number: int,
    entry: Counted,
    players: Sequence[str],
    starter: str | None,
    unchecked: bool,
) -> Counted:
    places = [entry["players"].index(player) for player in players]
    counts = {key: [row[at] for at in places] for key, row in entry["counts"].items()}
    seat = None if starter is None else players.index(starter)
    deal, uncounted = deal_of(rules, number, players), "uncounted" in entry
    basis = entry.get("worked_out")
    if basis and not (deal.round.is_fantan and _are_some_of(basis["players"], players)):
        raise Malformed("worked_out")
    accepted = check(deal, counts, seat, unchecked=unchecked, uncounted=uncounted)
    stored: Counted = {
        "players": list(players),
        "counts": counts,
        "starter": None if accepted.starter is None else players[accepted.starter],
        "unchecked": accepted.unchecked,
    }
    if basis:
        stored["worked_out"] = basis | {"players": sorted(basis["players"], key=players.index)}
    return stored | {"uncounted": True} if uncounted else stored


def _are_some_of(some: Sequence[str], players: Sequence[str]) -> bool:
    return 0 < len(some) == len(set(some).intersection(players))


def require_playable(rules: Rules, number: int, entry: Counted) -> None:
    """Counts may fit the order of turns and still need more turns than there were cards.

    Only new entries are held to this, so that games which were stored with such counts open.
    """
    deal, counts = deal_of(rules, number, entry["players"]), entry["counts"]
    if not deal.round.is_fantan or rules.fantan_extra_turn or entry["starter"] is None:
        return
    passes, left = counts["passes"], counts["cards_left"]
    starter = entry["players"].index(entry["starter"])
    if fits(deal, passes, left, starter) and not work_out_passes(deal, left, starter, passes):
        raise PassesUnknown(has_extra_turns=False)


def require_seats(seats: Sequence[str]) -> None:
    if len(set(seats)) < len(seats):
        raise Refused("table_changed")
    if not MIN_PLAYERS <= len(seats) <= MAX_SEATS:
        raise Refused("too_few" if len(seats) < MIN_PLAYERS else "too_many_seats")


def require_table(players: Sequence[str], seats: Sequence[str]) -> None:
    if len(set(players)) < len(players) or not set(players) <= set(seats):
        raise Refused("table_changed")
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise Refused("too_few" if len(players) < MIN_PLAYERS else "too_many")


def require_whole_rows(entry: Counted) -> None:
    is_ragged = any(len(row) != len(entry["players"]) for row in entry["counts"].values())
    _require(not is_ragged and entry["starter"] in (None, *entry["players"]))


def require_sound(game: GameState) -> None:
    """Refuses a game that no commands could have led to. It trusts the types, and the rules."""
    require_sound_but_for_counts(game)
    rules = rules_of(game)
    for round_ in game["rounds"].values():
        if (entry := round_["entry"]) and "counts" in entry:
            require_whole_rows(entry)
            players, starter = entry["players"], entry["starter"]
            _checked(rules, round_["number"], entry, players, starter, entry["unchecked"])


def require_sound_but_for_counts(game: GameState) -> None:
    """Enough after a command, as each one checks the counts that it changes."""
    rules, seats, rounds = rules_of(game), game["seats"], game["rounds"]
    require_seats(seats)
    require_table(present(game), seats)
    _require(sorted(game["order"]) == sorted(rounds))
    _require(1 <= laps_of(game) <= rules.laps(MAX_PLAYERS))
    last = len(in_laps(rules, laps_of(game)))
    _require(sorted(round_["number"] for round_ in rounds.values()) == [*range(1, last + 1)])
    for round_id, round_ in rounds.items():
        _require(round_id.partition("-")[0] == rules.round(round_["number"]).key)
        _require_sound_round(rules, seats, round_)
    for _round_id, dealing in dealings(game):
        require_table(dealing.players, seats)
    adjustments = game["adjustments"]
    _require({*game["left"], *(each["player"] for each in adjustments)} <= set(seats))
    _require(all(abs(each["points"]) <= MAX_ADJUSTMENT_POINTS for each in adjustments))
    if len(adjustments) > MAX_ADJUSTMENTS:
        raise Refused("too_many_adjustments")
    _require(game["stated_totals"] is None or set(game["stated_totals"]) == set(seats))
    _require_sensible_points((game["stated_totals"] or {}).values())
    _require(not game["ended"] or bool(entered(game)))


def _require_sound_round(rules: Rules, seats: Sequence[str], round_: RoundState) -> None:
    entry = round_["entry"]
    _require({*round_["absent"], *round_.get("since_left", [])} <= set(seats))
    if "marks" in round_:
        _require(entry is None and rules.round(round_["number"]).is_fantan)
        _require_sound_marks(round_["marks"], seats)
    _require(round_["dealer"] in seats or (round_["dealer"] is None and entry is None))
    if entry is None:
        return
    require_table(entry["players"], seats)
    if "points" in entry:
        _require(len(entry["points"]) == len(entry["players"]))
        _require_sensible_points(entry["points"])
    elif "worked_out" in entry:
        _require(entry["worked_out"]["dealer"] in seats)


def _require_sound_marks(marks: Sequence[Mark], seats: Sequence[str]) -> None:
    ids, passes = {mark["id"] for mark in marks}, Counter(mark["player"] for mark in marks)
    _require(0 < len(ids) == len(marks) and all(len(each) <= MAX_ID_LENGTH for each in ids))
    _require(passes.keys() <= set(seats) and max(passes.values()) <= MAX_PASSES)


def _require_sensible_points(points: Iterable[int]) -> None:
    if any(abs(each) > MAX_TOTAL for each in points):
        raise Refused("too_many_points")


def _require(holds: bool) -> None:
    if not holds:
        raise Refused("unsound")
