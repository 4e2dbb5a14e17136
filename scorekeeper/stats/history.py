"""A group's finished games, kept in memory for as long as the database says that they hold.

`Game.set_state` stores a finished game's players, totals, points and counts as one text, `outcome`,
so no game is loaded whole. The outcomes and the figures made of them are checked against
`Group.history_version` on every view. A new game extends the ratings, and a change to earlier
places replays them.

Code that adds or removes finished games or changes players, other than through
`games.changes.store`, must call `history_changed` in the same transaction.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, wraps
from itertools import chain
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from flask import current_app

from scorekeeper.base.fairness import give_way
from scorekeeper.games.listing import Start
from scorekeeper.games.outcome import summary_of
from scorekeeper.groups.people import Person, among
from scorekeeper.groups.players import players_by_id
from scorekeeper.rules import places
from scorekeeper.stats import finished
from scorekeeper.stats.midnight import evening_day
from scorekeeper.stats.ratings import Rater, Ratings
from scorekeeper.stats.results import Result
from scorekeeper.stats.scoring import Scoring, scoring_of

Arguments = ParamSpec("Arguments")
Figure = TypeVar("Figure")

# Over all groups. Beyond either, the histories that were loaded longest ago are let go.
MAX_KEPT_GAMES = 20_000
MAX_KEPT_GROUPS = 200
# For one history. A program may ask about any number of periods.
MAX_CACHED_FIGURES = 1000

# One for each group, so that ten phones that ask at once load once, and no other group waits.
_load_locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
_bookkeeping = Lock()


@dataclass(frozen=True)
class History:
    version: int | None = None
    people: Mapping[str, Person] = field(default_factory=dict)
    results: Sequence[Result] = ()
    """Oldest first."""
    rater: Rater = field(default_factory=Rater)
    figures: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def ratings(self) -> Ratings:
        """Worked out when first asked for, as they cost the most and few pages show them."""
        return self.rater.ratings_after(self.results)

    def evening_day(self, start: Start) -> date:
        """For any of the group's games, finished or not."""
        earlier = bisect_left(self.results, start[:3], key=lambda result: result.start[:3])
        return evening_day(start, (self.results[at] for at in reversed(range(earlier))))


def cached(
    work_out: Callable[Concatenate[History, Arguments], Figure],
) -> Callable[Concatenate[History, Arguments], Figure]:
    """Works a figure out once for each state of the history."""

    @wraps(work_out)
    def look_up(history: History, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        key = (work_out, args, *kwargs.items())
        figure: Figure | None = history.figures.get(key)
        if figure is None:
            if len(history.figures) >= MAX_CACHED_FIGURES:
                history.figures.clear()
            figure = history.figures[key] = work_out(history, *args, **kwargs)
        return figure

    return look_up


def history_of(group_id: str) -> History:
    histories: dict[str, History] = current_app.extensions.setdefault("histories", {})
    # Also takes a connection: the lock's holder must never wait for one that the queue holds.
    version = finished.history_version(group_id)
    if (history := histories.get(group_id)) and history.version == version:
        return history
    with _bookkeeping:
        load_lock = _load_locks.setdefault(group_id, Lock())
    with load_lock:
        history = histories.get(group_id, History())
        if (version := finished.history_version(group_id)) != history.version:
            history = _load(group_id, version, history)
        with _bookkeeping:
            histories.pop(group_id, None)
            _make_room(histories, len(history.results))
            histories[group_id] = history
    return history


def _load(group_id: str, version: int, earlier: History) -> History:
    results = _results(group_id, earlier.results)
    people = among(players_by_id(group_id).values())
    if not people.keys() >= set().union(*{result.players for result in results}):
        # Two players were merged between the two readings.
        return _load(group_id, finished.history_version(group_id), earlier)
    return History(version, people, results, earlier.rater)


def _results(group_id: str, earlier: Sequence[Result]) -> list[Result]:
    """Keeps those of the earlier results that still hold."""
    rules_of = cache(finished.rules_of)
    # The same few seatings and orders of finishing come again and again, so keep one of each.
    shared: Callable[[Any], Any] = cache(lambda value: value)

    @cache
    def scoring(ruleset_id: str, players: int) -> Scoring:
        return scoring_of(rules_of(ruleset_id), players)

    # Most often a game has been added at the end, and all before it is as it was.
    games, results = finished.outcomes(group_id), list[Result]()
    for old, game in zip(earlier, games, strict=False):
        if (old.start, old.ruleset_id, old.outcome) != game:
            games = chain([game], games)
            break
        results.append(old)

    known = {result.game_id: result for result in earlier[len(results) :]}
    for columns, ruleset_id, outcome in games:
        give_way()
        start = Start(*columns)
        evening = evening_day(start, reversed(results))
        result = known.get(start.game_id)
        now = start, evening, ruleset_id, outcome
        if not result or (result.start, result.evening, result.ruleset_id, result.outcome) != now:
            ids, totals, is_regular, is_checked = summary_of(outcome)
            result = Result(
                start,
                evening,
                shared(ruleset_id),
                rules_of(ruleset_id),
                scoring(ruleset_id, len(ids)),
                shared(tuple(ids)),
                tuple(totals),
                shared(places(totals, rules_of(ruleset_id))),
                is_regular,
                is_checked,
                outcome,
            )
        results.append(result)
    return results


def _make_room(histories: dict[str, History], games: int) -> None:
    games += sum(len(history.results) for history in histories.values())
    while histories and (games > MAX_KEPT_GAMES or len(histories) >= MAX_KEPT_GROUPS):
        games -= len(histories.pop(next(iter(histories))).results)
