"""How a cup stands: its draws, who is here, its standings and its champion."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import contains_eager

from scorekeeper.base.database import db
from scorekeeper.cups.standings import Line, Result, cup_table
from scorekeeper.cups.turns import EarlierTable
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.games.outcome import players_and_totals
from scorekeeper.games.tables import Game
from scorekeeper.groups.people import among
from scorekeeper.groups.players import by_any_id, players_by_id
from scorekeeper.groups.tables import Player
from scorekeeper.stats import finished


class Draw(NamedTuple):
    number: int
    """As people count them: a draw that was taken back is not counted."""
    tables: list[CupTable]

    @property
    def key(self) -> int:
        """What addresses call it. Unlike its number, this never comes to mean another draw."""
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


class Seating(NamedTuple):
    """Who sat at a table, read without the cost of loading its game."""

    draw_key: int
    is_final: bool
    is_deleted: bool
    seats: list[str]
    first_dealer: str | None
    gone: set[str]
    """Those who left the game, or whose seat another took over."""
    drawn_at: datetime
    played_at: datetime

    @property
    def staying(self) -> list[str]:
        return [player for player in self.seats if player not in self.gone]


class Progress:
    """Reads each part when it is first asked for, and does not follow later changes."""

    def __init__(self, cup: Cup, players: dict[str, Player] | None = None) -> None:
        self.cup = cup
        self._known_players = players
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

    @property
    def next_key(self) -> int:
        return self.tables[-1].draw + 1 if self.tables else 1

    @cached_property
    def draws(self) -> list[Draw]:
        query = self._query.join(Game).where(~Game.deleted).options(contains_eager(CupTable.game))
        by_draw = groupby(db.session.scalars(query).all(), lambda table: table.draw)
        return [Draw(number, list(tables)) for number, (_, tables) in enumerate(by_draw, 1)]

    @property
    def in_play(self) -> Draw | None:
        """The last draw that is begun, or once that is over the next. Some draw ahead."""
        begun = max((draw.number for draw in self.draws if draw.is_begun), default=1)
        ahead = (draw for draw in self.draws[begun - 1 :] if not draw.is_over)
        return next(ahead, self.draws[-1] if self.draws else None)

    @cached_property
    def seatings(self) -> list[Seating]:
        """The oldest first."""
        return list(self._read_seatings())

    def earlier_tables(self, but_for_draw: int | None = None) -> list[EarlierTable]:
        return [
            EarlierTable(each.seats, each.first_dealer, each.is_final)
            for each in self.seatings
            if not each.is_deleted and each.draw_key != but_for_draw
        ]

    @cached_property
    def entrants(self) -> list[Player]:
        """Those who were named for the cup or for a draw."""
        known = by_any_id(self._players())
        return list(dict.fromkeys(known[each] for each in self.cup.entrants if each in known))

    @property
    def still_in(self) -> list[str]:
        """All who were entered or have joined a table, but not one who left their last game."""
        stays = {player.id: True for player in self.entrants}
        standing = (each for each in self.seatings if not each.is_deleted)
        for _key, of_draw in groupby(standing, lambda each: each.draw_key):
            tables = list(of_draw)
            stays |= {player: False for table in tables for player in table.gone}
            stays |= {player: True for table in tables for player in table.staying}
        return [player for player in stays if stays[player]]

    @property
    def here(self) -> list[str]:
        """Those who sit at the last draw's tables now, or would if it had not been taken back."""
        drawn = [each for each in self.seatings if not each.is_final]
        if not drawn:
            return [player.id for player in self.entrants]
        last = _last_draw(drawn)
        if standing := [each for each in last if not each.is_deleted]:
            return _staying(standing)
        # If it was drawn ahead, people may have come and gone at the tables still in play.
        before = _last_draw([each for each in drawn if not each.is_deleted])
        played_since = [each for each in before if each.played_at > last[0].drawn_at]
        gone = {player for table in played_since for player in table.gone}
        return [player for player in _staying(last) if player not in gone] + _staying(played_since)

    @cached_property
    def standings(self) -> list[Line]:
        """A line for each who has a result or a game to finish, and before any draw for all."""
        results = list(self._results())
        in_play = self._read_seatings(~Game.finished, ~Game.given_up, ~Game.deleted)
        still_to_play = [player for table in in_play for player in table.staying]
        if not results and not self.tables:
            still_to_play = [player.id for player in self.entrants]
        return cup_table(results, among(self._players()), still_to_play)

    def missing_from(self, draw: Draw) -> list[str]:
        """The names of those in the standings who have no seat in that draw."""
        seated = {player_id for game in draw.games for player_id in game.player_ids}
        return sorted(line.person.name for line in self.standings if line.person.id not in seated)

    @property
    def has_results(self) -> bool:
        return any(line.games for line in self.standings)

    @property
    def leaders(self) -> list[str]:
        return [line.person.name for line in self.standings if line.games and line.place == 1]

    @property
    def champions(self) -> list[str]:
        if self.cup.stated_champion:
            return [self.cup.stated_champion]
        return self.leaders if self.cup.closed else []

    def _players(self) -> list[Player]:
        # Read after the games, so that they hold whoever has just joined one.
        return list((self._known_players or players_by_id(self.cup.group_id)).values())

    def _results(self) -> Iterator[Result]:
        in_cup = Game.id.in_(select(CupTable.game_id).filter_by(cup_id=self.cup.id))
        rules_of = cache(finished.rules_of)
        for _start, ruleset_id, outcome in finished.outcomes(self.cup.group_id, in_cup):
            lowest_wins = rules_of(ruleset_id).wins == "lowest"
            yield Result(*players_and_totals(outcome), lowest_wins)

    def _read_seatings(self, *where: ColumnElement[bool]) -> Iterator[Seating]:
        query = self._query.join(Game).where(*where)
        columns = query.with_only_columns(
            CupTable.draw, CupTable.is_final, Game.state_but_rules, Game.created_at, Game.played_at
        )
        for draw_key, is_final, state, drawn_at, played_at in db.session.execute(columns):
            replaced = state["successors"].keys() - state["seats"]
            yield Seating(
                draw_key,
                is_final,
                state["deleted"],
                state["seats"],
                first_dealer=state["rounds"][state["order"][0]]["dealer"],
                gone={*state["left"], *replaced},
                drawn_at=drawn_at,
                played_at=played_at,
            )


def _last_draw(seatings: Sequence[Seating]) -> list[Seating]:
    return [each for each in seatings if each.draw_key == seatings[-1].draw_key]


def _staying(seatings: Sequence[Seating]) -> list[str]:
    return [player for table in seatings for player in table.staying]


def cup_of(*game_ids: str) -> Progress | None:
    """The newest cup that any of those games is in."""
    query = select(Cup).join(CupTable).where(CupTable.game_id.in_(game_ids))
    cup = db.session.scalar(query.order_by(Cup.created_at.desc()).limit(1))
    return Progress(cup) if cup else None
