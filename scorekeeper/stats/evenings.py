"""Games gathered into evenings, which may run past midnight."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement

from scorekeeper.games import listing
from scorekeeper.games.listing import Start
from scorekeeper.games.tables import Game
from scorekeeper.rules.state import DatePrecision
from scorekeeper.stats.history import History, history_of
from scorekeeper.stats.midnight import DAY
from scorekeeper.stats.periods import Period
from scorekeeper.stats.table import Line, table_for

# A page ends with the evening that fills it, unless that evening is very long.
PAGE_GAMES, MAX_PAGE_GAMES = 12, 40
MAX_EVENING_GAMES = 200


@dataclass(frozen=True)
class Evening:
    group_id: str
    history: History
    day: date
    precision: DatePrecision
    games: Sequence[Game]
    """Newest first. In a narrowed list, only those that were asked for."""

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(game.place for game in reversed(self.games) if game.place))

    @property
    def finished(self) -> list[Game]:
        return [game for game in self.games if game.finished]

    @property
    def games_in_table(self) -> int:
        """Games that a score book dates only by month or year were not played in one evening."""
        if self.precision != "day":
            return 0
        return table_for(self.history, Period(self.day, self.day)).games

    @property
    def table(self) -> list[Line]:
        """Of the whole evening, whichever games are listed. Empty until two are finished."""
        if self.games_in_table < 2:
            return []
        return table_for(self.history, Period(self.day, self.day)).lines


class PageOfEvenings(NamedTuple):
    evenings: list[Evening]
    next_after: str | None


def page_of_evenings(
    group_id: str, *where: ColumnElement[bool], after: str | None = None
) -> PageOfEvenings:
    """Newest first."""
    history = history_of(group_id)
    starts = listing.starts(group_id, *where, after=after, size=MAX_PAGE_GAMES + 1)
    shown: dict[tuple[date, DatePrecision], list[str]] = {}
    taken: list[str] = []
    for start in starts:
        when = history.evening_day(start), start.date_precision
        if len(taken) >= (MAX_PAGE_GAMES if when in shown else PAGE_GAMES):
            break
        shown.setdefault(when, []).append(start.game_id)
        taken.append(start.game_id)
    games = listing.games_by_id(taken)
    evenings = [
        Evening(group_id, history, *when, [games[each] for each in ids if each in games])
        for when, ids in shown.items()
    ]
    return PageOfEvenings(evenings, taken[-1] if len(taken) < len(starts) else None)


def _start_of(game: Game) -> Start:
    return Start(game.played_on, game.created_at, game.id, game.date_precision, game.clock)


def evening_of(game: Game) -> Evening:
    history = history_of(game.group_id)
    if game.date_precision != "day":
        return Evening(game.group_id, history, game.played_on, game.date_precision, [game])
    return evening_on(game.group_id, history.evening_day(_start_of(game)))


def evening_on(group_id: str, day: date) -> Evening:
    where = within(group_id, day, day), Game.date_precision == "day"
    games = listing.page_of_games(group_id, *where, size=MAX_EVENING_GAMES).games
    return Evening(group_id, history_of(group_id), day, "day", games)


def within(group_id: str, since: date | None, until: date | None) -> ColumnElement[bool]:
    """The games of the evenings from one day to another."""
    early = _of_the_evening_before(group_id, since) if since else []
    late = _of_the_evening_before(group_id, until + DAY) if until and until < date.max else []
    return (listing.played_within(since, until) & Game.id.not_in(early)) | Game.id.in_(late)


def _of_the_evening_before(group_id: str, day: date) -> list[str]:
    history, starts = history_of(group_id), listing.starts(group_id, Game.played_on == day)
    return [start.game_id for start in starts if history.evening_day(start) != day]
