"""Ratings, by openskill's Bradley-Terry model over the places in every game."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from scorekeeper.base.fairness import give_way
from scorekeeper.stats.results import Result

START = 1000
PROVISIONAL_GAMES = 10

# The cards decide most of any one game, so luck (beta) is set far above openskill's default,
# and both how much newcomers may differ (sigma) and how fast people change (tau) below it.
_MODEL = BradleyTerryFull(beta=25, sigma=2, tau=0.05)


@dataclass(frozen=True)
class Ratings:
    after: Sequence[Sequence[int]] = ()
    """For each game, each seat's rating when it was over."""
    latest: Mapping[str, BradleyTerryFullRating] = field(default_factory=dict)


class Rater:
    """Remembers the ratings that it last gave, so that a new game only extends them."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._results: Sequence[Result] = ()
        self._ratings = Ratings()

    def ratings_after(self, results: Sequence[Result]) -> Ratings:
        with self._lock:
            if results is not self._results:
                self._ratings = rate(results, self._results, self._ratings)
                self._results = results
            return self._ratings


def rate(results: Sequence[Result], earlier: Sequence[Result], so_far: Ratings) -> Ratings:
    """Goes on from the ratings of the `earlier` results, if those still open the history."""
    if len(earlier) > len(results) or not all(map(_ended_alike, earlier, results)):
        so_far = Ratings()
    after, latest = list(so_far.after), dict(so_far.latest)
    for result in results[len(after) :]:
        give_way()
        teams = [[latest.get(player) or _MODEL.rating()] for player in result.players]
        rated = [team[0] for team in _MODEL.rate(teams, ranks=list(result.places))]
        latest.update(zip(result.players, rated, strict=True))
        # The best guess. openskill's cautious `ordinal` would reward merely playing often.
        after.append(array("i", [round(each.mu * START / _MODEL.mu) for each in rated]))
    return Ratings(after, latest)


def _ended_alike(one: Result, other: Result) -> bool:
    return one is other or (one.players, one.places) == (other.players, other.places)
