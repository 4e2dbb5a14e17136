"""Trips with the same name in different years, which make a roll of winners."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.base.names import name_key
from scorekeeper.stats.trips.tables import Trip

# As in "Påsken 2027", "Julen 2026/27" and "Påsken '27".
_YEAR = re.compile(r"(?<!\d)(?:19|20|21)\d\d(?:[/–-]\d\d(?:\d\d)?)?(?!\d)|['’]\d\d(?!\d)")


class Roll(NamedTuple):
    name: str
    trips: list[Trip]

    @property
    def spans_years(self) -> bool:
        return len({trip.first_day.year for trip in self.trips}) > 1


def rolls(trips: Iterable[Trip]) -> list[Roll]:
    """Every trip is in one, and they keep their order."""
    by_name = defaultdict(list)
    for trip in trips:
        by_name[name_key(_without_year(trip.name))].append(trip)
    return [Roll(_without_year(same[0].name), same) for same in by_name.values()]


def _without_year(name: str) -> str:
    return " ".join(_YEAR.sub("", name).split()).strip(" ,:-–()") or name
