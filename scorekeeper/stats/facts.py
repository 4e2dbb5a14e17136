"""One thing to talk about, from the latest game and those who played it."""

from collections.abc import Iterator
from itertools import combinations, takewhile
from typing import Literal, NamedTuple

from scorekeeper.groups.people import Person
from scorekeeper.stats.duels import meeting
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.periods import ALL_TIME
from scorekeeper.stats.results import Result
from scorekeeper.stats.table import table_for

Kind = Literal[
    "first_win", "most_wins", "round_number", "wait_ended", "streak", "wait", "upper_hand", "margin"
]

ROUND_NUMBERS = (10, 25, 50, 100, 250, 500, 1000)
# Anything shorter happens every evening.
SHORTEST_STREAK, SHORTEST_WAIT, SHORTEST_UPPER_HAND = 3, 5, 4


class Fact(NamedTuple):
    kind: Kind
    person: Person
    number: int
    rival: Person | None = None
    last_win: Result | None = None


def fresh_fact(history: History) -> Fact | None:
    """News from the latest game comes first. The other facts take turns, game by game."""
    facts = news(history) or runs(history) or margin(history)
    return facts[len(history.results) % len(facts)] if facts else None


@cached
def news(history: History) -> list[Fact]:
    """What the latest game changed for its winners."""
    if not _has_a_latest_game(history):
        return []
    winners = history.results[-1].winners
    wins = {line.person.id: line.wins for line in table_for(history, ALL_TIME).lines}
    facts = []
    for player_id in winners:
        person, (_latest, *earlier) = history.people[player_id], _games_of(history, player_id)
        waited = len(list(takewhile(lambda game: player_id not in game.winners, earlier)))  # noqa: B023
        if wins[player_id] == 1 and waited >= SHORTEST_STREAK:
            facts.append(Fact("first_win", person, waited + 1))
        elif waited >= SHORTEST_WAIT:
            facts.append(Fact("wait_ended", person, waited))
        if wins[player_id] in ROUND_NUMBERS:
            facts.append(Fact("round_number", person, wins[player_id]))
        rival_id = max((each for each in wins if each != player_id), key=wins.__getitem__)
        has_passed = rival_id not in winners and wins[player_id] == wins[rival_id] + 1
        if has_passed and wins[rival_id] >= SHORTEST_STREAK:
            facts.append(Fact("most_wins", person, wins[player_id]))
    return facts


@cached
def runs(history: History) -> list[Fact]:
    """What has gone on for some games, for those who played the latest."""
    if not _has_a_latest_game(history):
        return []
    players = history.results[-1].players
    found = [
        *(_streak_or_wait(history, player_id) for player_id in players),
        *(_upper_hand(history, *pair) for pair in combinations(players, 2)),
    ]
    return [fact for fact in found if fact]


def margin(history: History) -> list[Fact]:
    """Nothing if the latest game's win was shared."""
    if not _has_a_latest_game(history) or len((latest := history.results[-1]).winners) > 1:
        return []
    first, second, *_others = sorted(latest.totals, key=latest.rules.cost)
    return [Fact("margin", history.people[latest.winners[0]], abs(second - first))]


def _has_a_latest_game(history: History) -> bool:
    """Of games that a score book dates only by month or year, none is known to be the latest."""
    return bool(history.results) and history.results[-1].date_precision == "day"


def _games_of(history: History, *player_ids: str) -> Iterator[Result]:
    """Those that all of them finished, newest first."""
    wanted = set(player_ids)
    return (result for result in reversed(history.results) if wanted.issubset(result.players))


def _streak_or_wait(history: History, player_id: str) -> Fact | None:
    person, has_won = history.people[player_id], player_id in history.results[-1].winners
    in_a_row, before_the_run = 0, None
    for game in _games_of(history, player_id):
        if (player_id in game.winners) != has_won:
            before_the_run = game
            break
        in_a_row += 1
    if has_won:
        return Fact("streak", person, in_a_row) if in_a_row >= SHORTEST_STREAK else None
    if in_a_row < SHORTEST_WAIT:
        return None
    return Fact("wait", person, in_a_row, last_win=before_the_run)


def _upper_hand(history: History, one_id: str, other_id: str) -> Fact | None:
    ahead = meeting(history.results[-1], one_id, other_id).ahead
    if ahead is None:
        return None
    games = _games_of(history, one_id, other_id)
    in_a_row = list(takewhile(lambda game: meeting(game, one_id, other_id).ahead == ahead, games))
    if len(in_a_row) < SHORTEST_UPPER_HAND:
        return None
    behind = other_id if ahead == one_id else one_id
    return Fact("upper_hand", history.people[ahead], len(in_a_row), history.people[behind])
