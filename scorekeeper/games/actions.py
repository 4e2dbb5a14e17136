"""Finding games, starting them, and giving them commands."""

from collections.abc import Sequence
from datetime import date

from flask_babel import format_decimal
from flask_babel import gettext as _
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import joinedload

from scorekeeper.base import signals
from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.refusals import Conflict, Deleted, Missing, Refusal
from scorekeeper.games.changes import (
    history_changed,
    notify_watchers,
    parent_of,
    players_of,
    run_command,
)
from scorekeeper.games.reasons import reason_in_words
from scorekeeper.games.tables import Game, Seat
from scorekeeper.games.texts import tidied
from scorekeeper.groups.players import Named, find_or_add, seat_players
from scorekeeper.groups.tables import Group, Player
from scorekeeper.house_rules.rulesets import use_rules
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.language.reasons import explain, too_few_prices, too_many_deals
from scorekeeper.rules import Rules
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.commands import Command, Rearrange
from scorekeeper.rules.errors import NotInRange
from scorekeeper.rules.model import FEWEST_FOR_DEALER_TO_SIT_OUT, MAX_DEALS
from scorekeeper.rules.prices import missing_prices
from scorekeeper.rules.state import GameState, new_game, rules_of

MAX_GAMES = 20_000

# The phone takes the same step, to name a rematch with no server in reach.
_REMATCH_STEP = 0x9E3779B97F4B

_ONE_GAME = (
    select(Game)
    .where(Game.id == bindparam("id"))
    .options(joinedload(Game.seats))
    .execution_options(populate_existing=True)
)
_OWNER = select(Group).join(Game).where(Game.id == bindparam("id"))
# Answered from an index alone.
_GAME_COUNT = select(func.count()).where(Game.group_id == bindparam("group_id"))


def count_games(group_id: str) -> int:
    """Deleted games too: they can be restored, and are part of an export."""
    return int(db.session.execute(_GAME_COUNT, {"group_id": group_id}).scalar_one())


def require_room(games: int) -> None:
    """`games` is how many the group would hold."""
    if games > MAX_GAMES:
        detail = _(
            "A group holds at most %(most)s games, deleted ones included. Start a new group",
            most=format_decimal(MAX_GAMES),
        )
        raise Refusal(detail)


def group_of_game(game_id: str) -> Group | None:
    return db.session.scalar(_OWNER, {"id": game_id.lower()})


def find_game(game_id: str) -> Game | None:
    """Always as the database has it now, and in one query."""
    return db.session.scalars(_ONE_GAME, {"id": game_id.lower()}).unique().one_or_none()


def find_own_game(group_id: str, game_id: str) -> Game | None:
    """For an id that the group is about to use."""
    game = find_game(game_id)
    if game and game.group_id != group_id:
        raise _id_is_taken()
    return game


def get_game(game_id: str, *, even_deleted: bool = False) -> Game:
    game = find_game(game_id)
    if game is None:
        raise Missing(_("There is no such game"))
    if game.deleted and not even_deleted:
        raise Deleted(_("This game has been deleted"))
    return game


def give(game_id: str, command: Command) -> Game:
    with writing():
        game = get_game(game_id, even_deleted=True)
        run_command(game, command)
    return game


def join(game_id: str, newcomer: Named, seat: int | None = None) -> Game:
    with writing():
        game = get_game(game_id)
        seats = [*game.player_ids, None]
        [player] = find_or_add(game.group_id, [newcomer], field="name")
        before = None if seat is None else seats[_in_range("seat", seat, len(seats))]
        run_command(game, {"kind": "join", "player": player.id, "before": before})
    return game


def start_game(
    group_id: str,
    players: Sequence[str | Named],
    rules: Rules,
    *,
    first_dealer: int = 0,
    played_on: date | None = None,
    game_id: str | None = None,
) -> tuple[Game, bool]:
    """Returns the game, and whether it is new: a second try with the same id finds the first."""
    game_id = game_id or new_id()
    with writing():
        if existing := find_own_game(group_id, game_id):
            return existing, False
        seats = [player.id for player in seat_players(group_id, players)]
        require_enough_players(rules, len(seats))
        dealer = seats[_in_range("first_dealer", first_dealer, len(seats))]
        state = new_game(rules, seats, dealer, (played_on or date.today()).isoformat())
        return add_game(group_id, game_id, state), True


def start_over(game_id: str, names: Sequence[str], rules: Rules) -> None:
    """Gives a game with no round other players and rules. The first name deals."""
    with writing():
        game = get_game(game_id)
        if not game.empty:
            raise Conflict(reason_in_words("has_rounds"), game.id)
        seats = [player.id for player in seat_players(game.group_id, names)]
        require_enough_players(rules, len(seats))
        table: Rearrange = {"kind": "rearrange", "seats": seats, "first_dealer": seats[0]}
        run_command(game, table | {"rules": definition_of(rules)})


def add_game(group_id: str, game_id: str, state: GameState) -> Game:
    """The state must be sound. Call it while `writing`."""
    parent = parent_of(game_id)
    if parent and parent.group_id != group_id:
        raise _id_is_taken()
    require_room(count_games(group_id) + 1)
    ruleset = use_rules(group_id, rules_of(state))
    game = build_game(game_id, tidied(state), players_of(group_id, state), ruleset)
    db.session.add(game)
    # Before any line of its log, which the session does not know must come after it.
    db.session.flush()
    signals.send_on_commit(signals.game_changed, game, group_id, game_id)
    if parent:
        parent.rematch_started = True
        notify_watchers(parent)
    if game.finished:
        history_changed(group_id)
    return game


def build_game(game_id: str, state: GameState, players: Sequence[Player], ruleset: Ruleset) -> Game:
    """A game that is not yet stored. The players and the ruleset must be the state's."""
    game = Game(
        id=game_id,
        group_id=ruleset.group_id,
        ruleset=ruleset,
        seats=[Seat(position=position, player=player) for position, player in enumerate(players)],
        revisions={
            round_id: 1 if round_["entry"] else 0 for round_id, round_ in state["rounds"].items()
        },
        rematch_id=f"{game_id[:24]}{(int(game_id[24:], 16) + _REMATCH_STEP) % 16**12:012x}",
        delivered=[],
        version=1,
        layout=0,
    )
    game.set_state(state)
    return game


def require_enough_players(rules: Rules, players: int) -> None:
    if rules.dealer_sits_out and players < FEWEST_FOR_DEALER_TO_SIT_OUT:
        raise Refusal(
            _("The dealer can only sit out with four or more players"),
            field="rules.dealer_sits_out",
        )
    if len(rules.rounds) * rules.laps(players) > MAX_DEALS:
        raise Refusal(too_many_deals(), field="rules")
    for round_ in missing_prices(rules, players):
        raise Refusal(too_few_prices(round_, rules.playing(players)), field="rules")


def _in_range(field: str, seat: int, seats: int) -> int:
    if not 0 <= seat < seats:
        raise Refusal(explain(NotInRange(field, 0, seats - 1)), field=field)
    return seat


def _id_is_taken() -> Conflict:
    return Conflict(_("Another group has a game with this id"))
