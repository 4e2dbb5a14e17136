"""The evening that is going on, and whose turn it is to play."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.base.database import db, now
from scorekeeper.games.listing import Start
from scorekeeper.games.tables import Game
from scorekeeper.groups.tables import Player
from scorekeeper.rules.state import present
from scorekeeper.stats.evenings import Evening, evening_on
from scorekeeper.stats.history import history_of
from scorekeeper.stats.midnight import DAY, time_into_its_day

_OVER_AFTER = timedelta(hours=8)
# Built once, as every view of a table asks it.
_PLAYED_LATELY = (
    select(Game.played_on, Game.created_at, Game.id, Game.date_precision, Game.clock)
    .where(Game.group_id == bindparam("group_id"), ~Game.deleted, ~Game.given_up)
    .where(Game.played_on.between(bindparam("first_day"), bindparam("last_day")))
    .where(Game.played_at > bindparam("since"))
    .order_by(Game.played_on.desc(), Game.created_at.desc())
)


class Changeover(NamedTuple):
    after: Game
    coming_in: list[Player]
    resting: list[Player]

    @property
    def seats(self) -> list[Player]:
        """Who comes in takes the chair of one who rests."""
        takes_over = dict(zip(self.resting, self.coming_in, strict=True))
        staying = present(self.after.state)
        return [takes_over.get(each, each) for each in self.after.players if each.id in staying]


def next_first_dealer(game: Game) -> int:
    """One chair on from the game's first dealer, among the chairs of those who stayed."""
    staying, dealer = game.sheet.ranking, game.sheet.dealt[0].dealer
    return sum(seat <= dealer for seat in staying) % len(staying)


def tonight(group_id: str) -> Evening | None:
    day = tonights_day(group_id)
    return evening_on(group_id, day) if day else None


def tonights_day(group_id: str) -> date | None:
    latest = tonights_latest(group_id)
    return history_of(group_id).evening_day(latest) if latest else None


def tonights_latest(group_id: str) -> Start | None:
    """The latest by its date of the last hours' games, whatever else was entered since."""
    today = date.today()
    asked = {"group_id": group_id, "since": now() - _OVER_AFTER}
    days = {"first_day": today - 2 * DAY, "last_day": today + DAY}
    rows = db.session.connection().execute(_PLAYED_LATELY, asked | days).all()
    return next(filter(_was_started_on_its_date, map(Start._make, rows)), None)


def is_tonight(evening: Evening) -> bool:
    is_recent = evening.precision == "day" and date.today() - evening.day <= 3 * DAY
    return is_recent and evening.day == tonights_day(evening.group_id)


def changeover(evening: Evening) -> Changeover | None:
    """Who has played least comes in. Who has played most rests, or of equals the worst placed."""
    games = [game for game in evening.games if not game.given_up]
    if not (games and games[0].finished and is_tonight(evening)) or games[0].rematch_started:
        return None
    last, *earlier = games
    if last.cup_table:
        return None
    played = Counter(player for game in reversed(games) for player in game.players)
    seen, waiting = set(last.players), list[Player]()
    for game in earlier:
        # Not those who have gone home, nor those at another table that played at the same time.
        is_free = game.finished and game.played_at <= last.created_at
        here = present(game.state) if is_free else []
        waiting[:0] = (each for each in game.players if each not in seen and each.id in here)
        seen.update(game.players)
    seated = [last.players[seat] for seat in reversed(last.sheet.ranking)]
    coming_in = sorted(waiting, key=played.__getitem__)[: len(seated)]
    resting = sorted(seated, key=lambda each: -played[each])[: len(coming_in)]
    return Changeover(last, coming_in, resting) if coming_in else None


def _was_started_on_its_date(start: Start) -> bool:
    """With hours to spare: it may be past midnight, and the server may be in another zone."""
    is_near = timedelta(hours=-12) <= time_into_its_day(start) < timedelta(hours=36)
    return is_near and start.date_precision == "day"
