"""A round that is scored by the order of going out needs a price for every place at the table.

static/rules/prices.js is its JavaScript copy.
"""

from dataclasses import replace

from scorekeeper.rules.errors import TooFewPrices
from scorekeeper.rules.model import Round, Rules


def missing_prices(rules: Rules, players: int) -> list[Round]:
    """The rounds that have too few prices for that many at the table."""
    places = rules.playing(players)
    return [round_ for round_ in rules.rounds if 0 < len(round_.counters[0].by_place) < places]


def require_prices(rules: Rules, players: int) -> None:
    for round_ in missing_prices(rules, players):
        raise TooFewPrices(round_, rules.playing(players))


def without_added_prices(played: Rules, saved: Rules) -> Rules:
    """`played` without the prices that a larger table added to the `saved` house rules."""
    if len(played.rounds) != len(saved.rounds):
        return played
    return replace(played, rounds=tuple(map(_cut_to, played.rounds, saved.rounds)))


def _cut_to(played: Round, saved: Round) -> Round:
    first, *others = played.counters
    kept = first.by_place[: len(saved.counters[0].by_place)]
    return replace(played, counters=(replace(first, by_place=kept), *others))
