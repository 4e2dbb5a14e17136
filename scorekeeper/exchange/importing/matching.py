"""Tells which of a file's games the group has already, as they are or before a correction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from scorekeeper.base.database import db
from scorekeeper.base.names import name_key
from scorekeeper.exchange.book import UNKNOWN_DATE
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.exchange.tables import ImportedGame
from scorekeeper.games.outcome import outcome_text, played_rounds, players_and_totals
from scorekeeper.games.tables import Game
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import GameState

_MOST_COMPARED = 50


class Marks(NamedTuple):
    """What a game is known by. `exact` is stored with imported games, so it must not change."""

    exact: str
    played_on: date
    totals: dict[str, int]
    """By name key. Empty until it is finished."""
    answers_to: str = ""
    asks_for: str = ""

    @classmethod
    def of(cls, game: Any, outcome: str | None, keys: Mapping[str, str], rules: Rules) -> "Marks":
        """Seats and rounds may come in any order, and totals alone match a game with rounds."""
        day = UNKNOWN_DATE.played_on if game.date_precision == "unknown" else game.played_on
        if not outcome:
            return cls(_digest(day, str(game.created_at)), day, {})
        seats, totals = players_and_totals(outcome)
        names, points = (
            [keys.get(each, each) for each in seats],
            [each.points for each in played_rounds(outcome)],
        )
        by_name = dict(zip(names, totals, strict=True))
        result = _digest(day, sorted(by_name.items()))
        if None in points or rules.each_deals_all:
            return cls(result, day, by_name, asks_for=f"{result}+")
        rounds = sorted(
            (round_.key, *sorted(zip(names, each or (), strict=True)))
            for round_, each in zip(rules.rounds, points, strict=True)
        )
        return cls(_digest(day, rounds), day, by_name, f"{result}+", result)

    @classmethod
    def of_old(cls, old: OldGame) -> "Marks":
        keys = {each: name_key(old.people[each]) for each in old.state["seats"]}
        return cls.of(old, outcome_text(old.sheet) if old.sheet.finished else None, keys, old.rules)

    @property
    def likenesses(self) -> list[int]:
        """One of them outlasts a correction of the points, of the date or of a name."""
        day, totals = self.played_on, self.totals
        parts = ((day, *sorted(totals)), frozenset(totals.items()), (day, *sorted(totals.values())))
        return [*map(hash, parts)] if totals else []


@dataclass(slots=True)
class Twin:
    game: Any
    """Some columns of the stored game, and of its import."""
    marks: Marks
    is_taken: bool = False

    def is_behind(self, old: OldGame) -> bool:
        """Whether the file has the very same game, as it became later."""
        game = self.game
        if not old.former_id or old.former_id not in (game.id, game.origin) or game.deleted:
            return False
        is_finished_since = old.sheet.finished and not self.marks.totals
        return bool(old.changed_at > game.changed_at if old.changed_at else is_finished_since)


class Duplicates:
    """Each stored game answers for one."""

    def __init__(self, group_id: str, *where: ColumnElement[bool]) -> None:
        self._twins: dict[object, list[Twin]] = defaultdict(list)
        self._books: set[str | None] = set()
        for twin in _stored_games(group_id, *where):
            game, marks = twin.game, twin.marks
            alike = () if game.deleted else marks.likenesses
            for mark in filter(None, {game.id, game.origin, marks.exact, marks.answers_to, *alike}):
                self._twins[mark].append(twin)

    def take(self, origin: str, marks: Marks) -> Twin | None:
        for mark in (origin, marks.exact, marks.asks_for):
            for twin in self._free(mark):
                twin.is_taken = True
                self._books.add(twin.game.import_id)
                return twin
        return None

    def has_any_like(self, marks: Marks) -> bool:
        return any(each in self._twins for each in marks.likenesses)

    def take_corrected(self, marks: Marks) -> Twin | None:
        """Ask once the unchanged are taken. What is left of their book is the likeliest."""

        def alike(twin: Twin) -> int:
            return len(twin.marks.totals.items() & marks.totals.items())

        for turn, mark in enumerate(marks.likenesses):
            for twin in sorted(self._free(mark), key=alike, reverse=True):
                is_missed = twin.game.import_id and twin.game.import_id in self._books
                is_of_the_day = turn == 0 and twin.game.date_precision == "day"
                is_dated_now = turn == 1 and twin.game.date_precision != "day"
                if is_missed or (
                    (is_of_the_day or is_dated_now) and 2 * alike(twin) >= len(marks.totals)
                ):
                    twin.is_taken = True
                    return twin
        return None

    def _free(self, mark: object) -> Iterator[Twin]:
        """From the end, so that a deleted game answers only when no other does."""
        twins = self._twins.get(mark, [])
        while twins and twins[-1].is_taken:
            twins.pop()
        return (twin for twin in twins[:-_MOST_COMPARED:-1] if not twin.is_taken)


class Update(NamedTuple):
    game_id: str
    version: int
    state: GameState
    delivered: Sequence[str]

    @classmethod
    def of(cls, game: Game, old: OldGame, intake: Intake) -> "Update":
        """A spreadsheet has no counts or dealers, so a round with the same points is kept."""
        here, new = game.state, intake.in_group(old.state, old)
        if not old.former_id:
            new |= {"note": new["note"] or here["note"], "place": new["place"] or here["place"]}
            is_alike = here["rules"] == new["rules"] and len(here["order"]) == len(new["order"])
            if is_alike and {*here["seats"]} == {*new["seats"]}:
                new |= {"seats": here["seats"], "order": here["order"]}
                pairs = zip(Sheet(here).rows, Sheet(new).rows, strict=True)
                new["rounds"] |= {
                    a.id: here["rounds"][a.id] for a, b in pairs if a.points == b.points
                }
        return cls(game.id, game.version, new, old.delivered or ())


def _stored_games(group_id: str, *where: ColumnElement[bool]) -> Iterator[Twin]:
    players = select(Player.id, Player.name_key).filter_by(group_id=group_id)
    keys = {player.id: player.name_key for player in db.session.execute(players)}
    rulesets = db.session.scalars(select(Ruleset).filter_by(group_id=group_id))
    rules = {ruleset.id: ruleset.rules for ruleset in rulesets}
    query = (
        select(Game.id, Game.played_on, Game.date_precision, Game.created_at, Game.changed_at)
        .add_columns(Game.deleted, Game.ruleset_id, Game.outcome)
        .add_columns(ImportedGame.origin, ImportedGame.import_id)
        .outerjoin(ImportedGame)
        # Its rules are unknown only if it was played in the instant since they were read.
        .where(Game.group_id == group_id, Game.ruleset_id.in_(rules), *where)
        .order_by(Game.deleted.desc())
    )
    for game in db.session.execute(query.execution_options(yield_per=500)):
        yield Twin(game, Marks.of(game, game.outcome, keys, rules[game.ruleset_id]))


def _digest(played_on: date, facts: object) -> str:
    return blake2b(f"{played_on} {facts!a}".encode(), digest_size=16).hexdigest()
