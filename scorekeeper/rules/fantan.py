"""Fan Tan's turn order: every turn is one card or one pass, so the counts must agree."""

from collections.abc import Sequence

from scorekeeper.rules.deal import Deal


def work_out_cards_left(
    deal: Deal, passes: Sequence[int], starter: int, out: int
) -> tuple[int, ...]:
    """Seats from the starter up to whoever went out had as many turns, and the rest one fewer."""
    turns = deal.hands[out] + passes[out]
    last_in_lap = deal.turns_between(starter, out)
    return tuple(
        hand + passes[seat] - turns + (deal.turns_between(starter, seat) > last_in_lap)
        for seat, hand in enumerate(deal.hands)
    )


def work_out_passes(
    deal: Deal, cards_left: Sequence[int], starter: int, known: Sequence[int | None]
) -> tuple[int, ...] | None:
    """Everyone's passes from the first that are known or, with none known, the fewest possible.

    None if no game can give those counts, or if extra turns hide the passes.
    """
    laid = [hand - left for hand, left in zip(deal.hands, cards_left, strict=True)]
    holder_starts = deal.rules.fantan_starter == "holder"
    if deal.rules.fantan_extra_turn or cards_left.count(0) != 1 or min(*laid, *cards_left) < 0:
        return None
    if holder_starts and not laid[starter]:
        return None
    out = cards_left.index(0)
    last_in_lap = deal.turns_between(starter, out)
    # How many turns the player who went out must have had, if that seat never passed.
    fewest_turns = [
        cards + 1 if deal.turns_between(starter, seat) > last_in_lap else cards
        for seat, cards in enumerate(laid)
    ]
    turns = next(
        (fewest_turns[seat] + passes for seat, passes in enumerate(known) if passes is not None),
        max(fewest_turns),
    )
    # Someone can always lay a card, so there is one for each turn of the player who went out.
    # Where another holds the seven and starts, that card comes before them all.
    most_turns = sum(laid) - 1 if holder_starts and starter != out else sum(laid)
    if not max(fewest_turns) <= turns <= most_turns:
        return None
    return tuple(turns - fewest for fewest in fewest_turns)


def fits(deal: Deal, passes: Sequence[int], cards_left: Sequence[int], starter: int) -> bool:
    worked_out = work_out_cards_left(deal, passes, starter, out=cards_left.index(0))
    return worked_out == tuple(cards_left) and all(
        left <= hand for left, hand in zip(cards_left, deal.hands, strict=True)
    )


def fitting_starter(deal: Deal, passes: Sequence[int], cards_left: Sequence[int]) -> int | None:
    """At most one seat fits, as each starter gives another pattern of turns."""
    seats = range(deal.players)
    return next((seat for seat in seats if fits(deal, passes, cards_left, seat)), None)
