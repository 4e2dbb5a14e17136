"""Changing a draw by hand: moving people between its tables, and seating latecomers."""

from collections.abc import Sequence
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.base.database import new_id, writing
from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.cups.actions import enter, get_cup, require_open
from scorekeeper.cups.draws import When, find_draw, open_table, rules_at_table
from scorekeeper.cups.progress import Draw, Progress
from scorekeeper.cups.seating import dealer_first
from scorekeeper.cups.turns import EarlierTable, first_dealer
from scorekeeper.games.changes import run_command
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.groups.players import Named
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.state import present


class Destination(NamedTuple):
    table: int | None
    """Its number, or None to sit out."""
    is_new: bool = False


def seated_at(draw: Draw) -> set[str]:
    return {player for table in _not_given_up(draw) for player in present(table.game.state)}


def next_table_number(progress: Progress, draw: Draw) -> int:
    """An emptied table keeps its number, since its game can be restored."""
    return max(table.number for table in progress.tables if table.draw == draw.key) + 1


def move(cup_id: str, key: int, players: Sequence[Named], to: Destination, when: When) -> None:
    if not players:
        raise Refusal(_("First tick who is to move, or type a name"))
    with writing():
        cup = get_cup(cup_id)
        require_open(cup)
        progress = Progress(cup)
        draw = find_draw(progress, key)
        movers, earlier = enter(cup, players), progress.earlier_tables(but_for_draw=key)
        opens_table = to.is_new and to.table == next_table_number(progress, draw)
        if not (to.table is None or opens_table or _is_the_table_meant(draw, to, movers)):
            raise Conflict(_("The tables were changed on another phone"))

        for table in _not_given_up(draw):
            seated = present(table.game.state)
            if table.number == to.table:
                seats = seated + [player for player in movers if player not in seated]
            else:
                seats = [player for player in seated if player not in movers]
            if seats != seated:
                _change_table(cup, table, seats, earlier)
        if to.table is not None and opens_table:
            _require_size(to.table, movers)
            table = CupTable(game_id=new_id(), draw=key, number=to.table, is_final=draw.is_final)
            open_table(cup, table, dealer_first(movers, earlier), when)


def _not_given_up(draw: Draw) -> list[CupTable]:
    """Those whose game was given up are free to sit elsewhere."""
    return [table for table in draw.tables if not table.game.given_up]


def _is_the_table_meant(draw: Draw, to: Destination, movers: Sequence[str]) -> bool:
    """A new table that is there already must have been made by this same move, tapped twice."""
    for table in _not_given_up(draw):
        if table.number == to.table:
            return not to.is_new or set(present(table.game.state)) == set(movers)
    return False


def _change_table(
    cup: Cup, table: CupTable, seats: list[str], earlier: Sequence[EarlierTable]
) -> None:
    game = table.game
    seated = present(game.state)
    if game.is_over or (not game.empty and len(seats) < len(seated)):
        raise Conflict(_("Table %(table)s has begun to play", table=table.number), game.id)
    if not seats:
        run_command(game, {"kind": "delete"})
        return
    _require_size(table.number, seats)
    if not game.empty:
        for latecomer in seats[len(seated) :]:
            run_command(game, {"kind": "join", "player": latecomer})
        return
    # The cup's rules depend on the table's size. Rules that a table chose itself stay.
    has_cup_rules = game.rules == rules_at_table(cup, len(seated))
    rules = rules_at_table(cup, len(seats)) if has_cup_rules else game.rules
    run_command(
        game,
        {
            "kind": "rearrange",
            "seats": seats,
            "first_dealer": first_dealer(seats, earlier),
            "rules": definition_of(rules),
        },
    )


def _require_size(number: int, seats: Sequence[str]) -> None:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        table = _("Table %(table)s", table=number)
        size = _("A game has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_PLAYERS)
        raise Refusal(f"{table}: {size}")
