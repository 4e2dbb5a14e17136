"""The one place that tells whether numbers are worked out of other numbers.

Such figures stand beside the players, as a column Lavest does, or among the games, as a row
Snitt does. A word never makes a figure. It only lessens how many numbers must agree.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.exchange.reader.cells import Amount
from scorekeeper.exchange.reader.labels import measure_of, role_of
from scorekeeper.exchange.reader.layout import Seat

Amounts = Mapping[Seat, Amount]
"""One line's numbers."""
Totals = Mapping[str, int]
Formula = Callable[[Sequence[float], Amounts, Amounts], Iterable[float]]
"""What a figure may be, given the players' numbers, the whole line and the line above."""

_SAMPLE, _A_GAME = 24, 30
_MOST_BEFORE, _MOST_AFTER = 3, 8
_OF_A_LINE: Sequence[tuple[str, Callable[[Sequence[float]], float]]] = (
    ("sum", sum),
    ("lowest", min),
    ("highest", max),
    ("mean", fmean),
    ("median", median),
    ("count", len),
    ("difference", lambda values: max(values) - min(values)),
    ("difference", lambda values: sorted(values)[1] - min(values)),
    ("difference", lambda values: values[0] - values[1]),
    ("next_lowest", lambda values: sorted(values)[1]),
    ("next_highest", lambda values: sorted(values)[-2]),
)
# Few books keep these, and chance has many ways to give them, so more lines must agree.
_SELDOM_KEPT = ("next_lowest", "next_highest", "partial_sum")
_SELDOM_ASKED_AT, _SELDOM_SURE_AT = 3, 5
# Roughly how many totals are common for one player.
_USUAL_TOTALS = 25


def in_words(measure: str) -> str:
    phrases = {
        "sum": _("the sum"),
        "lowest": _("the lowest"),
        "highest": _("the highest"),
        "mean": _("the average"),
        "median": _("the median"),
        "count": _("a count"),
        "difference": _("a difference"),
        "place": _("the places"),
        "wins": _("the wins or losses"),
        "running": _("a running total"),
        "next_lowest": _("the next lowest"),
        "next_highest": _("the next highest"),
        "partial_sum": _("a partial sum"),
    }
    return str(phrases[measure])


class Claim(NamedTuple):
    """That a seat's numbers follow from the players'."""

    seat: Seat
    measure: str
    is_sure: bool
    """Chance would hardly give as much agreement."""


def beside_players(
    lines: Sequence[Amounts], titles: Mapping[Seat, str], confirmed: Collection[Seat]
) -> list[Claim]:
    """`titles` has the seats in order. Those in `confirmed` are players by the person's word."""
    for players in _possible_players(titles):
        claims = []
        for seat in (each for each in titles if each not in players):
            if seat in confirmed or not (claim := _claim(seat, players, lines, titles)):
                break
            claims.append(claim)
        else:
            return claims
    return []


def _possible_players(titles: Mapping[Seat, str]) -> list[list[Seat]]:
    """The fewest first, since a player who always wins is the lowest of any set with Lavest."""
    seats, size = [*titles], len(titles)
    hinted = {seat for seat in seats if is_hinted(seat, titles)}
    runs = [
        seats[start:stop]
        for start in range(_MOST_BEFORE + 1)
        for stop in range(max(size - _MOST_AFTER, start + 2), size + 1)
    ]
    ways = [*runs, seats[::2], seats[::3], [each for each in seats if each not in hinted]]
    ways += ([each for each in seats if each != seat] for seat in seats[:20])
    distinct = {tuple(way): way for way in ways if 2 <= len(way) < size}
    return sorted(distinct.values(), key=lambda way: (len(way), len(hinted.intersection(way))))


def _is_nameless(seat: Seat, titles: Mapping[Seat, str]) -> bool:
    return not titles[seat] or [*titles.values()].count(titles[seat]) > 1


def is_hinted(seat: Seat, titles: Mapping[Seat, str]) -> bool:
    """Whether its title is one that a figure would have."""
    return bool(role_of(titles[seat]) or measure_of(titles[seat])) or _is_nameless(seat, titles)


