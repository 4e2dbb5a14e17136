"""Drawing a cup's tables, and taking a draw back. Each table is an ordinary game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from random import Random
from typing import NamedTuple
from uuid import UUID, uuid5

from flask_babel import gettext as _

from scorekeeper.base.database import db, writing
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.cups.actions import enter, get_cup, require_open, require_turnout, tell_watchers
from scorekeeper.cups.progress import Draw, Progress
from scorekeeper.cups.seating import dealer_first, draw_tables
from scorekeeper.games.actions import add_game, find_game, require_enough_players
from scorekeeper.games.changes import run_command
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.groups import guests
from scorekeeper.groups.players import Named
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.rules import Rules
from scorekeeper.rules.model import FEWEST_FOR_DEALER_TO_SIT_OUT, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.presets import table_options_of, with_table_options
from scorekeeper.rules.prices import missing_prices, without_added_prices
from scorekeeper.rules.state import new_game

MAX_DRAWS = 50
FINALISTS = 4


class When(NamedTuple):
    """When new games begin, as the caller has it. The server may be in another time zone."""

    day: date | None = None
    clock: datetime | None = None


def draw(
    cup: Cup, draw_id: str, players: Sequence[Named] | None, when: When, *, is_final: bool = False
) -> tuple[list[CupTable], bool]:
    """Returns the tables, and whether they are new: a second try with the same id finds them.

    With no `players`, all who are still in the cup are present. Call it while `writing`.
    """
    progress = Progress(cup)
    for first in progress.tables:
        if first.game_id == _game_id(cup, draw_id, 1):
            return [table for table in progress.tables if table.draw == first.draw], False
    require_open(cup)
    if len({each.draw_key for each in progress.seatings if not each.is_deleted}) >= MAX_DRAWS:
        raise Refusal(_("A cup has at most %(most)s draws", most=MAX_DRAWS))
    if players is None:
        players = [Named("", player_id) for player_id in progress.still_in]
    require_turnout(len(players))
    present, earlier = enter(cup, players), progress.earlier_tables()
    if is_final:
        seatings = [dealer_first(_finalists(progress, present), earlier)]
    else:
        seatings = draw_tables(present, earlier, Random())

    tables = []
    for number, seats in enumerate(seatings, 1):
        table = CupTable(
            game_id=_game_id(cup, draw_id, number),
            draw=progress.next_key,
            number=number,
            is_final=is_final,
        )
        open_table(cup, table, seats, when)
        tables.append(table)
    return tables, True


def open_table(cup: Cup, table: CupTable, seats: Sequence[str], when: When) -> None:
    """Stores the table, with its game and its key. The first seat deals."""
    if find_game(table.game_id):
        raise Conflict(_("Another game has been played under this id"))
    rules = rules_at_table(cup, len(seats))
    require_enough_players(rules, len(seats))
    state = new_game(rules, seats, seats[0], (when.day or date.today()).isoformat())
    table.game = add_game(cup.group_id, table.game_id, state)
    table.game.clock = when.clock
    table.cup = cup
    db.session.add(table)
    guests.issue(cup.group_id, "table", [table.game_id])


def rules_at_table(cup: Cup, players: int) -> Rules:
    assert cup.ruleset, "only a closed cup can be without rules"
    rules = cup.ruleset.rules
    if players < FEWEST_FOR_DEALER_TO_SIT_OUT:
        rules = replace(rules, dealer_sits_out=False)
    if missing_prices(rules, players):
        # The cup keeps its own copy, but takes the prices that its house rules have gained since.
        for saved in house_rules_of(cup.group_id):
            newer = with_table_options(saved.rules, table_options_of(rules))
            if without_added_prices(newer, rules) == rules:
                return newer
    return rules


def find_draw(progress: Progress, key: int) -> Draw:
    for each in progress.draws:
        if each.key == key:
            return each
    raise Missing(_("There is no such draw. It may have been taken back"))


def take_back(cup_id: str, key: int) -> None:
    """Its games are deleted, and can be restored like any other."""
    with writing():
        cup = get_cup(cup_id)
        draws = Progress(cup).draws
        found = next((each for each in draws if each.key == key), None)
        if found is None:
            return
        if found.is_begun:
            raise Conflict(_("A table has begun to play, so the draw cannot be taken back"))
        for game in found.games:
            run_command(game, {"kind": "delete"})
        if found is not draws[-1]:
            tell_watchers(cup)  # The later draws get other numbers.


def _finalists(progress: Progress, present: Sequence[str]) -> list[str]:
    """The best four of those present, and whoever shares the last of those places."""
    lines = [line for line in progress.standings if line.games and line.person.id in present]
    if len(lines) < MIN_PLAYERS or not all(each.is_over for each in progress.draws):
        raise Conflict(_("Finish the games that are drawn before the final table"))
    last_place = lines[:FINALISTS][-1].place
    finalists = [line.person.id for line in lines if line.place <= last_place]
    if len(finalists) > MAX_PLAYERS:
        raise Conflict(_("Too many are level for one final table. Play another draw first"))
    return finalists


def _game_id(cup: Cup, draw_id: str, table: int) -> str:
    return str(uuid5(UUID(cup.id), f"{draw_id} {table}"))
