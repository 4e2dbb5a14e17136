"""The group's records. Those made of totals are kept apart for each scoring."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from scorekeeper.base.fairness import give_way
from scorekeeper.groups.people import Person
from scorekeeper.rules import Rules
from scorekeeper.stats.feats import Feat, highlights
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.results import Result
from scorekeeper.stats.scoring import Scoring

Kind = Literal["best_total", "worst_total", "widest_win", "comeback"]
KINDS: tuple[Kind, ...] = get_args(Kind)
PODIUM = 3


class Mark(NamedTuple):
    kind: Kind
    value: int
    person: Person
    result: Result


class Broken(NamedTuple):
    by: list[Mark]
    old: Mark


class Tally(NamedTuple):
    person: Person
    times: int
    latest: Result


@cached
def results_by_scoring(history: History) -> dict[Scoring, list[Result]]:
    """The most played first."""
    found = defaultdict(list)
    for result in history.results:
        found[result.scoring].append(result)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


@cached
def rules_by_scoring(history: History) -> dict[Scoring, list[Rules]]:
    # Compared by identity, as hashing rules is slow and thousands of games share a few.
    return {
        scoring: list({id(result.rules): result.rules for result in results}.values())
        for scoring, results in results_by_scoring(history).items()
    }


@cached
def records(history: History, scoring: Scoring) -> dict[Kind, list[Mark]]:
    """The best three of each kind. Of equal marks, the first to be set stays ahead."""
    return _podiums(history, results_by_scoring(history)[scoring])


@cached
def feats(history: History) -> dict[Feat, list[Tally]]:
    """The rarest feat first, and under each whoever has done it most often."""
    done: dict[Feat, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for result in history.results:
        for seat, feat in highlights(result).feats:
            done[feat][result.players[seat]].append(result)
    tallies = {
        feat: sorted(
            (Tally(history.people[who], len(games), games[-1]) for who, games in doers.items()),
            key=lambda tally: -tally.times,
        )
        for feat, doers in done.items()
    }
    return dict(sorted(tallies.items(), key=lambda pair: sum(each.times for each in pair[1])))


def broken_by(history: History, game_id: str) -> list[Broken]:
    """The records that stood until that game. Equalling one does not break it."""
    earlier, result = _up_to(history, game_id)
    if result is None:
        return []
    podiums = _podiums(history, (each for each in earlier if each.scoring == result.scoring))
    broken = []
    for kind, marks in _podiums(history, [result], len(result.players)).items():
        if marks and podiums[kind] and _beats(kind, marks[0].value, podiums[kind][0]):
            by = [mark for mark in marks if mark.value == marks[0].value]
            broken.append(Broken(by, podiums[kind][0]))
    return broken


def first_feats(history: History, game_id: str) -> list[tuple[Person, Feat]]:
    """The feats in that game which the player had never done before."""
    earlier, result = _up_to(history, game_id)
    if result is None:
        return []
    new = dict.fromkeys(_feats_in(result))
    for each in earlier:
        if not new:
            break
        for done in _feats_in(each):
            new.pop(done, None)
    return [(history.people[player_id], feat) for player_id, feat in new]


def _feats_in(result: Result) -> list[tuple[str, Feat]]:
    return [(result.players[seat], feat) for seat, feat in highlights(result).feats]


def _up_to(history: History, game_id: str) -> tuple[list[Result], Result | None]:
    """The results before a game, and its own if it counts."""
    for index, result in enumerate(history.results):
        if result.game_id == game_id:
            return list(history.results[:index]), result
    return [], None


def _podiums(
    history: History, results: Iterable[Result], size: int = PODIUM
) -> dict[Kind, list[Mark]]:
    podiums: dict[Kind, list[Mark]] = {kind: [] for kind in KINDS}
    for result in results:
        give_way()
        for kind, seat, value in _marks(result):
            podium = podiums[kind]
            if len(podium) < size or _beats(kind, value, podium[-1]):
                ahead = sum(not _beats(kind, value, mark) for mark in podium)
                person = history.people[result.players[seat]]
                podium.insert(ahead, Mark(kind, value, person, result))
                del podium[size:]
    return podiums


def _beats(kind: Kind, value: int, mark: Mark) -> bool:
    more = mark.result.rules.cost(value - mark.value)
    return {"best_total": more < 0, "worst_total": more > 0}.get(kind, value > mark.value)


def _marks(result: Result) -> Iterator[tuple[Kind, int, int]]:
    if not result.is_checked:
        return
    for seat, total in enumerate(result.totals):
        yield "best_total", seat, total
        yield "worst_total", seat, total
    first, second, *_others = sorted(result.totals, key=result.rules.cost)
    if first != second:
        yield "widest_win", result.totals.index(first), abs(second - first)
    for seat, behind in highlights(result).comebacks:
        yield "comeback", seat, behind