def _claim(
    seat: Seat, players: Sequence[Seat], lines: Sequence[Amounts], titles: Mapping[Seat, str]
) -> Claim | None:
    has_hint, named = is_hinted(seat, titles), measure_of(titles[seat])
    is_nameless, found = _is_nameless(seat, titles), []
    for measure, formula in _formulas(seat, players, with_each_player=has_hint):
        hits, misses = _agreement(seat, players, lines, formula)
        if hits < 1 or 3 * misses > hits:
            continue
        if measure in _SELDOM_KEPT:
            if hits >= _SELDOM_ASKED_AT:
                is_sure = hits >= _SELDOM_SURE_AT and not misses
                found.append((is_sure, False, Claim(seat, measure, is_sure)))
            continue
        is_named = named == measure or (named, measure) == ("sum", "running")
        has_decimals = any(line[seat].value % 1 for line in lines[:_SAMPLE] if seat in line)
        if is_nameless or has_decimals or (is_named and measure in ("sum", "place")):
            needed = 1
        else:
            needed = 2 if is_named or measure == "sum" else 3 if has_hint else 4
        is_sure = hits >= needed and not misses
        # One number of a name like any other is often some figure of the rest.
        is_a_games_sum = measure == "sum" and _value(lines[0], seat) >= _A_GAME
        if is_sure or is_named or is_nameless or is_a_games_sum or hits > 1:
            found.append((is_sure, is_named, Claim(seat, measure, is_sure)))
    return max(found, key=lambda each: each[:2])[2] if found else None


def _formulas(
    seat: Seat, players: Sequence[Seat], *, with_each_player: bool
) -> Iterator[tuple[str, Formula]]:
    def of_the_line(function: Callable[[Sequence[float]], float]) -> Formula:
        return lambda values, _line, _above: [function(values)]

    def of_one(player: Seat, function: Callable[[float, Sequence[float]], float]) -> Formula:
        return lambda values, line, _above: [function(_value(line, player), values)]

    def running(player: Seat) -> Formula:
        return lambda _values, line, above: [
            _value(line, player) + so_far for so_far in (0, _value(above, seat))
        ]

    def of_a_team(team: Sequence[Seat]) -> Formula:
        return lambda _values, line, _above: [sum(_value(line, each) for each in team)]

    def sum_less_a_constant(values: Sequence[float], line: Amounts, above: Amounts) -> list[float]:
        """Such as the points of Fan Tan, which are all that the sum varies by."""
        constant = sum(_value(above or line, each) for each in players) - _value(
            above or line, seat
        )
        return [sum(values) - constant]

    for measure, function in _OF_A_LINE:
        yield measure, of_the_line(function)
    yield "partial_sum", sum_less_a_constant
    for team in combinations(players[:8], 2):
        yield "partial_sum", of_a_team(team)
    for player in players[:20] if with_each_player else ():
        yield "running", running(player)
        yield "place", of_one(player, lambda own, values: 1 + sum(each < own for each in values))
        yield "wins", of_one(player, lambda own, values: own == min(values))
        yield "difference", of_one(player, lambda own, values: own - min(values))


def _value(line: Amounts, seat: Seat) -> float:
    return line[seat].value if seat in line else 0


def _agreement(
    seat: Seat, players: Sequence[Seat], lines: Sequence[Amounts], formula: Formula
) -> tuple[int, int]:
    """In how many lines the seat has what the formula gives, and in how many it has not."""
    # A line that comes again is no new evidence.
    hits, misses = set[tuple[float, ...]](), 0
    above: Amounts = {}
    for line in lines:
        if seat not in line:
            continue
        values = [line[each].value for each in players if each in line]
        if any(values):
            # A blank is a 0 in a round, and an absent player among totals.
            ways = [values, [*values, 0]] if len(values) < len(players) else [values]
            results = (each for way in ways if way[1:] for each in formula(way, line, above))
            if any(map(line[seat].could_be, results)):
                hits.add(tuple(values))
            else:
                misses += 1
        elif line[seat].value:
            misses += 1
        if misses > 1 + len(hits) // 3:
            break
        above = line
    return len(hits), misses


