"""From the names and rules in a form to a `rearrange` command, and what that would lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from flask_babel import gettext as _

from scorekeeper.base.database import writing
from scorekeeper.base.names import name_key
from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.games.actions import get_game, require_enough_players
from scorekeeper.games.changes import obey, state_after
from scorekeeper.games.tables import Game
from scorekeeper.groups.players import clean_table, seat_players
from scorekeeper.language.reasons import explain_counts
from scorekeeper.rules import Rules, RulesError
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.commands import Rearrange
from scorekeeper.rules.errors import WouldClear, WrongTotal
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.rearranging import rearrange
from scorekeeper.rules.sheet import Sheet, SheetRow


@dataclass(frozen=True)
class Wish:
    names: Sequence[str]
    first_dealer: int
    rules: Rules
    keep_unchecked: bool = False


@dataclass(frozen=True)
class Cleared:
    row: SheetRow
    reason: str
    can_keep_unchecked: bool


@dataclass(frozen=True)
class Preview:
    names: list[str]
    command: Rearrange
    """A player who is not yet in the game goes by a stand-in id."""
    sheet: Sheet
    old_seats: list[int | None]
    """For each new seat, the old one whose counts it gets."""
    cleared: list[Cleared]
    seal: str
    """Differs if the game or the wish does."""


def preview(game: Game, wish: Wish) -> Preview:
    """Stores nothing."""
    names, old = clean_table(wish.names), game.sheet
    seated = {player.name_key: player.id for player in game.players}
    seats = [seated.get(name_key(name), f"new-{seat}") for seat, name in enumerate(names)]
    takeovers = _takeovers(game, seats)
    if wish.rules.dealer_sits_out != game.rules.dealer_sits_out:
        require_enough_players(wish.rules, len(seats))
    command: Rearrange = {
        "kind": "rearrange",
        "takeovers": takeovers,
        "seats": seats,
        "rules": definition_of(wish.rules),
        "unchecked": wish.keep_unchecked,
    }
    successors = with_ids(game.player_ids, takeovers)
    if seats[wish.first_dealer] != successors[old.dealt[0].dealer]:
        command["first_dealer"] = seats[wish.first_dealer]
    lost = _lost(game, command)
    command["clears"] = {row.id: row.entry for row in old.rows if row.id in lost and row.entry}
    return Preview(
        names,
        command,
        Sheet(state_after(game, command)),
        [successors.index(seat) if seat in successors else None for seat in seats],
        [_cleared(row, lost[row.id], game) for row in old.rows if row.id in lost],
        seal=sha256(ascii((game.state, wish)).encode()).hexdigest(),
    )


def carry_out(game_id: str, wish: Wish, seal: str | None) -> Game:
    """Only if the preview is still the one with that seal. A game with no round needs none."""
    with writing():
        game = get_game(game_id)
        seen = preview(game, wish)
        if seen.sheet.game != game.state:
            if seen.seal != seal and not game.empty:
                raise Conflict(_("The game was changed meanwhile. Look it over again"), game.id)
            ids = [player.id for player in seat_players(game.group_id, seen.names)]
            obey(game, with_ids(seen.command, dict(zip(seen.command["seats"], ids, strict=True))))
    return game


def _takeovers(game: Game, seats: list[str]) -> dict[str, str]:
    """Who replaces whom, where the form leaves no doubt: one name, or names changed in place."""
    was = game.player_ids
    gone, came = (
        [each for each in was if each not in seats],
        [each for each in seats if each not in was],
    )
    if len(gone) == len(came):
        takeovers = dict(zip(gone, came, strict=True))
        if len(gone) < 2 or with_ids(was, takeovers) == seats:
            return takeovers
        if not game.empty:
            raise Refusal(
                _("Change one name at a time, so that it is clear who takes over from whom"),
                field="players",
            )
    return {}


def _lost(game: Game, command: Rearrange) -> dict[str, RulesError | None]:
    try:
        rearrange(game.state, command)
    except RulesError as error:
        # Any other is met again, and put into words, when the command is applied.
        return error.lost if isinstance(error, WouldClear) else {}
    return {}


def _cleared(row: SheetRow, cause: RulesError | None, game: Game) -> Cleared:
    if cause is None:
        return Cleared(row, _("The new rules have no place for this round"), False)
    if isinstance(cause, WrongTotal):
        return Cleared(row, explain_counts(cause, row.deal, game.names), True)
    return Cleared(row, _("The counts do not fit the new rules"), cause.can_save_unchecked)
