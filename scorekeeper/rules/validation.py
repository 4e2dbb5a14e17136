"""Whether rules from outside can be played, and are within the limits."""

import unicodedata
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import get_args

from scorekeeper.rules import errors
from scorekeeper.rules.cards import DECK, RANKS, SUITS, Card
from scorekeeper.rules.compose import (
    COUNTABLE,
    compose_round,
    countable_of,
    unpriced_cards,
    with_keys,
)
from scorekeeper.rules.deal import MAX_FREE_POINTS
from scorekeeper.rules.errors import RulesError, require_in_range, require_one_of
from scorekeeper.rules.model import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    ONE_TRICK,
    Counter,
    FantanStarter,
    OpeningSeven,
    Round,
    Rules,
    Trump,
    Wins,
)
from scorekeeper.rules.presets import FANTAN, PRESETS, options_of, preset, with_table_options

MAX_ROUNDS = 20
MAX_COUNTERS = 8
MAX_POINTS = 500
MAX_NAME_LENGTH = 40
MAX_NOTE_LENGTH = 200
CARDS_TO_TAKE_OUT = max(len(DECK) % players for players in range(MIN_PLAYERS, MAX_PLAYERS + 1))


def validate(rules: Rules) -> None:
    """Raises a `RulesError` for the first thing that is wrong. Trusts no type and no key."""
    _require_shape(rules)
    for fault in faults(rules):
        raise fault
    recomposed = tuple(compose_round(each.counters, trump=each.trump) for each in rules.rounds)
    for index, composed in enumerate(with_keys(replace(rules, rounds=recomposed)).rounds):
        round_ = rules.rounds[index]
        require_one_of(f"rounds.{index}.key", round_.key, (composed.key,))
        for at, counter in enumerate(round_.counters):
            field = f"rounds.{index}.counters.{at}.key"
            require_one_of(field, counter.key, (composed.counters[at].key,))
    if rules.name is None and rules != preset(rules.preset, **options_of(rules)):
        raise errors.BadName("name", MAX_NAME_LENGTH)


def faults(rules: Rules) -> Iterator[RulesError]:
    """All that an author can get wrong in rules that are made of the right parts."""
    if not 1 <= len(rules.rounds) <= MAX_ROUNDS:
        yield errors.RoundCount(MAX_ROUNDS)
    if len(rules.taken_out) != CARDS_TO_TAKE_OUT:
        yield errors.TakenOutCount(CARDS_TO_TAKE_OUT)
    for index, card in enumerate(rules.taken_out[:CARDS_TO_TAKE_OUT]):
        if card in rules.taken_out[:index]:
            yield errors.TakenOutTwice(f"taken_out.{index}", card)
    if rules.fantan_starter == "holder" and rules.opening_card is None:
        yield errors.HolderOfAnySeven()
    for index, round_ in enumerate(rules.rounds[:MAX_ROUNDS]):
        yield from _round_faults(f"rounds.{index}", round_, rules.taken_out)


def pointless_choices(rules: Rules) -> Iterator[RulesError]:
    """Playable, but not what anyone means. Rules that were saved with these still open."""
    for index, round_ in enumerate(rules.rounds[:MAX_ROUNDS]):
        if round_.all_free and not round_.all_to_others and len(round_.counters) == 1:
            [counter] = round_.counters
            if counter.counts in ONE_TRICK or len(counter.named_cards) == 1:
                yield errors.NeverScores(f"rounds.{index}.all_free")


def _round_faults(path: str, round_: Round, taken_out: tuple[Card, ...]) -> Iterator[RulesError]:
    if not 1 <= len(round_.counters) <= MAX_COUNTERS:
        yield errors.CounterCount(f"{path}.counters", MAX_COUNTERS)
        return
    counted = [countable_of(counter) for counter in round_.counters]
    of_fantan = [counter.key for counter in FANTAN.counters]
    has_tricks = round_.trump or round_.all_free or round_.ace_low
    if set(counted) & set(of_fantan) and (counted != of_fantan or has_tricks):
        yield errors.MixedFantan(f"{path}.counters")
    elif {"place", "free"} & set(counted) and (len(counted) > 1 or has_tricks):
        yield errors.NotAlone(f"{path}.counters")
    for at, counter in enumerate(round_.counters):
        field = f"{path}.counters.{at}"
        yield from _price_faults(field, counter)
        may_be_out = frozenset() < counter.named_cards <= set(taken_out)
        if counted[at] in counted[:at]:
            yield errors.CountedTwice(f"{field}.counts")
        elif len(counter.named_cards) == 1:
            if may_be_out and not round_.is_named_twice(counter):
                yield errors.MayBeTakenOut(f"{field}.counts", min(counter.named_cards))
        elif may_be_out or (counter.named_cards and not round_.cards_of(counter)):
            yield errors.NothingToCount(f"{field}.counts")
    for card in unpriced_cards(round_.counters):
        yield errors.SharedCard(f"{path}.counters", card)


