"""A file that the person says is a corrected edition of an earlier import."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from scorekeeper.exchange.importing.matching import Content, StoredGame
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import GameState

# What outlasts a mended score, a mended date, a mended name, two of those, and a mended column.
_WHAT_IS_LEFT: Sequence[Callable[[Content], Hashable]] = (
    lambda game: (game.day, *sorted(game.totals)),
    lambda game: frozenset(game.totals.items()),
    lambda game: (game.day, *sorted(game.totals.values())),
    lambda game: tuple(sorted(game.totals.values())),
    lambda game: game.day,
)


def names_here(in_file: Iterable[Content], earlier: Iterable[StoredGame]) -> dict[str, str]:
    """The group's name key for each in the file that has been renamed or said to be someone else.

    A game that both editions have shows it: a total is under one name there, and another here.
    """
    by_origin = {each.columns.origin: each.content.totals for each in earlier}
    found: dict[str, set[str]] = defaultdict(set)
    for content in in_file:
        here = by_origin.get(content.digest, {})
        for name, total in content.totals.items():
            others = [each for each in here if here[each] == total and each not in content.totals]
            if name in here:
                found[name].add(name)
            elif len(others) == 1:
                found[name].add(others[0])
    # Where the games disagree, a single one has been corrected, which says nothing of the name.
    return {name: keys.pop() for name, keys in found.items() if len(keys) == 1 and name not in keys}


def paired(new: Sequence[Content], gone: Sequence[StoredGame]) -> dict[int, StoredGame]:
    """Which of the earlier edition's games each new one is shown as a change of.

    Either way the group ends up with the file's games. A pair only keeps its address and its cup.
    """
    pairs: dict[int, StoredGame] = {}
    for key in _WHAT_IS_LEFT:
        free, taken = defaultdict(list), set(pairs.values())
        for stored in (each for each in reversed(gone) if each not in taken):
            free[key(stored.content)].append(stored)
        for at, content in enumerate(new):
            if at not in pairs and free[key(content)]:
                pairs[at] = free[key(content)].pop()
    return pairs


def from_spreadsheet(here: GameState, new: GameState) -> GameState:
    """The new state, but with what a spreadsheet cannot say, such as counts, kept as it is."""
    if here["date_precision"] == new["date_precision"] == "unknown":
        new = new | {"played_on": here["played_on"]}
    if _adjusted(here) == _adjusted(new):
        new = new | {"adjustments": here["adjustments"]}
    if any(here[each] != new[each] for each in ("rules", "seats", "order", "left")):
        return new
    rows = zip(Sheet(here).rows, Sheet(new).rows, strict=True)
    kept = {a.id: here["rounds"][a.id] for a, b in rows if a.points == b.points}
    return new | {"rounds": new["rounds"] | kept}


def _adjusted(state: GameState) -> list[tuple[str, int]]:
    return sorted((each["player"], each["points"]) for each in state["adjustments"])
