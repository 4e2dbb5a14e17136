"""A finished game as one short text, so that statistics need not score every game anew."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.store.sheet import Row, Sheet


class PlayedRound(NamedTuple):
    """Both lists are None in a round that a score book left out."""

    points: list[int] | None
    counts: list[list[int]] | None
    """For each of the round's counters, a count for each seat."""
    unchecked: bool


def outcome_text(player_ids: Sequence[str], sheet: Sheet) -> str:
    """Two lines of JSON, as most readers need only the first."""
    lines = ([player_ids, sheet.totals], [_played(row) for row in sheet.rows])
    return "\n".join(json.dumps(line, separators=(",", ":")) for line in lines)


def players_and_totals(outcome: str) -> tuple[list[str], list[int]]:
    player_ids, totals = json.loads(outcome.partition("\n")[0])
    return player_ids, totals


def played_rounds(outcome: str) -> list[PlayedRound]:
    return [PlayedRound(*played) for played in json.loads(outcome.partition("\n")[2])]


def _played(row: Row) -> PlayedRound:
    if row.points is None:
        return PlayedRound(None, None, unchecked=False)
    if row.entry is None:
        return PlayedRound(list(row.points), None, unchecked=not _adds_up(row))
    counts = [list(row.entry.counts[counter.key]) for counter in row.deal.round.counters]
    return PlayedRound(list(row.points), counts, row.entry.unchecked)


def _adds_up(row: Row) -> bool:
    """Whether a round known only by its points hands out as many as the deck holds."""
    round_, points = row.deal.round, row.points or ()
    if round_.is_fantan or (round_.all_free and not any(points)):
        return True
    return sum(points) == sum(each.points * (row.deal.total(each) or 0) for each in round_.counters)
