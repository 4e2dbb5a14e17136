"""A game's log of changes, and undoing one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from flask_babel import gettext as _
from sqlalchemy import select

from scorekeeper.base.database import db, writing
from scorekeeper.base.refusals import Missing
from scorekeeper.games.actions import get_game
from scorekeeper.games.changes import run_command
from scorekeeper.games.tables import Change, Game
from scorekeeper.groups.players import players_by_id, present_ids
from scorekeeper.rules import RulesError
from scorekeeper.rules.apply import apply
from scorekeeper.rules.commands import Undo
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.marks import without_marks
from scorekeeper.rules.state import GameState, difference, patched


@dataclass(frozen=True)
class LogLine:
    change: Change
    before: GameState
    after: GameState

    @property
    def undoing(self) -> Undo:
        return {
            "kind": "undo",
            "before": difference(self.after, self.before),
            "after": difference(self.before, self.after),
        }


def walk_back(
    state: GameState, newest_first: Iterable[Change], ids: Mapping[str, str]
) -> Iterator[LogLine]:
    """`ids` brings the ids of players who have since been merged up to date."""
    for change in newest_first:
        # Marks are not logged, so the only ones known at a line are those that it holds itself.
        after = without_marks(state)
        state = patched(after, with_ids(change.before, ids))
        if without_marks(state) != after:
            yield LogLine(change, state, after)


def log_of(game: Game) -> list[LogLine]:
    """Newest first."""
    query = select(Change).where(Change.game_id == game.id).order_by(Change.id.desc())
    ids = present_ids(players_by_id(game.group_id).values())
    return list(walk_back(game.state, db.session.scalars(query), ids))


def undoable(game: Game, lines: Iterable[LogLine]) -> set[int]:
    """The ids of the changes that still stand. Of equal ones, only the newest is offered."""
    state, outcomes = game.state, [game.state]
    found = set()
    for line in lines:
        try:
            undone = apply(state, line.undoing)
        except RulesError:
            continue
        if undone not in outcomes:
            outcomes.append(undone)
            found.add(line.change.id)
    return found


def undo(game_id: str, change_id: int) -> None:
    with writing():
        game = get_game(game_id, even_deleted=True)
        line = next((line for line in log_of(game) if line.change.id == change_id), None)
        if line is None:
            raise Missing(_("The game has no such change"))
        run_command(game, line.undoing)