def hardly_varies(seat: Seat, lines: Sequence[Amounts]) -> bool:
    """Whether its numbers lie closer together than a player's totals do once in a hundred books."""
    # A line that comes again is no new evidence.
    distinct = {tuple(line.items()): line[seat].value for line in lines[:_SAMPLE] if seat in line}
    if len(distinct) < 3:
        return False
    share = (max(distinct.values()) - min(distinct.values()) + 1) / _USUAL_TOTALS
    return share < 1 and len(distinct) * share ** (len(distinct) - 1) < 0.01


class Tally:
    """Some games, added up for each player."""

    def __init__(self) -> None:
        self.games = 0
        self._totals: dict[str, list[int]] = defaultdict(list)
        self._sums: Counter[str] = Counter()
        self._places: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()
        self._losses: Counter[str] = Counter()
        self._tables: list[tuple[str, Mapping[str, float]]] | None = None

    def add(self, totals: Totals) -> None:
        self.games, self._tables = self.games + 1, None
        lowest, highest = min(totals.values()), max(totals.values())
        for name, total in totals.items():
            self._totals[name].append(total)
            self._sums[name] += total
            self._places[name] += 1 + sum(each < total for each in totals.values())
            self._wins[name] += total == lowest
            self._losses[name] += total == highest

    def explains(self, amounts: Mapping[str, Amount]) -> str | None:
        """The measure that gives every player's number. Whoever has not played may have 0."""
        if len(amounts) < 2 or amounts.keys().isdisjoint(self._totals):
            return None
        self._tables = self._tables or [*self._measures()]
        for measure, table in self._tables:
            if all(amount.could_be(table.get(name, 0)) for name, amount in amounts.items()):
                return measure
        return None

    def _measures(self) -> Iterator[tuple[str, Mapping[str, float]]]:
        def each(function: Callable[[list[int]], float]) -> dict[str, float]:
            return {name: function(own) for name, own in self._totals.items()}

        def per_game(counts: Counter[str], scale: int = 1) -> dict[str, float]:
            return {name: scale * counts[name] / len(own) for name, own in self._totals.items()}

        sums, means = dict(self._sums), per_game(self._sums)
        yield from (("sum", sums), ("mean", means))
        yield from (("lowest", each(min)), ("highest", each(max)), ("median", each(median)))
        yield from (("wins", self._wins), ("wins", self._losses))
        yield from (("wins", per_game(self._wins)), ("wins", per_game(self._wins, 100)))
        yield from (("count", each(len)), ("place", per_game(self._places)))
        for table in (sums, means, {name: -count for name, count in self._wins.items()}):
            values = sorted(table.values())
            yield "place", {name: 1 + values.index(own) for name, own in table.items()}
        yield "difference", {name: own - min(sums.values()) for name, own in sums.items()}
        yield "difference", each(lambda own: max(own) - min(own))


def of_rounds(amounts: Mapping[str, Amount], ways: Iterable[Sequence[Totals]]) -> str | None:
    """The measure that gives the amounts from a game's first rounds, read in any of the ways."""
    for rounds in ways:
        tally = Tally()
        for each in rounds:
            tally.add(each)
            measure = tally.explains(amounts)
            if measure == "sum" or (measure and tally.games == len(rounds)):
                return measure
    return None


def summed_up(numbers: Totals, parts: Iterable[Totals]) -> int:
    """How many of the first parts add up to the numbers, or 0 if no run of them does."""
    rest, most = dict(numbers), 100 + sum(numbers.values())
    for count, part in enumerate(parts, 1):
        for name in part.keys() & rest.keys():
            rest[name] -= part[name]
        if len(rest) > 1 and not any(rest.values()):
            return count
        if sum(rest.values()) < -100 or count > most:
            break
    return 0


def steps_between(lines: Iterable[Totals]) -> Iterator[dict[str, int]]:
    """What each line adds, if they are running totals."""
    so_far: dict[str, int] = {}
    for numbers in lines:
        yield {name: value - so_far.get(name, 0) for name, value in numbers.items()}
        so_far |= numbers
