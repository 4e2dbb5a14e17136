"""Changing a player, and making one of two."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from flask_babel import gettext as _
from sqlalchemy import Text, cast, delete, func, select, update

from scorekeeper.base.database import commit_so_far, db, writing
from scorekeeper.base.names import MAX_NAME_LENGTH, clean_name, name_key
from scorekeeper.base.refusals import Conflict, Refusal
from scorekeeper.games import listing
from scorekeeper.games.answers import player_json
from scorekeeper.games.changes import history_changed, notify_watchers
from scorekeeper.games.tables import Change, Game, Seat
from scorekeeper.groups.players import get_player, players_by_id
from scorekeeper.groups.tables import Player

# Of a merge. Other groups save in between.
GAMES_AT_A_TIME = 100


def change_player(
    group_id: str,
    player_id: str,
    name: str,
    *,
    short_name: str | None = None,
    colour: int | None = None,
    retired: bool | None = None,
) -> Player:
    """What is None stays as it is."""
    name = clean_name(name)
    if short_name is not None:
        short_name = short_name.strip() and clean_name(short_name, "short_name")
    with writing():
        player = get_player(group_id, player_id)
        before, was_retired = player_json(player), player.retired
        for other in players_by_id(group_id).values():
            if other is not player and other.name_key == name_key(name):
                _take_name_from(other, player)
        player.name, player.name_key = name, name_key(name)
        for field, value in {
            "short_name": short_name,
            "colour": colour,
            "retired": retired,
        }.items():
            if value is not None:
                setattr(player, field, value)
        if player_json(player) != before or player.retired != was_retired:
            _update_open_pages(player)
    return player


def merge_players(group_id: str, player_id: str, into_id: str) -> Player:
    """The first player's games become the second's, and the first is gone."""
    with writing():
        player, kept = get_player(group_id, player_id), get_player(group_id, into_id)
        if player is kept and player_id != into_id:
            # A second tap.
            return kept
        require_mergeable(player, kept)
        kept.seated_at = max(kept.seated_at, player.seated_at)
        kept.retired = kept.retired and player.retired
        _absorb(player, kept)
        _update_open_pages(kept)
    return kept


def require_mergeable(player: Player, other: Player) -> None:
    """Also a deleted game stands in the way, as it can be restored."""
    if player.id == other.id:
        raise Refusal(_("Choose another player"), field="into")
    both = listing.with_player(player.id), listing.with_player(other.id)
    query = select(Game).where(Game.group_id == player.group_id, *both)
    game = db.session.scalar(query.order_by(Game.deleted, Game.played_on.desc()).limit(1))
    if game:
        detail = _(
            "%(one)s and %(other)s sat in the same game, so they cannot be one person",
            one=player.name,
            other=other.name,
        )
        raise Conflict(detail, game.id)


def _take_name_from(other: Player, player: Player) -> None:
    """A name that sits in no game, or only in deleted ones, is free."""
    games = select(Game.deleted).join(Seat).where(Seat.player_id == other.id)
    deleted = set(db.session.scalars(games.distinct()))
    if False in deleted:
        detail = _(
            "There is already a player called %(name)s. If they are one person, merge them",
            name=other.name,
        )
        raise Refusal(detail, field="name")
    if deleted:
        # Those games can be restored, so the two must stay apart.
        taken = {each.name_key for each in players_by_id(other.group_id).values()}
        numbered = (f"{other.name[: MAX_NAME_LENGTH - 7].strip()} ({n})" for n in count(2))
        other.name = next(name for name in numbered if name_key(name) not in taken)
        other.name_key = name_key(other.name)
        db.session.flush()
        return
    # They swap names, in steps, as two players cannot have the same one even for a moment.
    old, player.name_key = (player.name, player.name_key), player.id
    db.session.flush()
    other.name, other.name_key = old
    db.session.flush()
    if not _share_a_log_line(other, player):
        _absorb(other, player)


def _share_a_log_line(one: Player, other: Player) -> bool:
    """If so, undoing that line would seat one person twice, were the two made one."""
    query = select(Change.before).join(Game).where(Game.group_id == one.group_id)
    patches = db.session.scalars(query.where(cast(Change.before, Text).contains(one.id)))
    return any({one.id, other.id} <= set(patch.get("seats", ())) for patch in patches)


def _absorb(player: Player, kept: Player) -> None:
    """Logs, and whatever waits on phones, keep the old id, which now means the kept player."""
    own_games = select(Game.id).join(Seat).where(Seat.player_id == player.id)
    game_ids = db.session.scalars(own_games.order_by(Game.played_at)).all()
    for start in range(0, len(game_ids), GAMES_AT_A_TIME):
        if start:
            # If the server dies here, each game is whole, and merging again moves the rest.
            history_changed(player.group_id)
            commit_so_far()
        _move_games(game_ids[start : start + GAMES_AT_A_TIME], player, kept)
    kept.former_ids = [*kept.former_ids, player.id, *player.former_ids]
    removal = delete(Player).where(Player.id == player.id)
    db.session.execute(removal.execution_options(synchronize_session=False))


def _move_games(game_ids: Sequence[str], player: Player, kept: Player) -> None:
    """In SQL, which is many times quicker than loading them."""

    def exchanged(column: Any) -> Any:
        return func.replace(cast(column, Text), player.id, kept.id)

    games = update(Game).where(Game.id.in_(game_ids))
    seats = update(Seat).where(Seat.game_id.in_(game_ids), Seat.player_id == player.id)
    for statement in (
        games.values(
            outcome=exchanged(Game.outcome),
            state_but_rules=exchanged(Game.state_but_rules),
            version=Game.version + 1,
        ),
        seats.values(player_id=kept.id),
    ):
        db.session.execute(statement.execution_options(synchronize_session=False))


def _update_open_pages(player: Player) -> None:
    """Open pages show the games in play, and the result of the one that just ended."""
    in_view = (~Game.finished & ~Game.given_up) | (
        Game.id == listing.current_game_id(player.group_id)
    )
    query = select(Game).where(
        Game.group_id == player.group_id, ~Game.deleted, in_view, listing.with_player(player.id)
    )
    for game in db.session.scalars(query.execution_options(populate_existing=True)):
        notify_watchers(game)
    history_changed(player.group_id)
