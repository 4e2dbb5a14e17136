"""Finds a file's games in the group: by id or by equal content, and never by likeness."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, case, select, type_coerce

from scorekeeper.base.database import db
from scorekeeper.base.fairness import give_way
from scorekeeper.base.names import name_key
from scorekeeper.exchange.book import UNKNOWN_DATE
from scorekeeper.exchange.old_games import OldGame
from scorekeeper.exchange.tables import ImportedGame
from scorekeeper.games.outcome import outcome_text, played_rounds, players_and_totals
from scorekeeper.games.tables import Game, whole_state
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules
from scorekeeper.rules.sheet import Sheet


class Content(NamedTuple):
    """A game's day, players and points, in any order of seats and rounds."""

    digest: str
    """It is stored with imported games, so the way that it is made must not change."""
    day: date
    totals: Mapping[str, int]
    """By name key."""
    digest_of_totals: str | None = None
    """Set where `digest` covers the rounds. Totals alone equal the same game with its rounds."""

    @classmethod
    def of(cls, old: OldGame) -> "Content":
        keys = {each: name_key(old.people[each]) for each in old.state["seats"]}
        if old.sheet.finished:
            return _of_finished(_day(old), outcome_text(old.sheet), keys, old.rules)
        return _of_unfinished(_day(old), old.sheet, keys)


@dataclass(slots=True, eq=False)
class StoredGame:
    columns: Any
    """Some of the game's, and of its import's."""
    content: Content
    is_taken: bool = False


class StoredGames:
    """Each answers for one game in the file, so that two equal games there are both kept."""

    def __init__(
        self, group_id: str, *where: ColumnElement[bool], preferred: Collection[str] = ()
    ) -> None:
        """Among equals, the games of the `preferred` imports are taken first, and deleted last."""
        self.every = sorted(
            _stored_games(group_id, *where),
            key=lambda each: (not each.columns.deleted, each.columns.import_id in preferred),
        )
        self._by_key: dict[tuple[str, str], list[StoredGame]] = defaultdict(list)
        for stored in self.every:
            columns, content = stored.columns, stored.content
            for key in {columns.id, columns.origin, content.digest} - {None}:
                self._by_key["whole", key].append(stored)
            if content.digest_of_totals:
                self._by_key["totals", content.digest_of_totals].append(stored)

    def take(self, origin: str, content: Content) -> StoredGame | None:
        """`origin` is the game's id in its file, or its digest as the file has it."""
        totals = content.digest_of_totals
        in_part = ("whole", totals) if totals else ("totals", content.digest)
        for key in (("whole", origin), ("whole", content.digest), in_part):
            free = self._by_key.get(key, [])
            while free:
                if not (stored := free.pop()).is_taken:
                    stored.is_taken = True
                    return stored
        return None


def _stored_games(group_id: str, *where: ColumnElement[bool]) -> Iterator[StoredGame]:
    players = select(Player.id, Player.name_key).filter_by(group_id=group_id)
    keys = {player.id: player.name_key for player in db.session.execute(players)}
    rulesets = {
        each.id: each for each in db.session.scalars(select(Ruleset).filter_by(group_id=group_id))
    }
    query = (
        select(Game.id, Game.played_on, Game.date_precision, Game.changed_at, Game.version)
        .add_columns(Game.deleted, Game.ruleset_id, Game.outcome)
        .add_columns(
            case((~Game.finished, type_coerce(Game.state_but_rules, Text))).label("unfinished")
        )
        .add_columns(ImportedGame.origin, ImportedGame.import_id, ImportedGame.log_length)
        .outerjoin(ImportedGame)
        # Its rules are unknown only if it was played in the instant since they were read.
        .where(Game.group_id == group_id, Game.ruleset_id.in_(rulesets), *where)
    )
    for game in db.session.execute(query.execution_options(yield_per=500)):
        give_way()
        ruleset = rulesets[game.ruleset_id]
        if game.outcome:
            yield StoredGame(game, _of_finished(_day(game), game.outcome, keys, ruleset.rules))
        else:
            sheet = Sheet(whole_state(json.loads(game.unfinished), ruleset))
            yield StoredGame(game, _of_unfinished(_day(game), sheet, keys))


def _day(game: Any) -> date:
    return UNKNOWN_DATE.played_on if game.date_precision == "unknown" else game.played_on


def _of_finished(day: date, outcome: str, keys: Mapping[str, str], rules: Rules) -> Content:
    seats, totals = players_and_totals(outcome)
    names = [keys.get(each, each) for each in seats]
    by_name = dict(zip(names, totals, strict=True))
    of_totals = _digest(day, sorted(by_name.items()))
    points = [each.points for each in played_rounds(outcome)]
    if None in points or rules.each_deals_all:
        return Content(of_totals, day, by_name)
    rounds = sorted(
        (round_.key, *sorted(zip(names, each or (), strict=True)))
        for round_, each in zip(rules.rounds, points, strict=True)
    )
    return Content(_digest(day, rounds), day, by_name, of_totals)


def _of_unfinished(day: date, sheet: Sheet, keys: Mapping[str, str]) -> Content:
    names = [keys.get(each, each) for each in sheet.game["seats"]]
    rounds = sorted(
        (row.round.key, *sorted(zip(names, map(str, row.points or ()), strict=True)))
        for row in sheet.scored
    )
    digest = _digest(day, ["unfinished", sorted(names), rounds])
    return Content(digest, day, dict(zip(names, sheet.totals, strict=True)))


def _digest(played_on: date, facts: object) -> str:
    return blake2b(f"{played_on} {facts!a}".encode(), digest_size=16).hexdigest()
