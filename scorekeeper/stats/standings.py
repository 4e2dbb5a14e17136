"""Who wins, over all games or some of them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

from scorekeeper.stats.history import History, kept
from scorekeeper.stats.ratings import PROVISIONAL_GAMES, Skill, rating_of
from scorekeeper.stats.results import Person, Result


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
    # One lucky game must not head the table, so the provisional come last where rates decide.
    "rating": lambda each: (each.provisional, -each.rating),
    "wins": lambda each: (-each.wins, each.games),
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


@kept
def years(history: History) -> list[int]:
    return sorted({result.played_on.year for result in history.results}, reverse=True)


@kept
def standings(
    history: History,
    *,
    year: int | None = None,
    preset: str | None = None,
    players: int | None = None,
) -> Standings:
    """A rating is over every game up to the end of the year, whatever else is left out."""
    chosen = [
        result
        for result in history.results
        if (year is None or result.played_on.year == year)
        and (preset is None or (result.rules.preset == preset and not result.rules.name))
        and (players is None or result.scoring.players == players)
    ]
    comparable = len({result.scoring for result in chosen}) == 1
    skills = _skills(history, year)
    table = []
    for player_id, seats in _seats(chosen).items():
        places, totals, sizes = zip(*seats, strict=True)
        table.append(
            Standing(
                history.people[player_id],
                games=len(seats),
                wins=places.count(1),
                chance=sum(sizes.count(size) / size for size in set(sizes)) / len(seats),
                average_place=fmean(places),
                average_total=fmean(totals) if comparable else None,
                best_total=min(totals) if comparable else None,
                rating=rating_of(skills[player_id][-1]),
                provisional=len(skills[player_id]) <= PROVISIONAL_GAMES,
            )
        )
    table.sort(key=lambda each: (ORDERS["rating"](each), each.person.name))
    return Standings(len(chosen), table)


def _seats(results: Iterable[Result]) -> dict[str, list[tuple[int, int, int]]]:
    """Each player's place, total and table size in each game."""
    seats = defaultdict(list)
    for result in results:
        size = len(result.players)
        for seat, player_id in enumerate(result.players):
            seats[player_id].append((result.places[seat], result.totals[seat], size))
    return seats


def _skills(history: History, last_year: int | None) -> dict[str, list[Skill]]:
    skills = defaultdict(list)
    for result, after in zip(history.results, history.skills, strict=True):
        if last_year is not None and result.played_on.year > last_year:
            break
        for seat, player_id in enumerate(result.players):
            skills[player_id].append(after[seat])
    return skills
