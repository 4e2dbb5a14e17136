"""Games that were played before they came here: from a file, or typed in from paper."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import TypeVar

from sqlalchemy import select

from scorekeeper.base.database import db, new_id, now, writing
from scorekeeper.base.names import name_key
from scorekeeper.games.actions import build_game, count_games, find_own_game, require_room
from scorekeeper.games.changes import history_changed
from scorekeeper.games.listing import current_game_id
from scorekeeper.games.tables import Game
from scorekeeper.groups.players import (
    by_any_id,
    players_by_id,
    rarest_colour,
    require_distinct,
    require_room_for_players,
)
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.rulesets import ruleset_for
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules, preset
from scorekeeper.rules.codec import rules_defined_by
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import DatePrecision, GameState, Patch

# Before anything that the group has really used.
_LONG_AGO = datetime(1900, 1, 1)
_MOMENT = timedelta(microseconds=1)
Part = TypeVar("Part", GameState, Patch)


@dataclass(frozen=True)
class OldPlayer:
    id: str
    name: str
    colour: int | None = None
    retired: bool = False
    short_name: str = ""


@dataclass(frozen=True)
class OldChange:
    at: datetime
    before: Patch
    after: Patch
    is_undo: bool


@dataclass(frozen=True)
class OldGame:
    """Everything in it has been checked and cleaned."""

    state: GameState
    rules: Rules
    people: Mapping[str, str]
    """The name for each id in the state and the log. It may hold others too."""
    # Only JSON has the rest.
    former_id: str | None = None
    created_at: datetime | None = None
    changed_at: datetime | None = None
    log: Sequence[OldChange] = ()
    revisions: Sequence[int] = ()
    delivered: Sequence[str] | None = None
    """Set for a game from a phone, which may yet send these commands itself, under the same id."""
    version: int | None = None
    """The server's version of the game that the phone laid those commands on."""

    @property
    def played_on(self) -> date:
        return date.fromisoformat(self.state["played_on"])

    @property
    def date_precision(self) -> DatePrecision:
        return self.state["date_precision"]

    @property
    def names(self) -> list[str]:
        return [self.people[each] for each in self.state["seats"]]

    @property
    def deleted(self) -> bool:
        return self.state["deleted"]

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.state)


def stand_in_id(text: str) -> str:
    """No other text in a game can be mistaken for it."""
    return f"\0{text}"


class Intake:
    """Fits old games to a group's players and rules, without making any of them recent."""

    def __init__(self, group_id: str, described: Sequence[OldPlayer] = ()) -> None:
        self.group_id = group_id
        self.games = self._games_before = count_games(group_id)
        self.known_players = players_by_id(group_id)
        self._by_id = by_any_id(self.known_players.values())
        self.new_players: list[Player] = []
        self._players = {player.name_key: player for player in self.known_players.values()}
        self._described = {name_key(player.name): player for player in described}
        self._colours = Counter(player.colour for player in self._players.values())
        self._rulesets: dict[Rules, Ruleset] = {}
        least_recent = min((each.seated_at for each in self._players.values()), default=now())
        self._latest_seating = least_recent - _MOMENT
        on_the_table = select(Game.played_at).where(Game.id == current_game_id(group_id))
        self._latest_change = (db.session.scalar(on_the_table) or now()) - _MOMENT

    def build(self, old: OldGame, game_id: str, turn: int = 0) -> Game:
        """A game that is not yet stored. `turn` is its place in its file."""
        self.games += 1
        require_room(self.games)
        players = self.seated(old)
        game = build_game(game_id, self.in_group(old.state, old), players, self.ruleset(old.rules))
        game.ruleset_id, game.delivered = game.ruleset.id, list(old.delivered or ())
        game.revisions.update(zip((row.id for row in old.sheet.rows), old.revisions, strict=False))
        for seat in game.seats:
            seat.game_id, seat.player_id = game_id, seat.player.id
        # In the order they come, and before any game that was kept here on the same day.
        day_begins = datetime.combine(old.played_on, time())
        game.created_at = old.created_at or day_begins + timedelta(
            microseconds=self._games_before + turn + 1
        )
        # The game played last is the one on the table, which an old one must not become.
        game.changed_at = old.changed_at or game.created_at
        game.played_at = min(game.changed_at, self._latest_change)
        for player in players:
            if player.id not in self.known_players:
                seated_at = max(player.seated_at, game.created_at)
                player.seated_at = min(seated_at, self._latest_seating)
        return game

    def seated(self, old: OldGame) -> list[Player]:
        players = [self.player(each, old.people[each]) for each in old.state["seats"]]
        require_distinct([player.name for player in players])
        return players

    def player(self, file_id: str, name: str) -> Player:
        """An id that the group knows wins over the name."""
        if known := self._by_id.get(file_id):
            return known
        key = name_key(name)
        if key not in self._players:
            require_room_for_players(len(self._players) + 1)
            described = self._described.get(key) or OldPlayer("", name)
            colour = rarest_colour(self._colours) if described.colour is None else described.colour
            self._colours[colour] += 1
            self._players[key] = Player(
                **vars(described) | {"id": new_id(), "colour": colour},
                group_id=self.group_id,
                name_key=key,
                seated_at=_LONG_AGO,
                former_ids=[],
            )
            self.new_players.append(self._players[key])
        return self._players[key]

    def in_group(self, part: Part, old: OldGame) -> Part:
        """The game's state or a patch from its log, with the ids that people have in the group."""
        seats = {
            *old.state["seats"],
            *(each for line in old.log for each in line.before.get("seats", ())),
        }
        ids = {each: self.player(each, old.people[each]).id for each in seats}
        if "rules" in part and part is not old.state:
            self.ruleset(rules_defined_by(part["rules"]))
        return with_ids(part, ids)

    def add_players_and_rules(self) -> None:
        """Call it while `writing`, before the games are added."""
        stored = set(db.session.scalars(select(Ruleset.id).filter_by(group_id=self.group_id)))
        if not stored:
            # With no rules stored the usual ones count as last used, and must go on doing so.
            self.ruleset(preset()).used_at = _LONG_AGO + _MOMENT
        db.session.add_all(each for each in self._rulesets.values() if each.id not in stored)
        db.session.add_all(self.new_players)
        db.session.flush()
        history_changed(self.group_id)

    def ruleset(self, rules: Rules) -> Ruleset:
        """It is stored along with the players, if the group lacks it."""
        ruleset = self._rulesets.get(rules)
        if ruleset is None:
            fresh = ruleset_for(self.group_id, rules)
            fresh.used_at = _LONG_AGO
            ruleset = self._rulesets[rules] = db.session.get(Ruleset, fresh.id) or fresh
        return ruleset


def add_old_game(group_id: str, old: OldGame, game_id: str) -> Game:
    """A second try with the same id finds the first."""
    with writing():
        if existing := find_own_game(group_id, game_id):
            return existing
        intake = Intake(group_id)
        game = intake.build(old, game_id)
        intake.add_players_and_rules()
        db.session.add(game)
    return game
