"""Storing a file's games all at once, and taking them out again."""

from collections.abc import Sequence

from flask_babel import gettext as _
from sqlalchemy import delete, func, select

from scorekeeper.base.database import db, writing
from scorekeeper.base.refusals import Conflict
from scorekeeper.base.staging import Staging
from scorekeeper.exchange.importing.matching import Update
from scorekeeper.exchange.json_format.cups import CupIntake, remove_cups
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.exchange.tables import Import, ImportedGame
from scorekeeper.games.actions import count_games, find_game, require_room
from scorekeeper.games.changes import history_changed, store
from scorekeeper.games.tables import Change, Game, Seat
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.actions import add_house_rules
from scorekeeper.house_rules.tables import HouseRules
from scorekeeper.rules import Rules

_FILE_NAME_LENGTH = 80


class Overtaken(Conflict):
    """The group changed while the file was read. Nothing was stored."""

    def __init__(self) -> None:
        super().__init__(_("The group was changed meanwhile. Try again"))


class Batch:
    """An import in the making. Make it before reading anything else about the group."""

    def __init__(self, group_id: str, import_id: str, file_name: str) -> None:
        shown = "".join(filter(str.isprintable, file_name))[-_FILE_NAME_LENGTH:]
        self._import = Import(id=import_id, group_id=group_id, file_name=shown, games=0)
        self._staging = Staging(Game, Seat, Change, ImportedGame)
        self._premises = _premises(group_id)
        self.updates: list[Update] = []

    def add(self, game: Game, old: OldGame, origin: str, intake: Intake) -> None:
        self._import.games += 1
        for built in (game, *game.seats):
            self._staging.add(built)
        self._staging.add_values(
            ImportedGame, {"game_id": game.id, "import_id": self._import.id, "origin": origin}
        )
        for change in old.log:
            before, after = (intake.in_group(each, old) for each in (change.before, change.after))
            values = vars(change) | {"game_id": game.id, "before": before, "after": after}
            self._staging.add_values(Change, values)

    def store(self, intake: Intake, house_rules: Sequence[Rules], cups: CupIntake) -> None:
        record, group_id = self._import, self._import.group_id
        self._staging.finish()
        with writing():
            if _premises(group_id) != self._premises:
                raise Overtaken
            require_room(count_games(group_id) + record.games)
            record.brought = {
                "players": [player.id for player in intake.new_players],
                "house_rules": [add_house_rules(group_id, rules).id for rules in house_rules],
                "updated": [each.game_id for each in self.updates],
            }
            db.session.add(record)
            intake.add_players_and_rules()
            self._staging.move_in()
            record.brought = record.brought | {"cups": cups.store()}
            for update in self.updates:
                game = find_game(update.game_id)
                if not game or game.version != update.version:
                    raise Overtaken
                # It must not become the game on the table.
                played_at, game.delivered = game.played_at, [*game.delivered, *update.delivered]
                store(game, update.state)
                game.played_at = played_at


def _premises(group_id: str) -> list[set[tuple[str, ...]]]:
    """What was taken for granted in telling new players, rules and games from known ones."""
    queries = (
        select(Player.id, Player.name_key).filter_by(group_id=group_id),
        select(HouseRules.name_key).filter_by(group_id=group_id),
        select(Import.id).filter_by(group_id=group_id),
    )
    return [set(map(tuple, db.session.execute(query))) for query in queries]


def imports_of(group_id: str) -> Sequence[Import]:
    """Newest first."""
    query = select(Import).filter_by(group_id=group_id).order_by(Import.at.desc())
    return db.session.scalars(query).all()


def find_import(group_id: str, import_id: str) -> Import | None:
    return db.session.scalar(select(Import).filter_by(group_id=group_id, id=import_id))


def games_changed_since(record: Import) -> int:
    query = select(func.count()).select_from(ImportedGame).join(Game)
    changed = query.where(ImportedGame.import_id == record.id, Game.version > 1)
    return int(db.session.execute(changed).scalar_one())


def undo_import(group_id: str, import_id: str) -> int | None:
    """Removes its games for good, and what it brought that is unused. Returns how many games."""
    with writing():
        if not (record := find_import(group_id, import_id)):
            return None
        games = select(ImportedGame.game_id).filter_by(import_id=record.id)
        removals = [
            delete(Game).where(Game.id.in_(games)),
            delete(HouseRules).where(
                HouseRules.id.in_(record.brought["house_rules"]), HouseRules.revision == 1
            ),
        ]
        # A log may name a player who sits in no game: a later import's, or that of a game
        # that the player has been seated in since.
        if imports_of(group_id)[0] is record:
            removals.append(
                delete(Player).where(
                    Player.id.in_(record.brought["players"]),
                    Player.seated_at < record.at,
                    ~select(Seat).where(Seat.player_id == Player.id).exists(),
                )
            )
        for removal in removals:
            db.session.execute(removal.execution_options(synchronize_session=False))
        remove_cups(record.brought.get("cups", ()))
        db.session.delete(record)
        history_changed(group_id)
    return record.games
