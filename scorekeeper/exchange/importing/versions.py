"""Where a file and the group have one game in two versions, works out which came of which."""

from collections.abc import Collection
from typing import Literal

from scorekeeper.exchange.importing.records import is_changed_since
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.games.log import log_of
from scorekeeper.games.tables import Game
from scorekeeper.rules.marks import without_marks
from scorekeeper.rules.state import GameState, difference, is_finished, patched

Later = Literal["here", "file", "unknown"]


def which_is_later(game: Game, old: OldGame, intake: Intake, imported_at: Collection[int]) -> Later:
    """`imported_at` has the lengths of the game's log just after each import that set it."""
    here, in_file = without_marks(game.state), without_marks(intake.in_group(old.state, old))
    if here == in_file:
        return "here"
    if old.delivered:
        return _by_commands(game, old, imported_at) or (
            "file" if _only_goes_on(here, in_file) else "unknown"
        )
    was_here = any(without_marks(line.before) == in_file for line in log_of(game))
    was_in_file = here in _earlier_states(in_file, old, intake)
    if was_here and old.changed_at and not (was_in_file and old.changed_at > game.changed_at):
        return "here"
    if was_in_file or (_only_goes_on(here, in_file) and not was_here):
        return "file"
    return "here" if _only_goes_on(in_file, here) else "unknown"


def _by_commands(game: Game, old: OldGame, imported_at: Collection[int]) -> Later | None:
    """A phone's file names the commands that it holds, and the version that they were laid on."""
    in_file, here = set(old.delivered or ()), set(game.delivered)
    if in_file <= here:
        return "here"
    if old.former_id == game.id and old.version == game.version:
        return "file"
    is_as_imported = any(not is_changed_since(game, length) for length in imported_at)
    return "file" if is_as_imported and here & in_file else None


def _earlier_states(state: GameState, old: OldGame, intake: Intake) -> list[GameState]:
    states = []
    for line in reversed(old.log):
        state = without_marks(patched(state, intake.in_group(line.before, old)))
        states.append(state)
    return states


def _only_goes_on(earlier: GameState, later: GameState) -> bool:
    """Whether all that differs is play that the earlier one has not come to."""
    changed = difference(earlier, later)
    if is_finished(earlier) or changed.keys() - {"rounds", "ended", "stated_totals"}:
        return False
    rounds = earlier["rounds"]
    return all(each in rounds and not rounds[each]["entry"] for each in changed.get("rounds", ()))
