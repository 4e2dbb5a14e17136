"""Which round of one set of rules is which round of another."""

from collections.abc import Iterable, Sequence

from scorekeeper.rules.model import Round


def match_rounds(
    old: Sequence[Round], new: Sequence[Round], wanted: Iterable[int]
) -> dict[int, int]:
    """Maps indexes in `old` to indexes in `new`, the most alike first and none twice.

    Rounds match if their keys do. One that stays in its place need only count the same things,
    so that tricks survive being given the other sign.
    """

    def likeness(pair: tuple[int, int]) -> tuple[bool, ...]:
        was, now = old[pair[0]], new[pair[1]]
        same_turn = _repeats_before(old, pair[0]) == _repeats_before(new, pair[1])
        return was.key == now.key, was == now, was.name == now.name, same_turn, pair[0] == pair[1]

    pairs = [
        (source, target)
        for source in wanted
        for target, round_ in enumerate(new)
        if round_.key == old[source].key
        or (source == target and _counted(round_) == _counted(old[source]))
    ]
    matched: dict[int, int] = {}
    for source, target in sorted(pairs, key=likeness, reverse=True):
        if source not in matched and target not in matched.values():
            matched[source] = target
    return matched


def _counted(round_: Round) -> set[str]:
    return {counter.key for counter in round_.counters}


def _repeats_before(rounds: Sequence[Round], index: int) -> int:
    return sum(round_.key == rounds[index].key for round_ in rounds[:index])
