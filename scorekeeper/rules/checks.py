"""Holds a round's counts up against the deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from scorekeeper.rules import fantan
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import (
    ImpossibleCount,
    Malformed,
    NeedlessStarter,
    NoPassesGiven,
    NotAnOrder,
    NotOneOut,
    NotOnePerSeat,
    NotTrueOrFalse,
    PassesUnknown,
    StarterNeeded,
    TurnOrder,
    UnknownName,
    WrongTotal,
    require_in_range,
)

Counts = Mapping[str, Sequence[int]]
PartCounts = Mapping[str, Sequence[int | None]]
"""None stands for passes that are to be worked out."""


@dataclass(frozen=True)
class Entry:
    """A round as `check` accepted it."""

    counts: dict[str, tuple[int, ...]]
    starter: int | None = None
    unchecked: bool = False


def check(
    deal: Deal,
    counts: PartCounts,
    starter: int | None = None,
    *,
    unchecked: bool = False,
    uncounted: bool = False,
) -> Entry:
    """Accepts the counts or raises a `RulesError`.

    `unchecked` lets a wrong total or turn order through, never an impossible count.
    The entry is marked unchecked only if it needed that, or if Fan Tan's passes are `uncounted`.
    Passes that are None are worked out from the others'. Only if `uncounted` may all be None.
    """
    if not isinstance(unchecked, bool):
        raise NotTrueOrFalse("unchecked")
    if uncounted and not deal.round.is_fantan:
        raise Malformed("uncounted")
    if starter is not None:
        if not deal.round.is_fantan:
            raise NeedlessStarter
        require_in_range("starter", starter, 0, deal.players - 1)
    known = counts.get("passes")
    if deal.round.is_fantan and isinstance(known, list | tuple) and None in known:
        counts, starter = _with_all_passes(deal, counts, starter, uncounted)
    shaped = _shaped(deal, counts)
    _refuse_impossible(deal, shaped)

    failure: TurnOrder | WrongTotal | None
    if deal.round.is_fantan and not deal.rules.fantan_extra_turn:
        passes, cards_left = shaped["passes"], shaped["cards_left"]
        if starter is None:
            starter = expected_starter(deal)
        if starter is None:
            starter = fantan.fitting_starter(deal, passes, cards_left)
        fits = starter is not None and fantan.fits(deal, passes, cards_left, starter)
        failure = None if fits else TurnOrder()
    else:
        failure = _wrong_total(deal, shaped)

    if failure and not unchecked:
        raise failure
    return Entry(shaped, starter, unchecked=uncounted or failure is not None)


def _with_all_passes(
    deal: Deal, counts: PartCounts, starter: int | None, uncounted: bool
) -> tuple[Counts, int]:
    """Also the starter that they follow from. Passes that were given stay, fitting or not."""
    known = counts["passes"]
    shaped = _shaped(deal, {**counts, "passes": [0 if each is None else each for each in known]})
    _refuse_impossible(deal, shaped)
    if deal.rules.fantan_extra_turn:
        raise PassesUnknown(has_extra_turns=True)
    if not uncounted and all(each is None for each in known):
        raise NoPassesGiven
    if starter is None:
        if deal.rules.fantan_starter == "holder":
            raise StarterNeeded
        starter = deal.leader
    worked_out = fantan.work_out_passes(deal, shaped["cards_left"], starter, known)
    if worked_out is None:
        raise PassesUnknown(has_extra_turns=False)
    passes = [worked_out[seat] if given is None else given for seat, given in enumerate(known)]
    return {**shaped, "passes": passes}, starter


def expected_starter(deal: Deal) -> int | None:
    """Who has Fan Tan's first turn, or None where that depends on the cards.

    Nor is it known where the dealer leads, as a deal cannot tell whether the dealer sits out.
    """
    is_known = deal.rules.fantan_starter == "left_of_dealer" and not deal.rules.dealer_leads
    return deal.leader if is_known else None


def _shaped(deal: Deal, counts: PartCounts) -> dict[str, tuple[int, ...]]:
    keys = tuple(counter.key for counter in deal.round.counters)
    for key in counts:
        if key not in keys:
            raise UnknownName(f"counts.{key}", keys)
    for key in keys:
        values = counts.get(key)
        if (
            not isinstance(values, list | tuple)
            or len(values) != deal.players
            or any(type(value) is not int for value in values)
        ):
            raise NotOnePerSeat(key, deal.players)
    return {key: cast(tuple[int, ...], tuple(counts[key])) for key in keys}


def _refuse_impossible(deal: Deal, counts: Counts) -> None:
    for counter in deal.round.counters:
        least, most = deal.least(counter), deal.most(counter)
        for seat, count in enumerate(counts[counter.key]):
            if not least <= count <= most:
                raise ImpossibleCount(counter.key, seat, least, most)
    if deal.round.kind == "place" and len(set(counts["place"])) < deal.players:
        raise NotAnOrder
    if deal.round.is_fantan:
        seats_out = tuple(seat for seat, left in enumerate(counts["cards_left"]) if left == 0)
        if len(seats_out) != 1:
            raise NotOneOut(seats_out)


def _wrong_total(deal: Deal, counts: Counts) -> WrongTotal | None:
    for counter in deal.round.counters:
        counted, total = sum(counts[counter.key]), deal.total(counter)
        if total is not None and counted != total:
            return WrongTotal(counter.key, counted, total)
    return None