def _price_faults(field: str, counter: Counter) -> Iterator[RulesError]:
    if counter.counts == "place":
        if counter.points or not 1 <= len(counter.by_place) <= MAX_PLAYERS:
            yield errors.PlaceCount(f"{field}.points", MAX_PLAYERS)
    elif counter.by_place or (counter.counts == "free" and counter.points != 1):
        yield errors.Malformed(f"{field}.points")
    if any(abs(points) > MAX_POINTS for points in (counter.points, *counter.by_place)):
        yield errors.NotInRange(f"{field}.points", -MAX_POINTS, MAX_POINTS)
    if counter.total is not None and counter.counts != "free":
        yield errors.Malformed(f"{field}.total")
    elif abs(counter.total or 0) > MAX_FREE_POINTS:
        yield errors.NotInRange(f"{field}.total", -MAX_FREE_POINTS, MAX_FREE_POINTS)


def _require_shape(rules: Rules) -> None:
    _require_type("rules", rules, Rules)
    require_one_of("preset", rules.preset, tuple(PRESETS))
    _require_texts_and_flags("", rules)
    require_one_of("wins", rules.wins, get_args(Wins))
    if rules.opening_rank != "chosen":
        require_in_range("opening_rank", rules.opening_rank, RANKS[0], RANKS[-1])
    require_one_of("opening_seven", rules.opening_seven, get_args(OpeningSeven))
    require_one_of("fantan_starter", rules.fantan_starter, get_args(FantanStarter))
    with_table_options(rules, vars(rules))
    _require_type("taken_out", rules.taken_out, tuple)
    for index, card in enumerate(rules.taken_out):
        _require_type(f"taken_out.{index}", card, Card)
        require_one_of(f"taken_out.{index}", card.suit, SUITS)
        require_in_range(f"taken_out.{index}", card.rank, RANKS[0], RANKS[-1])
    _require_type("rounds", rules.rounds, tuple)
    for index, round_ in enumerate(rules.rounds):
        _require_round_shape(f"rounds.{index}", round_)


def _require_round_shape(path: str, round_: Round) -> None:
    _require_type(path, round_, Round)
    _require_texts_and_flags(f"{path}.", round_)
    if round_.trump is not None:
        require_one_of(f"{path}.trump", round_.trump, get_args(Trump))
    if round_.all_to_others and not round_.all_free:
        raise errors.Malformed(f"{path}.all_to_others")
    _require_type(f"{path}.counters", round_.counters, tuple)
    for at, counter in enumerate(round_.counters):
        field = f"{path}.counters.{at}"
        _require_type(field, counter, Counter)
        _require_type(f"{field}.points", counter.by_place, tuple)
        for points in (counter.points, *counter.by_place):
            require_in_range(f"{field}.points", points, -MAX_POINTS, MAX_POINTS)
        if counter.total is not None:
            _require_type(f"{field}.total", counter.total, int)
        if counter.rank is not None:
            require_in_range(f"{field}.rank", counter.rank, RANKS[0], RANKS[-1])
        if not any(
            (counter.counts, counter.suit, counter.rank) == (known.counts, known.suit, known.rank)
            for known in COUNTABLE.values()
        ):
            raise errors.Malformed(f"{field}.counts")


def _require_type(field: str, value: object, kind: type) -> None:
    if type(value) is not kind:
        raise errors.NotTrueOrFalse(field) if kind is bool else errors.Malformed(field)


def _require_texts_and_flags(path: str, part: Rules | Round) -> None:
    if not is_line(part.name, MAX_NAME_LENGTH):
        raise errors.BadName(f"{path}name", MAX_NAME_LENGTH)
    if not is_line(part.note, MAX_NOTE_LENGTH):
        raise errors.BadNote(f"{path}note", MAX_NOTE_LENGTH)
    for field in fields(part):
        if field.type is bool:
            _require_type(path + field.name, getattr(part, field.name), bool)


def is_line(text: object, most: int) -> bool:
    return text is None or (
        isinstance(text, str)
        and bool(text.strip())
        and len(text) <= most
        and not any(unicodedata.category(character) in ("Cc", "Cs") for character in text)
    )
