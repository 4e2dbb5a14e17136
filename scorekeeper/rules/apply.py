"""The one way that a game changes. static/rules/apply.js is its JavaScript copy."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from scorekeeper.rules import commands
from scorekeeper.rules.begun import begun_rounds, keeping_dealers, keeping_players
from scorekeeper.rules.entries import (
    fitted,
    require_playable,
    require_sound_but_for_counts,
    require_table,
    require_whole_rows,
)
from scorekeeper.rules.errors import Refused
from scorekeeper.rules.marks import mark_pass, unmark_pass
from scorekeeper.rules.rearranging import rearrange, require_prices_kept, set_dealer, under_rules
from scorekeeper.rules.reworking import reworked
from scorekeeper.rules.state import (
    GameState,
    Patch,
    RoundState,
    blank_round,
    by_person,
    circle,
    cleared,
    dealings,
    entered,
    heirs,
    in_turn,
    is_finished,
    patched,
    present,
    rules_of,
)
from scorekeeper.rules.undoing import undo


def apply(game: GameState, command: commands.Command) -> GameState:
    """The game after the command, or a `RulesError`. What is so already is no error."""
    kind = command["kind"]
    if game["deleted"] and kind not in ("delete", "restore", "undo"):
        raise Refused("deleted")
    changed = _STEPS[kind](game, command)
    # These must be quick, and check in full the little that they change.
    if kind not in ("enter", "mark_pass", "unmark_pass"):
        require_sound_but_for_counts(changed)
    if kind in ("join", "rearrange"):
        require_prices_kept(game, changed)
    return changed


def _enter(game: GameState, command: commands.Enter) -> GameState:
    round_id, typed = command["round"], command["entry"]
    round_ = _round(game, round_id)
    require_table(typed["players"], game["seats"])
    require_whole_rows(typed)
    if by_person(round_["entry"]) not in (by_person(command["replaces"]), by_person(typed)):
        raise Refused("round_changed")
    if game["ended"] and not round_["entry"]:
        raise Refused("finished")
    dealer = _dealer_of(game, command)
    typed = reworked(game, round_["number"], typed, dealer)
    # The seats may have been changed since it was played.
    orders = (in_turn(circle(game), dealer, typed["players"]), typed["players"])
    tries = [(players, typed["starter"]) for players in orders]
    entry = fitted(rules_of(game), round_["number"], typed, tries, typed["unchecked"])
    if entry == round_["entry"]:
        return game
    require_playable(rules_of(game), round_["number"], entry)
    return patched(
        game if round_["entry"] else _chosen(game, round_id),
        {
            "rounds": {round_id: blank_round(round_["number"], dealer) | {"entry": entry}},
            "given_up": False,
        },
    )


def _dealer_of(game: GameState, command: commands.Enter) -> str:
    """Someone who has come or gone since may move the deal, but not in a round that is played."""
    dealing, typed = dict(dealings(game))[command["round"]], command["entry"]
    own = typed["worked_out"]["dealer"] if "worked_out" in typed else None
    is_another_table = set(typed["players"]) != set(dealing.players)
    return own if own and is_another_table and own in game["seats"] else dealing.dealer


def _chosen(game: GameState, round_id: str) -> GameState:
    """Where the dealer chooses, the round is dealt before the others that were on offer."""
    rules, order, rounds = rules_of(game), game["order"], game["rounds"]
    lap = rules.lap_of(rounds[round_id]["number"])
    first = at = order.index(round_id)
    while rules.dealer_chooses and first:
        before = rounds[order[first - 1]]
        if before["entry"] or rules.lap_of(before["number"]) != lap:
            break
        first -= 1
    passed_over = order[first:at]
    return patched(
        game,
        {
            "order": [*order[:first], round_id, *passed_over, *order[at + 1 :]],
            "rounds": {each: rounds[each] | {"dealer": None} for each in passed_over},
        },
    )


def _clear(game: GameState, command: commands.Clear) -> GameState:
    round_ = _round(game, command["round"])
    if round_["entry"] is None:
        return game
    if by_person(round_["entry"]) != by_person(command["replaces"]):
        raise Refused("round_changed")
    return patched(game, {"rounds": {command["round"]: cleared(game, round_)}, "ended": False})


def _join(game: GameState, command: commands.Join) -> GameState:
    player, seats, before = command["player"], game["seats"], command.get("before")
    if player in seats:
        left = [each for each in game["left"] if each != player]
        return _with_table(game, command, {"left": left})
    _require_in_play(game)
    at = seats.index(before) if before and before in seats else len(seats)
    return _with_table(game, command, {"seats": [*seats[:at], player, *seats[at:]]})


def _leave(game: GameState, command: commands.Leave) -> GameState:
    if _seated(game, command["player"]) in game["left"]:
        return game
    _require_in_play(game)
    return _with_table(game, command, {"left": [*game["left"], command["player"]]})


def _with_table(
    game: GameState, command: commands.Join | commands.Leave, patch: Patch
) -> GameState:
    """Until a round is entered, the number of laps follows who is at the table."""
    changed = patched(game, patch)
    changed = patched(changed, {"successors": heirs(changed)})
    require_table(present(changed), changed["seats"])
    begun = begun_rounds(game, command.get("begun", []))
    if command.get("after_begun"):
        changed = keeping_players(game, changed, begun, command["player"])
    changed = keeping_dealers(game, changed, begun)
    return under_rules(changed, changed, begun)


def _sit(game: GameState, command: commands.SitOut) -> GameState:
    round_, player = _round(game, command["round"]), _seated(game, command["player"])
    sits_out = command["kind"] == "sit_out"
    if round_["entry"]:
        if sits_out == (player in round_["entry"]["players"]):
            raise Refused("round_changed")
        return game
    absent = [
        each for each in game["seats"] if (sits_out if each == player else each in round_["absent"])
    ]
    return patched(game, {"rounds": {command["round"]: round_ | {"absent": absent}}})


def _adjust(game: GameState, command: commands.Adjust) -> GameState:
    new = command["adjustment"]
    _seated(game, new["player"])
    by_id = {each["id"]: each for each in (*game["adjustments"], new)}
    return patched(game, {"adjustments": list(by_id.values())})


def _take_back(game: GameState, command: commands.TakeBack) -> GameState:
    kept = [each for each in game["adjustments"] if each["id"] != command["adjustment"]]
    return patched(game, {"adjustments": kept})


def _describe(game: GameState, command: commands.Describe) -> GameState:
    if _overwrites_unseen(game, command["details"], command.get("replaces", {})):
        raise Refused("details_changed")
    return patched(game, cast(Patch, command["details"]))


def _rearrange(game: GameState, command: commands.Rearrange) -> GameState:
    if _overwrites_unseen(game, command, command.get("replaces", {})):
        raise Refused("table_changed")
    return rearrange(game, command)


def _overwrites_unseen(
    now: Mapping[str, object], wanted: Mapping[str, object], seen: Mapping[str, object]
) -> bool:
    return any(now[name] not in (wanted[name], seen[name]) for name in seen if name in wanted)


def _end(game: GameState, _command: commands.SetStatus) -> GameState:
    if is_finished(game):
        return game
    if not entered(game):
        raise Refused("nothing_entered")
    return patched(game, {"ended": True, "given_up": False})


def _give_up(game: GameState, _command: commands.SetStatus) -> GameState:
    _require_in_play(game)
    return patched(game, {"given_up": True})


def _round(game: GameState, round_id: str) -> RoundState:
    if round_id not in game["rounds"]:
        raise Refused("table_changed")
    return game["rounds"][round_id]


def _seated(game: GameState, player: str) -> str:
    if player not in game["seats"]:
        raise Refused("table_changed")
    return player


def _require_in_play(game: GameState) -> None:
    if is_finished(game):
        raise Refused("finished")


_STEPS: dict[str, Callable[[GameState, Any], GameState]] = {
    "enter": _enter,
    "clear": _clear,
    "mark_pass": mark_pass,
    "unmark_pass": unmark_pass,
    "set_dealer": set_dealer,
    "rearrange": _rearrange,
    "join": _join,
    "leave": _leave,
    "sit_out": _sit,
    "sit_in": _sit,
    "adjust": _adjust,
    "take_back": _take_back,
    "describe": _describe,
    "end": _end,
    "give_up": _give_up,
    "resume": lambda game, _command: patched(game, {"ended": False, "given_up": False}),
    "delete": lambda game, _command: patched(game, {"deleted": True}),
    "restore": lambda game, _command: patched(game, {"deleted": False}),
    "undo": undo,
}
