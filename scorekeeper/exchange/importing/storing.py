"""Stores all that a file brings at once, with what it takes to undo that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from flask_babel import gettext as _
from sqlalchemy import select

from scorekeeper.base.database import db, writing
from scorekeeper.base.refusals import Conflict
from scorekeeper.base.staging import Staging
from scorekeeper.exchange.importing import records
from scorekeeper.exchange.json_format.cups import CupIntake
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.exchange.tables import Brought, ChangedGame, Import, ImportedGame
from scorekeeper.games.actions import count_games, find_game, require_room
from scorekeeper.games.changes import store
from scorekeeper.games.tables import Change, Game, Seat
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.actions import add_house_rules
from scorekeeper.house_rules.tables import HouseRules, Ruleset
from scorekeeper.rules import Rules
from scorekeeper.rules.state import GameState
from scorekeeper.stats.trips.actions import add_trips
from scorekeeper.stats.trips.tables import Trip

_FILE_NAME_LENGTH = 80


class GroupChanged(Conflict):
    """The group changed while the file was read. Nothing was stored."""

    def __init__(self) -> None:
        super().__init__(_("The group was changed meanwhile. Try again"))


class Update(NamedTuple):
    game_id: str
    version: int
    state: GameState
    delivered: Sequence[str]
    origin: str | None
    """Set for a game of the import that is being replaced."""


class Batch:
    """An import in the making. Make it before reading anything else about the group."""

    def __init__(self, group_id: str, import_id: str, file_name: str, replaces: str) -> None:
        shown = "".join(filter(str.isprintable, file_name))[-_FILE_NAME_LENGTH:]
        self._import = Import(id=import_id, group_id=group_id, file_name=shown, games=0, brought={})
        self._replaces = replaces
        self._staging = Staging(Game, Seat, Change, ImportedGame)
        self._premises = _premises(group_id)
        self.updates: list[Update] = []

    def add(self, game: Game, old: OldGame, origin: str, intake: Intake) -> None:
        self._import.games += 1
        for built in (game, *game.seats):
            self._staging.add(built)
        imported = {"import_id": self._import.id, "origin": origin, "log_length": len(old.log)}
        self._staging.add_values(ImportedGame, {"game_id": game.id, **imported})
        for change in old.log:
            before, after = (intake.in_group(each, old) for each in (change.before, change.after))
            values = vars(change) | {"game_id": game.id, "before": before, "after": after}
            self._staging.add_values(Change, values)

    def store(
        self, intake: Intake, house_rules: Sequence[Rules], cups: CupIntake, trips: Sequence[Trip]
    ) -> None:
        record, group_id = self._import, self._import.group_id
        self._staging.finish()
        with writing():
            standing = [each.id for each in records.standing_imports(group_id)]
            if _premises(group_id) != self._premises or self._replaces not in ("", *standing):
                raise GroupChanged
            require_room(count_games(group_id) + record.games)
            brought = Brought(
                players=[player.id for player in intake.new_players],
                house_rules=[add_house_rules(group_id, rules).id for rules in house_rules],
                trips={trip.id: trip_as_text(trip) for trip in add_trips(group_id, trips)},
            )
            playing_before = _playing(group_id) if self._replaces else set()
            db.session.add(record)
            intake.add_players_and_rules()
            self._staging.move_in()
            with rules_left_as_last_used(group_id):
                brought["changed"] = [*map(_carry_out, self.updates)]
            if self._replaces:
                brought["replaces"] = self._replaces
                brought |= _retire_and_reinstate(group_id, self._replaces, playing_before)
            record.brought = brought | cups.store()


def trip_as_text(trip: Trip) -> list[str]:
    return [trip.name, str(trip.first_day), str(trip.last_day)]


@contextmanager
def rules_left_as_last_used(group_id: str) -> Iterator[None]:
    """Changing a game's seats makes its rules the last used, which an old game must not."""
    rulesets = db.session.scalars(select(Ruleset).filter_by(group_id=group_id))
    used_at = {each: each.used_at for each in rulesets}
    yield
    for ruleset, moment in used_at.items():
        ruleset.used_at = moment


def change_old_game(game: Game, state: GameState) -> None:
    """Without making it the game on the table."""
    played_at = game.played_at
    store(game, state)
    game.played_at = played_at


def _carry_out(update: Update) -> ChangedGame:
    game = find_game(update.game_id)
    if not game or game.version != update.version:
        raise GroupChanged
    changed = ChangedGame(
        game=game.id,
        log_length=records.log_length(game.id),
        is_removed=update.state["deleted"] and not game.deleted,
        delivered=[each for each in update.delivered if each not in game.delivered],
    )
    if update.origin and (imported := db.session.get(ImportedGame, game.id)):
        changed["imported_as"] = imported.origin, imported.log_length
        imported.origin, imported.log_length = update.origin, changed["log_length"] + 1
    game.delivered = [*game.delivered, *changed["delivered"]]
    change_old_game(game, update.state)
    return changed


def _playing(group_id: str) -> set[str]:
    """The players who are in a game that is not deleted."""
    seated = select(Seat.player_id).join(Game).where(Game.group_id == group_id, ~Game.deleted)
    return set(db.session.scalars(seated.distinct()))


def _retire_and_reinstate(group_id: str, replaced: str, playing_before: set[str]) -> Brought:
    """A misspelt name is left with no games. The games' logs name it, so it cannot be removed."""
    editions, playing = records.editions(group_id, replaced), _playing(group_id)
    came = {each for record in editions for each in record.brought.get("players", ())}
    went = {each for record in editions for each in record.brought.get("retired", ())}
    leaving, returning = came & (playing_before - playing), went & (playing - playing_before)
    changes = Brought(retired=[], reinstated=[])
    for player in db.session.scalars(select(Player).where(Player.id.in_(leaving | returning))):
        if player.retired != (player.id in leaving):
            player.retired = player.id in leaving
            changes["retired" if player.retired else "reinstated"].append(player.id)
    return changes


def _premises(group_id: str) -> list[set[tuple[str, ...]]]:
    """What was taken for granted in telling new players, rules and games from known ones."""
    queries = (
        select(Player.id, Player.name_key).filter_by(group_id=group_id),
        select(HouseRules.name_key).filter_by(group_id=group_id),
        select(Import.id).filter_by(group_id=group_id),
    )
    return [set(map(tuple, db.session.execute(query))) for query in queries]
