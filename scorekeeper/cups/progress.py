"""How a cup stands: its draws, its standings and its champion."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from scorekeeper.base.database import db
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.games.tables import Game, Seat
from scorekeeper.groups.people import among
from scorekeeper.groups.players import by_any_id, players_by_id
from scorekeeper.groups.tables import Player
from scorekeeper.stats import finished
from scorekeeper.stats.cup_points import Line, points_table


class Draw(NamedTuple):
    number: int
    """Among those that stand."""
    tables: list[CupTable]

    @property
    def key(self) -> int:
        return self.tables[0].draw

    @property
    def is_final(self) -> bool:
        return self.tables[0].is_final

    @property
    def games(self) -> list[Game]:
        return [table.game for table in self.tables]

    @property
    def is_begun(self) -> bool:
        return not all(game.empty for game in self.games)

    @property
    def is_over(self) -> bool:
        return all(game.is_over for game in self.games)


class Progress:
    """Reads each part when it is first asked for, and does not follow later changes."""

    def __init__(self, cup: Cup, players: dict[str, Player] | None = None) -> None:
        self.cup, self._players = cup, players or players_by_id(cup.group_id)
        self._query = (
            select(CupTable).filter_by(cup_id=cup.id).order_by(CupTable.draw, CupTable.number)
        )

    @cached_property
    def tables(self) -> Sequence[CupTable]:
        """Also those whose game is deleted."""
        return db.session.scalars(self._query).all()

    @property
    def game_ids(self) -> list[str]:
        return [table.game_id for table in self.tables]

    @cached_property
    def seatings(self) -> dict[tuple[int, str], list[str]]:
        """Who sat at each table, by draw and game, without the cost of loading the games."""
        query = self._query.join(Game).join(Seat).where(~Game.deleted)
        found = defaultdict(list)
        for draw, game_id, player_id in db.session.execute(
            query.with_only_columns(CupTable.draw, CupTable.game_id, Seat.player_id)
        ):
            found[draw, game_id].append(player_id)
        return found

    @cached_property
    def draws(self) -> list[Draw]:
        query = self._query.join(Game).where(~Game.deleted).options(contains_eager(CupTable.game))
        by_draw = groupby(db.session.scalars(query).all(), lambda table: table.draw)
        return [Draw(number, list(tables)) for number, (_, tables) in enumerate(by_draw, 1)]

    @property
    def next_key(self) -> int:
        return self.tables[-1].draw + 1 if self.tables else 1

    @cached_property
    def entrants(self) -> list[Player]:
        known = by_any_id(self._players.values())
        return list(dict.fromkeys(known[each] for each in self.cup.entrants if each in known))

    @cached_property
    def standings(self) -> list[Line]:
        games = Game.id.in_(select(CupTable.game_id).filter_by(cup_id=self.cup.id))
        outcomes = [outcome for *_, outcome in finished.outcomes(self.cup.group_id, games)]
        ids = [player.id for player in self.entrants]
        return points_table(outcomes, among(self._players.values()), ids)

    @property
    def champions(self) -> list[str]:
        if self.cup.stated_champion:
            return [self.cup.stated_champion]
        leaders = (line for line in self.standings if line.games and line.place == 1)
        return [line.person.name for line in leaders] if self.cup.closed else []

    @property
    def in_play(self) -> Draw | None:
        """The last draw that is begun, or once that is over the next. Some draw ahead."""
        begun = max((draw.number for draw in self.draws if draw.is_begun), default=1)
        ahead = (draw for draw in self.draws[begun - 1 :] if not draw.is_over)
        return next(ahead, self.draws[-1] if self.draws else None)


def cup_of(*game_ids: str) -> Progress | None:
    """The newest cup that any of those games is in."""
    query = select(Cup).join(CupTable).where(CupTable.game_id.in_(game_ids))
    cup = db.session.scalar(query.order_by(Cup.created_at.desc()).limit(1))
    return Progress(cup) if cup else None
