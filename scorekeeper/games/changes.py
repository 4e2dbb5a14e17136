"""The one way a stored game changes: `apply` gives its next state, and the log says what differs.

Call these while `writing`, on a game that was read in the same transaction.
"""

from flask_babel import gettext as _
from sqlalchemy import bindparam, select, update

from scorekeeper.base import signals
from scorekeeper.base.database import db, new_id, now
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
from scorekeeper.rules.state import GameState, difference, rules_of

_NEXT_HISTORY_VERSION = (
    update(Group)
    .where(Group.id == bindparam("group_id"))
    .values(history_version=Group.history_version + 1)
)


def obey(game: Game, command: Command) -> None:
    store(game, state_after(game, command), is_undo=command["kind"] == "undo")


def state_after(game: Game, command: Command) -> GameState:
    """Stores nothing."""
    try:
        return tidied(apply(game.state, command))
    except RulesError as error:
        raise refusal_for(error, game, command) from error


def store(game: Game, new: GameState, *, is_undo: bool = False) -> None:
    """Does nothing if the game is like that already. Passes that are marked are not logged."""
    old, was_finished = game.state, game.finished
    if not (after := difference(old, new)):
        return
    if after.keys() == {"rounds"} and without_marks(old) == without_marks(new):
        game.hold(new)
        announce(game)
        return
    if after.keys() & {"seats", "rules"} or old["rounds"].keys() != new["rounds"].keys():
        _lay_out(game, new)
    else:
        game.revisions = {
            round_id: revision
            + (old["rounds"][round_id]["entry"] != new["rounds"][round_id]["entry"])
            for round_id, revision in game.revisions.items()
        }
    if after.get("deleted") and (parent := parent_of(game.id)):
        _allow_new_rematch(parent)
        announce(parent)
    game.hold(new)
    game.changed_at = now()
    if not (was_finished and game.finished):
        game.played_at = game.changed_at
    db.session.add(
        Change(game_id=game.id, before=difference(new, old), after=after, is_undo=is_undo)
    )
    announce(game)
    if was_finished or game.finished:
        history_changed(game.group_id)


def history_changed(group_id: str) -> None:
    """Also for whoever adds or removes finished games, or changes players, without `store`."""
    # Past the ORM, which would slow every save that ends a game.
    db.session.connection().execute(_NEXT_HISTORY_VERSION, {"group_id": group_id})


def announce(game: Game) -> None:
    """Tells the game's watchers, once the change is safe."""
    game.version += 1
    signals.send_on_commit(signals.game_changed, game, game.group_id, game.id)


def parent_of(game_id: str) -> Game | None:
    """The game whose rematch that is."""
    query = select(Game).where(Game.rematch_id == game_id)
    return db.session.scalar(query.execution_options(populate_existing=True))


def players_of(group_id: str, state: GameState) -> list[Player]:
    found = [db.session.get(Player, player_id) for player_id in state["seats"]]
    players = [player for player in found if player and player.group_id == group_id]
    if len(players) < len(found):
        raise Refusal(_("The group has no such player"), field="players")
    return players


def _lay_out(game: Game, state: GameState) -> None:
    players = players_of(game.group_id, state)
    game.ruleset = use_rules(game.group_id, rules_of(state))
    del game.seats[len(players) :]
    for position, player in enumerate(players):
        if position == len(game.seats):
            game.seats.append(Seat(position=position, player=player))
        game.seats[position].player = player
    # Above every revision so far, so that no entry by seat can land on the wrong seat or round.
    game.layout = max(game.revisions.values()) + 1
    game.revisions = dict.fromkeys(state["order"], game.layout)
    _allow_new_rematch(game)


def _allow_new_rematch(game: Game) -> None:
    game.rematch_id, game.rematch_started = new_id(), False
