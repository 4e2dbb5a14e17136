"""Which games the board shows.

The game that the server last heard of is not always the one being played: a phone that has been
without signal sends its rounds late.
"""

from datetime import UTC, date, datetime, timedelta

from sqlalchemy import select

from scorekeeper.base.database import db
from scorekeeper.games import listing
from scorekeeper.games.tables import Game

_LEFT_LYING_AFTER = timedelta(hours=2)
_LONGEST_ROUND = timedelta(minutes=30)
# Rounds that reach the server this soon after their game were not played meanwhile.
_ONE_DELIVERY = timedelta(minutes=1)


def games_on_board(group_id: str) -> list[Game]:
    """Each table's latest game, in the order that they came, so that no save moves them."""
    recent = [*listing.unfinished_games(group_id), *_latest_results(group_id)]
    recent.sort(key=lambda game: game.played_at, reverse=True)
    shown: list[Game] = []
    seated: set[str] = set()
    for at, game in enumerate(recent):
        if shown and not _is_played_beside(game, shown):
            continue
        heard_of_before = recent[at + 1 :]
        if seated.isdisjoint(game.player_ids) and not any(
            _gives_way(game, other) for other in heard_of_before
        ):
            shown.append(game)
            seated.update(game.player_ids)
    return sorted(shown, key=lambda game: game.created_at)


def _latest_results(group_id: str) -> list[Game]:
    query = select(Game).filter_by(group_id=group_id, finished=True, given_up=False, deleted=False)
    latest = query.order_by(Game.played_at.desc()).limit(listing.MAX_ON_TABLE)
    return list(db.session.scalars(latest))


def _is_played_beside(game: Game, shown: list[Game]) -> bool:
    """A result stays up for as long as a game that was played beside it does."""
    if game.finished:
        is_of_these_days = any(_days_apart(game, each) <= 1 for each in shown)
        return is_of_these_days and game.played_at >= min(each.created_at for each in shown)
    return shown[0].played_at - game.played_at <= _LEFT_LYING_AFTER


def _gives_way(game: Game, other: Game) -> bool:
    """Whether `other` is the more current, although the server has heard of `game` since."""
    silence = game.played_at - other.played_at
    if silence > _LEFT_LYING_AFTER:
        return False
    is_older = _began(game) < _began(other)
    same_people = not set(game.player_ids).isdisjoint(other.player_ids)
    came_in_one_go = game.played_at - game.created_at < _ONE_DELIVERY
    if is_older and came_in_one_go and game.created_at > other.created_at:
        # It began first and arrived last. Another table's first round may still be on its way.
        return same_people or game.finished or _days_apart(game, other) > 0
    if other.finished or not same_people:
        return False
    if game.finished:
        return is_older or came_in_one_go
    # Both are in play. People do go back to an older game, and then the newer one lies still.
    return is_older and not other.empty and silence < _LONGEST_ROUND


def _began(game: Game) -> tuple[date, datetime]:
    """By the clock of the phone that started it, where that is known."""
    by_server = game.created_at.replace(tzinfo=UTC).astimezone().replace(tzinfo=None)
    return game.played_on, game.clock or by_server


def _days_apart(game: Game, other: Game) -> int:
    return abs((game.played_on - other.played_on).days)
