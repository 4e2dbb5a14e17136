"""Two players side by side, over the games that both finished.

static/stats/duel.js does the same on the phone.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, takewhile
from typing import NamedTuple

from scorekeeper.groups.people import Person
from scorekeeper.rules import Round
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.results import Result

LAST_MEETINGS = 5


class Meeting(NamedTuple):
    result: Result
    totals: tuple[int, int]
    ahead: str | None
    """The id of the one who ended ahead, or None if they were level."""


class BestRound(NamedTuple):
    round: Round
    gain: int
    """The points gained on the other in all, so that one lucky deal of a rare round is not best."""


class Side(NamedTuple):
    person: Person
    ahead: int
    wins: int
    best_round: BestRound | None
    """None if they gain on the other in no round."""


class Streak(NamedTuple):
    person: Person
    games: int


class Duel(NamedTuple):
    sides: tuple[Side, Side]
    games: int
    level: int
    streak: Streak | None
    """Who ended ahead last, and how many times in a row. None after a level game."""
    last_meetings: list[Meeting]
    """Newest first."""


@cached
def duel(history: History, one_id: str, other_id: str) -> Duel:
    met = meetings(history.results, one_id, other_id)

    def side(player_id: str, rival_id: str) -> Side:
        return Side(
            history.people[player_id],
            ahead=sum(meeting.ahead == player_id for meeting in met),
            wins=sum(meeting.result.place_of(player_id) == 1 for meeting in met),
            best_round=_best_round(met, player_id, rival_id),
        )

    return Duel(
        (side(one_id, other_id), side(other_id, one_id)),
        games=len(met),
        level=sum(meeting.ahead is None for meeting in met),
        streak=_streak(history, met),
        last_meetings=met[:LAST_MEETINGS],
    )


def meetings(results: Sequence[Result], one_id: str, other_id: str) -> list[Meeting]:
    """Newest first."""
    return [
        meeting(result, one_id, other_id)
        for result in reversed(results)
        if one_id in result.players and other_id in result.players
    ]


def meeting(result: Result, one_id: str, other_id: str) -> Meeting:
    totals = result.total_of(one_id), result.total_of(other_id)
    if totals[0] == totals[1]:
        return Meeting(result, totals, None)
    return Meeting(result, totals, min(one_id, other_id, key=result.place_of))


def _streak(history: History, met: Sequence[Meeting]) -> Streak | None:
    if not met or met[0].ahead is None:
        return None
    in_a_row = takewhile(lambda meeting: meeting.ahead == met[0].ahead, met)
    return Streak(history.people[met[0].ahead], len(list(in_a_row)))


def _best_round(met: Sequence[Meeting], player_id: str, rival_id: str) -> BestRound | None:
    rounds: dict[str, Round] = {}
    gains = Counter[str]()
    for result in (meeting.result for meeting in met):
        own, rivals = result.players.index(player_id), result.players.index(rival_id)
        for round_, played in zip(cycle(result.rules.rounds), result.rounds()):
            if played.points:
                name = round_.name or round_.key
                rounds.setdefault(name, round_)
                gains[name] += result.rules.cost(played.points[rivals] - played.points[own])
    gained = [BestRound(rounds[name], gain) for name, gain in gains.items() if gain > 0]
    return max(gained, key=lambda best: best.gain, default=None)
