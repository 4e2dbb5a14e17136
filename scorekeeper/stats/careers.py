"""One player's games: form, streaks, opponents, and how each round suits them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import cycle, groupby
from statistics import fmean
from typing import NamedTuple

from scorekeeper.groups.people import Person
from scorekeeper.rules import Counter, Round, Rules
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.results import Result
from scorekeeper.stats.scoring import Scoring


class Appearance(NamedTuple):
    result: Result
    seat: int
    rating: int
    """After the game."""

    @property
    def place(self) -> int:
        return self.result.places[self.seat]

    @property
    def total(self) -> int:
        return self.result.totals[self.seat]


class Streak(NamedTuple):
    won: bool
    games: int
    last: Result


@dataclass
class HeadToHead:
    """The games in which the player ended ahead of, level with and behind an opponent."""

    opponent: Person
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class Strength:
    """One counter of one round. `others` adds up the average of the others at each table."""

    rules: Rules
    round: Round
    counter: Counter
    deals: int = 0
    own: int = 0
    others: float = 0
    points: float = 0

    @property
    def more(self) -> float:
        """How many more than the others the player takes in a deal."""
        return (self.own - self.others) / self.deals

    @property
    def cost(self) -> float:
        """What that comes to in points a deal."""
        return self.points / self.deals

    @property
    def is_poor(self) -> bool:
        return self.rules.cost(1) * self.points > 0


class Totals(NamedTuple):
    scoring: Scoring
    games: int
    average: float
    best: Appearance | None
    """None if every one of the games has an unchecked round."""


@dataclass(frozen=True)
class Career:
    games: list[Appearance]
    """Oldest first."""
    current_streak: Streak
    most_wins_in_a_row: Streak | None
    longest_without_a_win: Streak | None
    head_to_head: list[HeadToHead]
    strengths: list[Strength]
    totals: list[Totals]


@cached
def career(history: History, player_id: str) -> Career | None:
    """None until they have finished a game."""
    games = [
        Appearance(result, seat, ratings[seat])
        for result, ratings in zip(history.results, history.ratings.after, strict=True)
        if player_id in result.players
        for seat in [result.players.index(player_id)]
    ]
    if not games:
        return None
    streaks = [
        Streak(won, len(run), run[-1].result)
        for won, in_a_row in groupby(games, lambda game: game.place == 1)
        for run in [list(in_a_row)]
    ]
    return Career(
        games,
        streaks[-1],
        _longest(streaks, won=True),
        _longest(streaks, won=False),
        _head_to_head(history, games),
        _strengths(games),
        _totals(games),
    )


def _longest(streaks: Sequence[Streak], *, won: bool) -> Streak | None:
    of_that_kind = (streak for streak in streaks if streak.won == won)
    return max(of_that_kind, key=lambda streak: streak.games, default=None)


def _head_to_head(history: History, games: Sequence[Appearance]) -> list[HeadToHead]:
    duels: dict[str, HeadToHead] = {}
    for game in games:
        for seat, opponent in enumerate(game.result.players):
            if seat == game.seat:
                continue
            if opponent not in duels:
                duels[opponent] = HeadToHead(history.people[opponent])
            duel, lead = duels[opponent], game.result.places[seat] - game.place
            duel.ahead += lead > 0
            duel.level += lead == 0
            duel.behind += lead < 0
    return sorted(duels.values(), key=lambda duel: (-duel.games, duel.opponent.name))


def _strengths(games: Sequence[Appearance]) -> list[Strength]:
    """The most played rounds first."""
    found: dict[Hashable, Strength] = {}
    for game in games:
        rules = game.result.rules
        for round_, played in zip(cycle(rules.rounds), game.result.rounds()):
            for counter, counts in zip(round_.counters, played.counts or (), strict=False):
                key = rules.wins, _likeness(round_, counter)
                if key not in found:
                    found[key] = Strength(rules, round_, counter)
                strength, own = found[key], counts[game.seat]
                others = (sum(counts) - own) / (len(counts) - 1)
                strength.deals += 1
                strength.own += own
                strength.others += others
                lead = len(counts) * counter.worth(own) - sum(map(counter.worth, counts))
                strength.points += lead / (len(counts) - 1)
    return sorted(found.values(), key=lambda strength: -strength.deals)


def _likeness(round_: Round, counter: Counter) -> Hashable:
    """Queens are queens at any price, as long as they are still to be avoided."""
    thing = counter.counts, counter.suit, counter.rank
    return round_.name or round_.key, thing, counter.points < 0


def _totals(games: Sequence[Appearance]) -> list[Totals]:
    by_scoring = defaultdict(list)
    for game in games:
        if game.result.is_regular:
            by_scoring[game.result.scoring].append(game)
    totals = (
        Totals(
            scoring,
            len(alike),
            fmean(game.total for game in alike),
            min(
                (game for game in alike if game.result.is_checked),
                key=lambda game: game.result.rules.cost(game.total),
                default=None,
            ),
        )
        for scoring, alike in by_scoring.items()
    )
    return sorted(totals, key=lambda each: -each.games)
