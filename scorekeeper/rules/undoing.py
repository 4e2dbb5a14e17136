"""Putting back what a change replaced. static/rules/undoing.js is its JavaScript copy."""

from scorekeeper.rules.commands import Undo
from scorekeeper.rules.entries import require_sound
from scorekeeper.rules.errors import Refused, RulesError
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.marks import with_marks, without_marks
from scorekeeper.rules.state import GameState, RoundState, heirs, patched


def undo(game: GameState, command: Undo) -> GameState:
    """Passes may have been marked since. They neither stand in its way nor are undone."""
    undone, unmarked = patched(game, command["before"]), without_marks(game)
    if without_marks(undone) == unmarked:
        return game
    if without_marks(patched(game, command["after"])) != unmarked:
        raise Refused("changed_later")
    undone = _with_present_marks(undone, game)
    try:
        require_sound(undone)
    except RulesError as error:
        raise Refused("changed_later") from error
    return undone


def _with_present_marks(undone: GameState, game: GameState) -> GameState:
    """A round whose entry is undone gets its old marks back. The others keep theirs."""
    # The change may have been a takeover, or the undoing of one.
    moves = {heir: old for old, heir in heirs(game).items() if old in undone["seats"]}
    moves |= heirs(undone)
    moves = {player: to for player, to in moves.items() if player not in undone["seats"]}
    rounds: dict[str, RoundState] = {}
    for round_id, restored in undone["rounds"].items():
        now = game["rounds"].get(round_id)
        if restored["entry"]:
            marks = []
        elif now and not now["entry"]:
            marks = with_ids(now.get("marks", []), moves)
        else:
            marks = restored.get("marks", [])
        seated = [mark for mark in marks if mark["player"] in undone["seats"]]
        rounds[round_id] = with_marks(restored, seated)
    return undone | {"rounds": rounds}
