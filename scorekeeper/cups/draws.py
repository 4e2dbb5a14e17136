"""Drawing a cup's tables, and changing them by hand. Each table is an ordinary game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from random import Random
from uuid import UUID, uuid5

from flask_babel import gettext as _

from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.cups.actions import enter, get_cup
from scorekeeper.cups.progress import Draw, Progress
from scorekeeper.cups.seating import draw_tables
from scorekeeper.games.actions import add_game, find_game, require_enough_players
from scorekeeper.games.changes import obey
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.groups import guests
from scorekeeper.groups.players import Named
from scorekeeper.rules.model import FEWEST_FOR_DEALER_TO_SIT_OUT, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.state import new_game

MAX_DRAWS = 50
FINALISTS = 4


def draw(
    cup_id: str,
    players: Sequence[Named] | None = None,
    *,
    is_final: bool = False,
    draw_id: str | None = None,
    played_on: date | None = None,
) -> tuple[list[CupTable], bool]:
    """Returns the tables, and whether they are new: a second try with the same id finds them.

    With no `players`, all the entrants are present.
    """
    draw_id = draw_id or new_id()
    with writing():
        progress = Progress(cup := get_cup(cup_id))
        for first in progress.tables:
            if first.game_id == _game_id(cup, draw_id, 1):
                return [table for table in progress.tables if table.draw == first.draw], False
        if cup.closed or cup.ruleset is None:
            raise Conflict(_("The cup is closed"))
        if len({number for number, _game in progress.seatings}) >= MAX_DRAWS:
            raise Refusal(_("A cup has at most %(most)s draws", most=MAX_DRAWS))
        everyone = [Named(player.name, player.id) for player in progress.entrants]
        present = [player.id for player in enter(cup, everyone if players is None else players)]
        earlier = progress.seatings.values()
        seatings = (
            [_finalists(progress, present)] if is_final else draw_tables(present, earlier, Random())
        )
        key, tables = progress.next_key, []
        for number, seats in enumerate(seatings, 1):
            game_id, rules = _game_id(cup, draw_id, number), cup.ruleset.rules
            if find_game(game_id):
                raise Conflict(_("Another game has been played under this id"))
            if len(seats) < FEWEST_FOR_DEALER_TO_SIT_OUT:
                rules = replace(rules, dealer_sits_out=False)
            require_enough_players(rules, len(seats))
            state = new_game(rules, seats, seats[0], (played_on or date.today()).isoformat())
            game = add_game(cup.group_id, game_id, state)
            tables.append(
                CupTable(game=game, cup_id=cup.id, draw=key, number=number, is_final=is_final)
            )
        db.session.add_all(tables)
        guests.issue(cup.group_id, "table", [table.game.id for table in tables])
        for table in tables:
            db.session.expire(table.game, ["cup_table"])
    return tables, True


def find_draw(progress: Progress, key: int) -> Draw:
    found = next((each for each in progress.draws if each.key == key), None)
    if found is None:
        raise Missing(_("There is no such draw. It may have been taken back"))
    return found


def take_back(cup_id: str, key: int) -> None:
    """Its games are deleted, and can be restored like any other."""
    with writing():
        for found in (each for each in Progress(get_cup(cup_id)).draws if each.key == key):
            if found.is_begun:
                raise Conflict(_("A table has begun to play, so the draw cannot be taken back"))
            for game in found.games:
                obey(game, {"kind": "delete"})


def reseat(cup_id: str, key: int, moves: Mapping[str, int | None]) -> None:
    """Moves entrants to the table with that number, or None. An emptied table is deleted."""
    with writing():
        progress = Progress(get_cup(cup_id))
        tables = find_draw(progress, key).tables
        seated = (each for table in tables for each in table.game.player_ids)
        known = {*seated, *(player.id for player in progress.entrants)}
        if moves.keys() - known or {*moves.values()} - {None, *(each.number for each in tables)}:
            raise Conflict(_("The tables were changed on another phone"))
        for table in tables:
            _reseat(table, moves)


def _reseat(table: CupTable, moves: Mapping[str, int | None]) -> None:
    game, number = table.game, table.number
    seats = [each for each in game.player_ids if moves.get(each, number) == number]
    seats += [each for each, to in moves.items() if to == number and each not in seats]
    if seats == game.player_ids:
        return
    if not game.empty:
        raise Conflict(_("Table %(table)s has begun to play", table=number), game.id)
    if not seats:
        obey(game, {"kind": "delete"})
    elif MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        obey(game, {"kind": "rearrange", "seats": seats, "first_dealer": seats[0]})
    else:
        size = _("A game has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_PLAYERS)
        raise Refusal(f"{_('Table %(table)s', table=number)}: {size}")


def _finalists(progress: Progress, present: Sequence[str]) -> list[str]:
    """The best four of those present, and whoever shares the last of those places."""
    lines = [line for line in progress.standings if line.games and line.person.id in present]
    if len(lines) < MIN_PLAYERS or not all(each.is_over for each in progress.draws):
        raise Conflict(_("Finish the games that are drawn before the final table"))
    last_place = lines[:FINALISTS][-1].place
    return [line.person.id for line in lines[:MAX_PLAYERS] if line.place <= last_place]


def _game_id(cup: Cup, draw_id: str, table: int) -> str:
    return str(uuid5(UUID(cup.id), f"{draw_id} {table}"))
