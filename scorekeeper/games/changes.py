"""The one way a stored game changes: `apply` gives its next state, and the log says what differs.

Call these while `writing`, on a game that was read in the same transaction.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flask_babel import gettext as _
from sqlalchemy import bindparam, select, update

from scorekeeper.base import signals
from scorekeeper.base.database import db, new_id, now
from scorekeeper.base.fairness import give_way
from scorekeeper.base.refusals import Refusal
from scorekeeper.games.reasons import refusal_for
from scorekeeper.games.tables import Change, Game, Seat
from scorekeeper.games.texts import tidied
from scorekeeper.groups.tables import Group, Player
from scorekeeper.house_rules.rulesets import use_rules
from scorekeeper.rules import RulesError
from scorekeeper.rules.apply import apply
from scorekeeper.rules.commands import Command
from scorekeeper.rules.marks import without_marks
from scorekeeper.rules.state import GameState, difference, is_finished, rules_of

_NEXT_HISTORY_VERSION = (
    update(Group)
    .where(Group.id == bindparam("group_id"))
    .values(history_version=Group.history_version + 1)
)


class Step(NamedTuple):
    """The game after one command."""

    state: GameState
    is_undo: bool = False


def run_command(game: Game, command: Command) -> None:
    store_steps(game, [step_after(game.group_id, game.id, game.state, command)])


def step_after(group_id: str, game_id: str, state: GameState, command: Command) -> Step:
    """Stores nothing. `state` is the game's own, or one that earlier steps have led to."""
    try:
        changed = tidied(apply(state, command))
    except RulesError as error:
        names = {player.id: player.name for player in players_of(group_id, state)}
        raise refusal_for(error, command, game_id, state, names) from error
    if changed["seats"] != state["seats"]:
        players_of(group_id, changed)
    return Step(changed, is_undo=command["kind"] == "undo")


def store(game: Game, state: GameState) -> None:
    """Does nothing if the game is like that already. The state must be sound."""
    store_steps(game, [Step(state)])


def store_steps(game: Game, steps: Sequence[Step]) -> None:
    """Writes the game once, and a line of its log for each step that did more than mark a pass."""
    first = old = game.state
    revisions, layout, lines = game.revisions, game.layout, []
    touches_history = was_in_play = False
    for new, is_undo in steps:
        give_way()
        if without_marks(old) != without_marks(new):
            before, after = difference(new, old), difference(old, new)
            lines.append(Change(game_id=game.id, before=before, after=after, is_undo=is_undo))
            revisions, layout = _next_revisions(revisions, layout, old, new)
            touches_history |= is_finished(old) or is_finished(new)
            was_in_play |= not (is_finished(old) and is_finished(new))
        old = new
    last = old
    if last == first and not lines:
        return
    if layout != game.layout:
        _lay_out(game, last)
    if last["deleted"] and not first["deleted"] and (parent := parent_of(game.id)):
        _allow_new_rematch(parent)
        notify_watchers(parent)
    game.set_state(last)
    if lines:
        game.revisions, game.layout, game.changed_at = revisions, layout, now()
    if was_in_play:
        game.played_at = game.changed_at
    db.session.add_all(lines)
    notify_watchers(game)
    if touches_history:
        history_changed(game.group_id)


def history_changed(group_id: str) -> None:
    """Also for whoever adds or removes finished games, or changes players, without `store`."""
    # Past the ORM, which would slow every save that ends a game.
    db.session.connection().execute(_NEXT_HISTORY_VERSION, {"group_id": group_id})


def notify_watchers(game: Game) -> None:
    """Gives the game a new version, which its watchers are sent once the change is safe."""
    game.version += 1
    signals.send_on_commit(signals.game_changed, game, game.group_id, game.id)


def parent_of(game_id: str) -> Game | None:
    """The game whose rematch that is."""
    query = select(Game).where(Game.rematch_id == game_id)
    return db.session.scalar(query.execution_options(populate_existing=True))


def players_of(group_id: str, state: GameState) -> list[Player]:
    """Or a refusal, if a seat's id is no player of the group."""
    unwritten = {each.id: each for each in db.session.new if isinstance(each, Player)}
    found = [unwritten.get(each) or db.session.get(Player, each) for each in state["seats"]]
    players = [player for player in found if player and player.group_id == group_id]
    if len(players) < len(found):
        raise Refusal(_("The group has no such player"), field="players")
    return players


def _next_revisions(
    revisions: dict[str, int], layout: int, old: GameState, new: GameState
) -> tuple[dict[str, int], int]:
    """Each round's revision and the game's layout, after one change."""
    was, now_ = old["rounds"], new["rounds"]
    if (old["seats"], old["rules"], was.keys()) != (new["seats"], new["rules"], now_.keys()):
        # Above every revision so far, so that no entry by seat can land on the wrong seat or round.
        layout = max(revisions.values()) + 1
        return dict.fromkeys(new["order"], layout), layout
    changed = (each for each in revisions if was[each]["entry"] != now_[each]["entry"])
    return revisions | {round_id: revisions[round_id] + 1 for round_id in changed}, layout


def _lay_out(game: Game, state: GameState) -> None:
    players = players_of(game.group_id, state)
    game.ruleset = use_rules(game.group_id, rules_of(state))
    del game.seats[len(players) :]
    for position, player in enumerate(players):
        if position == len(game.seats):
            game.seats.append(Seat(position=position, player=player))
        game.seats[position].player = player
    _allow_new_rematch(game)


def _allow_new_rematch(game: Game) -> None:
    game.rematch_id, game.rematch_started = new_id(), False
