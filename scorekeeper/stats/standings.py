"""Each player's figures beyond the table: rating, win rate and totals."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from itertools import chain
from statistics import fmean

from scorekeeper.base.fairness import give_way
from scorekeeper.groups.people import Person
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.periods import ALL_TIME, Period, results_in
from scorekeeper.stats.ratings import PROVISIONAL_GAMES
from scorekeeper.stats.results import Result

_Columns = tuple[list[int], list[int], list[int], list[int]]
"""A player's places, table sizes, totals, and those of the totals that can set a record."""


@dataclass(frozen=True)
class Standing:
    person: Person
    games: int
    wins: int
    chance: float
    """The win rate that luck alone would give at the tables where they sat."""
    average_place: float
    average_total: float | None
    best_total: int | None
    """The two totals are None over games that differ in scoring or size."""
    rating: int
    provisional: bool

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


ORDERS: dict[str, Callable[[Standing], tuple[float, ...]]] = {
    # One lucky game must not head the list, so the provisional come last.
    "rating": lambda each: (each.provisional, -each.rating),
    "rate": lambda each: (each.provisional, -each.win_rate),
    "place": lambda each: (each.provisional, each.average_place),
}


@dataclass(frozen=True)
class Standings:
    games: int
    players: list[Standing]
    """By rating."""

    def ranked(self, order: str) -> list[tuple[int, Standing]]:
        """With their places, which equals share."""
        key = ORDERS[order]
        ranked = sorted(self.players, key=key)
        keys = list(map(key, ranked))
        return [(bisect_left(keys, key(each)) + 1, each) for each in ranked]

    def of(self, player_id: str) -> Standing | None:
        return next((each for each in self.players if each.person.id == player_id), None)


@cached
def standings(
    history: History,
    period: Period = ALL_TIME,
    *,
    preset: str | None = None,
    players: int | None = None,
    rated_until: date = date.max,
) -> Standings:
    """A rating is over every game up to `rated_until`, whatever else is left out."""
    chosen = [
        result
        for result in results_in(history, period)
        if (preset is None or (result.rules.preset == preset and not result.rules.name))
        and (players is None or result.scoring.players == players)
    ]
    regular = [result for result in chosen if result.is_regular]
    comparable = len({result.scoring for result in regular}) == 1
    ratings, rated_games = _ratings(history, rated_until)
    table = []
    for player_id, (places, sizes, totals, checked) in _columns(chosen).items():
        table.append(
            Standing(
                history.people[player_id],
                games=len(places),
                wins=places.count(1),
                chance=sum(sizes.count(size) / size for size in set(sizes)) / len(sizes),
                average_place=fmean(places),
                average_total=fmean(totals) if comparable and totals else None,
                best_total=min(checked, key=regular[0].rules.cost)
                if comparable and checked
                else None,
                rating=ratings[player_id],
                provisional=rated_games[player_id] <= PROVISIONAL_GAMES,
            )
        )
    table.sort(key=lambda each: (ORDERS["rating"](each), each.person.name))
    return Standings(len(chosen), table)


def _columns(results: Iterable[Result]) -> dict[str, _Columns]:
    columns: dict[str, _Columns] = defaultdict(lambda: ([], [], [], []))
    for result in results:
        give_way()
        is_regular, is_checked = result.is_regular, result.is_checked
        for seat, player_id in enumerate(result.players):
            places, sizes, totals, checked = columns[player_id]
            places.append(result.places[seat])
            sizes.append(result.scoring.players)
            if is_regular:
                totals.append(result.totals[seat])
            if is_checked:
                checked.append(result.totals[seat])
    return columns


@cached
def _ratings(history: History, last_day: date) -> tuple[dict[str, int], Counter[str]]:
    """Each player's rating after that evening, and how many games it rests on."""
    results = history.results
    until = bisect_right(results, last_day, key=lambda result: result.evening)
    players = list(chain.from_iterable(result.players for result in results[:until]))
    ratings = chain.from_iterable(history.ratings.after)
    return dict(zip(players, ratings, strict=False)), Counter(players)
