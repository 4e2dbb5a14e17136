"""Rounds of a family's own. Keys follow from what is counted, so equal keys mean equal counts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

from scorekeeper.rules.cards import DECK, RANKS, SUITS, Card
from scorekeeper.rules.model import Counter, OneTrick, Round, Rules, Wins

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANK_KEYS = dict(zip(RANKS, _RANK_NAMES.split(), strict=True))
_BUILT_IN = {
    "cards_left_and_passes": "fantan",
    "club_queen_and_other_clubs_and_other_queens": "finale",
}


def card_key(card: Card) -> str:
    """As in `club_queen`."""
    return f"{card.suit.removesuffix('s')}_{_RANK_KEYS[card.rank]}"


def _rank_key(rank: int) -> str:
    return "sixes" if rank == 6 else f"{_RANK_KEYS[rank]}s"


CARDS = {card_key(card): card for card in DECK}
COUNTABLE = {
    counter.key: counter
    for counter in (
        Counter("tricks", "tricks", 0),
        *(Counter(trick, trick, 0) for trick in get_args(OneTrick)),
        *(Counter(suit, "cards", 0, suit=suit) for suit in SUITS),
        *(Counter(_rank_key(rank), "cards", 0, rank=rank) for rank in reversed(RANKS)),
        *(Counter(key, "cards", 0, *card) for key, card in CARDS.items()),
        Counter("passes", "passes", 0),
        Counter("cards_left", "cards_left", 0),
        Counter("place", "place", 0),
        Counter("free", "free", 1),
    )
}
"""All that a counter can count, by the name that the editor and the API use for it."""

_NAMES = {(each.counts, each.suit, each.rank): name for name, each in COUNTABLE.items()}


def counter_of(
    counts: str, points: int | Sequence[int] | None = None, total: int | None = None
) -> Counter:
    """As its author writes it: the order of going out has a list of points, and free has none."""
    counter = replace(COUNTABLE[counts], total=total)
    if isinstance(points, int):
        return replace(counter, points=points)
    return replace(counter, by_place=tuple(points or ()))


def countable_of(counter: Counter) -> str:
    return _NAMES[counter.counts, counter.suit, counter.rank]


def compose_round(counters: Iterable[Counter], **options: Any) -> Round:
    """Gives the round and its counters their keys: the usual ones, if it is a built-in round."""
    unkeyed = Round("", tuple(counters), **options)
    unkeyed = replace(unkeyed, all_free=unkeyed.all_free or unkeyed.all_to_others)
    keyed = tuple(replace(each, key=_counter_key(unkeyed, each)) for each in unkeyed.counters)
    return replace(unkeyed, key=_round_key(keyed, bool(unkeyed.trump), "lowest"), counters=keyed)


def with_keys(rules: Rules) -> Rules:
    """Whether a round of tricks is Pass or Grand depends on which total wins."""
    rounds = (
        replace(each, key=_round_key(each.counters, bool(each.trump), rules.wins))
        for each in rules.rounds
    )
    return replace(rules, rounds=tuple(rounds))


def unpriced_cards(counters: Sequence[Counter]) -> list[Card]:
    """The cards that both a suit and a rank name, and that have no counter of their own."""
    named = {(counter.suit, counter.rank) for counter in counters}
    return [
        card
        for card in DECK
        if (card.suit, None) in named and (None, card.rank) in named and card not in named
    ]


def _counter_key(round_: Round, counter: Counter) -> str:
    is_rest = round_.cards_of(counter) != counter.named_cards
    return f"other_{countable_of(counter)}" if is_rest else countable_of(counter)


def _round_key(counters: Sequence[Counter], has_trumps: bool, wins: Wins) -> str:
    key = "_and_".join(sorted(counter.key for counter in counters))
    if key != "tricks":
        return _BUILT_IN.get(key, key)
    if counters[0].points == 0 or (counters[0].points > 0) == (wins == "lowest"):
        return "pass"
    return "trump" if has_trumps else "grand"
