"""Entering and clearing a round by number, seat and revision, as programs and forms do."""

from collections.abc import Mapping, Sequence
from typing import cast

from flask_babel import gettext as _

from scorekeeper.base.database import writing
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.games.actions import get_game
from scorekeeper.games.changes import run_command, step_after, store
from scorekeeper.games.reasons import reason_in_words, refusal_of_counts, round_was_changed
from scorekeeper.games.tables import Game
from scorekeeper.language.reasons import explain
from scorekeeper.rules import check, errors
from scorekeeper.rules.commands import Enter
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.sheet import SheetRow
from scorekeeper.rules.state import Counted, RoundEntry, circle, deal_of, in_turn

CountsBySeat = Mapping[str, Sequence[int | None]]
"""A seat that is None in every counter is absent. Other passes that are None are worked out."""


def record_round(
    game_id: str,
    number: int,
    counts: CountsBySeat,
    *,
    starter: int | None = None,
    unchecked: bool = False,
    uncounted: bool = False,
    replaces: int = 0,
    resumes: bool = False,
) -> Game:
    """With `resumes`, a new round takes up a game that was ended early, rather than be refused."""
    with writing():
        game = get_game(game_id)
        row = row_of(game, number)
        if resumes and game.state["ended"] and not row.entry:
            run_command(game, {"kind": "resume"})
        try:
            entry = _by_person(game, row, counts, starter, unchecked, uncounted)
            command = Enter(kind="enter", round=row.id, entry=entry, replaces=row.entry)
            step = step_after(game.group_id, game.id, game.state, command)
        except Refusal:
            # Counts meant for other seats or rules fail in ways that would only confuse.
            _require_revision(game, row, replaces)
            raise
        if not _says_the_same(step.state["rounds"][row.id]["entry"], row.entry):
            _require_revision(game, row, replaces)
            store(game, step.state)
    return game


def clear_round(game_id: str, number: int, *, replaces: int = 0) -> Game:
    with writing():
        game = get_game(game_id)
        row = row_of(game, number)
        if row.entry:
            _require_revision(game, row, replaces)
            run_command(game, {"kind": "clear", "round": row.id, "replaces": row.entry})
    return game


def row_of(game: Game, number: int) -> SheetRow:
    if not 1 <= number <= len(game.revisions):
        raise Missing(_("The game has no such round"))
    return game.sheet.rows[number - 1]


def _by_person(
    game: Game,
    row: SheetRow,
    counts: CountsBySeat,
    starter: int | None,
    unchecked: bool,
    uncounted: bool,
) -> Counted:
    seats = game.player_ids
    try:
        playing = _playing(row, counts, starter, len(seats))
    except errors.RulesError as error:
        raise Refusal(explain(error), field=error.field) from error
    for seat in sorted(set(playing).difference(row.playing)):
        if seats[seat] in game.state["left"] or (seat == row.dealer and game.rules.dealer_sits_out):
            detail = _(
                "%(name)s is not in this round, so the count must be null", name=game.names[seat]
            )
            raise Refusal(detail, field="counts")
    if set(playing) == set(row.playing):
        # The round may have been played before the seats were changed.
        players = [seats[seat] for seat in row.playing]
    else:
        players = in_turn(circle(game.state), seats[row.dealer], [seats[seat] for seat in playing])
    given = {key: [each[seats.index(player)] for player in players] for key, each in counts.items()}
    entry: Counted = {
        "players": players,
        "counts": cast(dict[str, list[int]], given),
        "starter": None if starter is None else seats[starter],
        "unchecked": unchecked,
    }
    if uncounted:
        entry["uncounted"] = True
    return _with_all_passes(game, row, entry) if None in given.get("passes", ()) else entry


def _with_all_passes(game: Game, row: SheetRow, entry: Counted) -> Counted:
    players, starter = entry["players"], entry["starter"]
    if len(players) not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        # The command refuses that, and says why.
        return entry
    dealer, usual_starter = game.player_ids[row.dealer], None
    if game.rules.fantan_starter == "left_of_dealer":
        usual_starter = dealer if game.rules.dealer_leads and dealer in players else players[0]
    starter = starter or usual_starter
    deal = deal_of(game.rules, row.number, players)
    first = None if starter is None else players.index(starter)
    try:
        # Whether they fit is for the command to check.
        whole = check(deal, entry["counts"], first, unchecked=True, uncounted="uncounted" in entry)
    except errors.RulesError as error:
        names = [game.names[game.player_ids.index(each)] for each in players]
        raise refusal_of_counts(error, deal, names) from error
    given = entry["counts"]["passes"]
    return entry | {
        "counts": {key: [*each] for key, each in whole.counts.items()},
        "starter": starter,
        "worked_out": {
            "players": [each for at, each in enumerate(players) if given[at] is None],
            "dealer": dealer,
            "starter_chosen": starter != usual_starter,
        },
    }


def _says_the_same(one: RoundEntry | None, other: RoundEntry | None) -> bool:
    """The answer has everyone's passes, so sending it back must not count as a change."""
    return {**(one or {}), "worked_out": None} == {**(other or {}), "worked_out": None}


def _playing(row: SheetRow, counts: CountsBySeat, starter: int | None, seats: int) -> list[int]:
    keys = tuple(counter.key for counter in row.round.counters)
    for key in counts:
        errors.require_one_of(f"counts.{key}", key, keys)
    for key in keys:
        if len(counts.get(key, ())) != seats:
            raise errors.NotOnePerSeat(key, seats)
    playing = [seat for seat in range(seats) if any(counts[key][seat] is not None for key in keys)]
    for key in keys:
        if key != "passes" and any(counts[key][seat] is None for seat in playing):
            raise errors.NotOnePerSeat(key, seats)
    if starter is not None and not row.round.is_fantan:
        raise errors.NeedlessStarter
    if (
        starter is not None
        and errors.require_in_range("starter", starter, 0, seats - 1) not in playing
    ):
        raise errors.Malformed("starter")
    return playing


def _require_revision(game: Game, row: SheetRow, replaces: int) -> None:
    if replaces < game.layout:
        raise Conflict(reason_in_words("table_changed"), game.id)
    if replaces != game.revisions[row.id]:
        raise Conflict(round_was_changed(row.round), game.id)
