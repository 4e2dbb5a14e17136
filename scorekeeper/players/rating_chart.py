"""A player's rating over time, as one line. templates/players/rating.html draws it."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.stats.careers import Appearance
from scorekeeper.stats.ratings import START

MOST_POINTS = 60
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 334, 10, 140


class RatingChart(NamedTuple):
    games: list[Appearance]
    """Those that the line goes through."""
    points: list[tuple[int, int]]
    levels: dict[int, int]
    """The y of the lowest and the highest rating."""


def rating_chart(games: Sequence[Appearance]) -> RatingChart:
    shown = _evenly_spread(games)
    ratings = [START, *(game.rating for game in shown)]
    lowest, highest = min(ratings), max(ratings)

    def y_of(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - lowest) / max(highest - lowest, 1))

    step = (_RIGHT - _LEFT) / len(shown)
    points = [(round(_LEFT + step * at), y_of(rating)) for at, rating in enumerate(ratings)]
    return RatingChart(shown, points, {rating: y_of(rating) for rating in (lowest, highest)})


def _evenly_spread(games: Sequence[Appearance]) -> list[Appearance]:
    """Always with the first and the last."""
    if len(games) <= MOST_POINTS:
        return list(games)
    step = (len(games) - 1) / (MOST_POINTS - 1)
    return [games[round(step * at)] for at in range(MOST_POINTS)]
