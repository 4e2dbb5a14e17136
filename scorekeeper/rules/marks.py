"""Fan Tan's passes as they are tallied during play. static/rules/marks.js is its JavaScript copy.

A mark scores nothing: the round's entry does. So marks are no part of a game's log.
"""

from collections import Counter

from scorekeeper.rules.commands import MarkPass, UnmarkPass
from scorekeeper.rules.deal import MAX_PASSES
from scorekeeper.rules.entries import MAX_ID_LENGTH
from scorekeeper.rules.errors import Refused
from scorekeeper.rules.state import GameState, Mark, RoundState, heirs, patched, rules_of


def mark_pass(game: GameState, command: MarkPass) -> GameState:
    round_id = command["round"]
    if round_id not in game["rounds"]:
        raise Refused("table_changed")
    round_ = game["rounds"][round_id]
    marks = round_.get("marks", [])
    if round_["entry"] or any(mark["id"] == command["mark"] for mark in marks):
        return game
    if not rules_of(game).round(round_["number"]).is_fantan or len(command["mark"]) > MAX_ID_LENGTH:
        raise Refused("unsound")
    # It may have waited on a phone while someone took over that player's seat.
    player = heirs(game).get(command["player"], command["player"])
    if player not in game["seats"]:
        raise Refused("table_changed")
    if passes_marked(round_)[player] >= MAX_PASSES:
        return game
    marked = with_marks(round_, [*marks, {"id": command["mark"], "player": player}])
    return patched(game, {"rounds": {round_id: marked}})


def unmark_pass(game: GameState, command: UnmarkPass) -> GameState:
    if (round_ := game["rounds"].get(command["round"])) is None:
        return game
    kept = [mark for mark in round_.get("marks", []) if mark["id"] != command["mark"]]
    return patched(game, {"rounds": {command["round"]: with_marks(round_, kept)}})


def passes_marked(round_: RoundState) -> Counter[str]:
    return Counter(mark["player"] for mark in round_.get("marks", []))


def with_marks(round_: RoundState, marks: list[Mark]) -> RoundState:
    changed = round_ | {"marks": marks}
    if not marks:
        del changed["marks"]
    return changed


def without_marks(game: GameState) -> GameState:
    rounds = game["rounds"]
    marked = [round_id for round_id in rounds if "marks" in rounds[round_id]]
    return patched(game, {"rounds": {each: with_marks(rounds[each], []) for each in marked}})
