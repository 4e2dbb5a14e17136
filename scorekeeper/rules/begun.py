"""Rounds that are dealt and not yet entered. static/rules/begun.js is its JavaScript copy."""

from collections.abc import Sequence

from scorekeeper.rules.state import GameState, at_the_table, dealings, patched


def begun_rounds(game: GameState, named: Sequence[str]) -> list[str]:
    """Those with marks, and those that a command names, as only its author sees what is typed."""
    rounds = game["rounds"]
    return [
        each
        for each in game["order"]
        if not rounds[each]["entry"] and (each in named or "marks" in rounds[each])
    ]


def keeping_dealers(old: GameState, new: GameState, begun: Sequence[str]) -> GameState:
    for round_id in (each for each in begun if each in new["rounds"]):
        dealer = dict(dealings(old))[round_id].dealer
        if dealer in new["seats"] and dict(dealings(new))[round_id].dealer != dealer:
            kept = new["rounds"][round_id] | {"dealer": dealer}
            new = patched(new, {"rounds": {round_id: kept}})
    return new


def keeping_players(old: GameState, new: GameState, begun: Sequence[str], player: str) -> GameState:
    """One who has just left plays those rounds out, and one who has just come sits them out."""
    for round_id in begun:
        round_ = new["rounds"][round_id].copy()
        was_there = player in at_the_table(old, round_)
        is_there = player in at_the_table(new, round_)
        if was_there and not is_there:
            round_["since_left"] = [*round_.get("since_left", []), player]
        elif is_there and not was_there and player not in round_["absent"]:
            round_["absent"] = [*round_["absent"], player]
        new = patched(new, {"rounds": {round_id: round_}})
    return new
