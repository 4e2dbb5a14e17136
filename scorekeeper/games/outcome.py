"""A finished game as one short text, so that statistics need not score every game anew.

It is two lines of JSON, a `Summary` and a list of `PlayedRound`, as most readers need only the
first. Whoever has left the game is in neither.
"""

import json
from typing import NamedTuple, cast

from scorekeeper.rules import Deal
from scorekeeper.rules.sheet import Sheet, SheetRow


class Summary(NamedTuple):
    players: list[str]
    totals: list[int]
    is_regular: bool
    """See `Sheet.is_regular`."""
    is_checked: bool
    """Regular, and with no unchecked round, so that its totals can be trusted with a record."""


class PlayedRound(NamedTuple):
    points: list[int] | None
    """None in a round that a score book left out."""
    counts: list[list[int]] | None
    """For each of the round's counters, a count for each seat. None if they are not known."""
    unchecked: bool


def outcome_text(sheet: Sheet) -> str:
    if sheet.is_regular:
        rounds = [_played(row) for row in sheet.rows]
    else:
        rounds = [PlayedRound(None, None, unchecked=True) for _row in sheet.rows]
    seats = sorted(sheet.ranking)
    summary = Summary(
        players=[sheet.game["seats"][seat] for seat in seats],
        totals=[sheet.totals[seat] for seat in seats],
        is_regular=sheet.is_regular,
        is_checked=not any(played.unchecked for played in rounds),
    )
    return "\n".join(json.dumps(line, separators=(",", ":")) for line in (summary, rounds))


def summary_of(outcome: str) -> Summary:
    return Summary(*json.loads(outcome.partition("\n")[0]))


def players_and_totals(outcome: str) -> tuple[list[str], list[int]]:
    summary = summary_of(outcome)
    return summary.players, summary.totals


def played_rounds(outcome: str) -> list[PlayedRound]:
    return [PlayedRound(*played) for played in json.loads(outcome.partition("\n")[2])]


def _played(row: SheetRow) -> PlayedRound:
    if row.points is None:
        return PlayedRound(None, None, unchecked=False)
    points = cast(list[int], list(row.points))
    if row.counts is None:
        return _known_by_points(row.deal, points)
    counts = [list(row.counts[counter.key]) for counter in row.round.counters]
    return PlayedRound(points, cast(list[list[int]], counts), row.unchecked)


def _known_by_points(deal: Deal, points: list[int]) -> PlayedRound:
    """Checked as far as the deck allows, and with the counts if only one thing is counted."""
    round_, first = deal.round, deal.round.counters[0]
    in_deck = sum(each.points * (deal.total(each) or 0) for each in round_.counters)
    swept = [0, *[in_deck * round_.all_to_others] * (deal.players - 1)]
    if round_.kind != "tricks" or (round_.all_free and sorted(points) == sorted(swept)):
        return PlayedRound(points, None, unchecked=False)
    if len(round_.counters) > 1 or not first.points:
        return PlayedRound(points, None, unchecked=sum(points) != in_deck)
    counts = [each // first.points for each in points]
    fits = (
        [count * first.points for count in counts] == points
        and min(counts) >= 0
        and sum(counts) == deal.total(first)
    )
    return PlayedRound(points, [counts] if fits else None, unchecked=not fits)
