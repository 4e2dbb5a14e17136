"""Changing a draw by hand: moving people between its tables, and seating latecomers."""

from collections.abc import Sequence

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


def next_table_number(progress: Progress, draw: Draw) -> int:
    """An emptied table keeps its number, since its game can be restored."""
    return max(table.number for table in progress.tables if table.draw == draw.key) + 1


def move(cup_id: str, key: int, players: Sequence[Named], to: int | None, when: When) -> None:
    """`to` is a table's number, the next free number for a new table, or None to sit out."""
    if not players:
        raise Refusal(_("First tick who is to move, or type a name"))
    with writing():
        cup = get_cup(cup_id)
        require_open(cup)
        progress = Progress(cup)
        draw = find_draw(progress, key)
        is_new_table = to == next_table_number(progress, draw)
        if not (to is None or is_new_table or any(each.number == to for each in draw.tables)):
            raise Conflict(_("The tables were changed on another phone"))
        movers, earlier = enter(cup, players), progress.earlier_tables(but_for_draw=key)

        for table in draw.tables:
            seated = present(table.game.state)
            if table.number == to:
                seats = seated + [player for player in movers if player not in seated]
            else:
                seats = [player for player in seated if player not in movers]
            if seats != seated:
                _change_table(cup, table, seats, earlier)
        if to is not None and is_new_table:
            _require_size(to, movers)
            table = CupTable(game_id=new_id(), draw=key, number=to, is_final=draw.is_final)
            open_table(cup, table, dealer_first(movers, earlier), when)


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
