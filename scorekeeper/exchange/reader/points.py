"""Settles one game's points as they are written: blanks, signs and counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.exchange.reader.cells import Score
from scorekeeper.exchange.reader.deck import Bounds, Deck
from scorekeeper.language import words
from scorekeeper.rules.scoring import stand_in


@dataclass(frozen=True, slots=True, eq=False)
class RoundPoints:
    bounds: Bounds
    scores: Sequence[Score]
    """As written, for every seat."""
    points: Mapping[int, int | None]
    """By seat for those who played it, with None for a blank."""

    @property
    def played(self) -> list[int]:
        return [each or 0 for each in self.points.values()]

    @property
    def blanks(self) -> list[int]:
        return [seat for seat, value in self.points.items() if value is None]

    @property
    def price(self) -> int:
        """What to multiply by where counts are written, as Grand often is with no minus."""
        played, (first, *others) = self.played, self.bounds.round.counters
        if others or first.points in (0, 1) or self.bounds.fits(played):
            return 1
        is_unsigned = first.points == -1 and min(played) >= 0 < max(played)
        is_counted = is_unsigned or self.bounds.fits([each * first.points for each in played])
        return first.points if is_counted else 1

    @property
    def fits(self) -> bool:
        price = self.price
        return self.bounds.fits([each * price for each in self.played])


@lru_cache(maxsize=8192)
def round_points(deck: Deck, index: int, scores: tuple[Score, ...]) -> RoundPoints:
    """The same round comes again and again in a long book, and is kept once."""
    playing = [at for at, each in enumerate(scores) if each.mark in ("", "dash")]
    seats = playing if len(playing) > 1 else range(len(scores))
    return RoundPoints(
        deck.bounds(len(seats))[index], scores, {at: scores[at].value for at in seats}
    )


class Remark(NamedTuple):
    seat: int
    detail: str
    once: bool = False


@dataclass(frozen=True, slots=True)
class Points:
    """A game by seat."""

    deck: Deck
    names: Sequence[str]
    rounds: Sequence[RoundPoints | None]
    totals: Sequence[int | None]
    """As written."""
    adjustments: Sequence[int]
    left: Sequence[int] = ()
    is_over: bool = False
    """It is known to have ended, however many rounds it had."""
    # `settled` gives the rest.
    stated_totals: Sequence[int] | None = None
    why_unfinished: Remark | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def final_totals(self) -> dict[str, int]:
        return {name: self.sum_of(seat) for seat, name in enumerate(self.names)}

    def sum_of(self, seat: int) -> int:
        if self.stated_totals is not None:
            return self.stated_totals[seat] + self.adjustments[seat]
        total = self.adjustments[seat]
        for each in filter(None, self.rounds):
            if seat in each.points:
                total += each.points[seat] or 0
            elif seat not in self.left:
                total += stand_in(self.deck.rules, each.played)
        return total

    def unexplained(self, seat: int) -> int | None:
        """What the written total has that the rounds do not."""
        total = self.totals[seat]
        return None if total is None else total - self.sum_of(seat)

    def with_round(self, index: int, points: Mapping[int, int | None] | None) -> "Points":
        rounds, old = [*self.rounds], self.rounds[index]
        rounds[index] = replace(old, points=points) if old and points else None
        return replace(self, rounds=rounds)

    def remark(self, message: str, seat: int, index: int = 0, **numbers: int) -> Remark:
        facts = {name: words.signed(value) for name, value in numbers.items()}
        facts |= {
            "name": self.names[seat],
            "round": words.round_name(self.deck.rules.rounds[index]),
        }
        return Remark(seat, message % facts)

    def saying(self, remark: Remark, *, once: bool = False) -> "Points":
        return replace(self, remarks=(*self.remarks, remark._replace(once=once)))


def settled(written: Points) -> Points:
    scores = (pair for each in written.rounds if each for pair in enumerate(each.scores))
    left = {*written.left, *(seat for seat, score in scores if score.mark == "left")}
    game = _with_counts_as_points(replace(written, left=sorted(left)) if left else written)
    while filled := _filled_from_total(game) or _filled_from_deck(game) or _with_fantan_zero(game):
        game = filled
    game = _concluded(game)
    doubts = () if game.why_unfinished else tuple(_doubts(game))
    return replace(game, remarks=game.remarks + doubts) if doubts else game


def _entered(game: Points) -> list[tuple[int, RoundPoints]]:
    return [(index, each) for index, each in enumerate(game.rounds) if each]


def _with_blanks(game: Points) -> list[tuple[int, RoundPoints]]:
    return [(index, each) for index, each in _entered(game) if None in each.points.values()]


def _with_counts_as_points(game: Points) -> Points:
    """Only the totals can say that they are points as they stand."""
    priced = game
    for index, each in _entered(game):
        if (price := each.price) != 1:
            unsigned = _("%(round)s is written without minus signs. It is read as minus points")
            counts = _("%(round)s is written as counts. Each is read as %(price)s points")
            remark = game.remark(unsigned if price == -1 else counts, 0, index, price=price)
            points = {seat: value and value * price for seat, value in each.points.items()}
            priced = priced.with_round(index, points).saying(remark, once=True)
    if priced is game:
        return game
    return max(
        priced, game, key=lambda way: [*map(way.unexplained, range(len(way.names)))].count(0)
    )


def _filled(
    game: Points, index: int, each: RoundPoints, seats: Sequence[int], value: int
) -> Points:
    game = game.with_round(index, {**each.points, **dict.fromkeys(seats, value)})
    message = _("%(name)s has a blank in %(round)s. From the other numbers it must be %(points)s")
    return game.saying(game.remark(message, seats[0], index, points=value)) if value else game


def _filled_from_total(game: Points) -> Points | None:
    blanks = [(index, each, seat) for index, each in _with_blanks(game) for seat in each.blanks]
    seats = [seat for _index, _each, seat in blanks]
    for index, each, seat in blanks if all(game.rounds) else ():
        if (rest := game.unexplained(seat)) is not None and seats.count(seat) == 1:
            return _filled(game, index, each, [seat], rest)
    return None


def _filled_from_deck(game: Points) -> Points | None:
    for index, each in _with_blanks(game):
        sums, rest = each.bounds.sums, each.bounds.sums[0] - sum(each.played)
        if len(sums) == 1 and each.bounds.fits(each.played):
            return _filled(game, index, each, each.blanks, 0)
        if len(sums) == len(each.blanks) == 1 and rest in each.bounds.possible:
            return _filled(game, index, each, each.blanks, rest)
    return None


def _with_fantan_zero(game: Points) -> Points | None:
    """What is left is whoever went out of Fan Tan, in a game where no 0 is ever written."""
    for index, each in _with_blanks(game):
        seat, *others = each.blanks
        has_zeros = any(Score(0) in other.scores for _index, other in _entered(game))
        if each.bounds.round.is_fantan and not others and (each.scores[seat].mark or not has_zeros):
            remark = game.remark(_("A blank in %(round)s is read as 0"), seat, index)
            return _filled(game, index, each, [seat], 0).saying(remark, once=True)
    return None


def _concluded(game: Points) -> Points:
    """Where some round is still not whole, the totals stand for the game, or it is unfinished."""
    blanks, seats = _with_blanks(game), range(len(game.names))
    if all(game.rounds) and not blanks:
        return game
    # Totals that a formula keeps say nothing of the rounds to come.
    only_add_up = any(game.rounds) and not any(map(game.unexplained, seats))
    has_totals = None not in game.totals and not only_add_up
    if not has_totals and game.is_over and any(game.rounds) and not blanks:
        return game
    why_unfinished = None if has_totals else _why_unfinished(game)
    for index, each in blanks:
        message = _("%(name)s has a blank in %(round)s, so that round is left out")
        game = game.with_round(index, None).saying(game.remark(message, each.blanks[0], index))
    if why_unfinished:
        return replace(game, why_unfinished=why_unfinished)
    stated = [(game.totals[seat] or 0) - game.adjustments[seat] for seat in seats]
    return replace(game, stated_totals=stated)


def _why_unfinished(game: Points) -> Remark:
    if not any(game.rounds):
        return game.remark(_("%(name)s has no points"), game.totals.index(None))
    index, each = next(pair for pair in enumerate(game.rounds) if not pair[1] or pair[1].blanks)
    if not each:
        return game.remark(_("%(round)s has no points"), 0, index)
    message = _(
        "%(name)s has a blank in %(round)s that the other numbers do not settle. "
        "Fill it in, also if it is 0"
    )
    return game.remark(message, each.blanks[0], index)


def _doubts(game: Points) -> Iterator[Remark]:
    for index, each in _entered(game):
        if len(each.points) < len(game.names) and not game.is_over:
            seat = min({*range(len(game.names))}.difference(each.points))
            yield game.remark(_("%(name)s is read as absent from %(round)s"), seat, index)
        if doubt := _doubt_about_round(game, index, each):
            yield doubt
    if game.stated_totals is not None:
        if detail := game.deck.doubt_about(dict(zip(game.names, game.stated_totals, strict=True))):
            yield Remark(0, detail)
        return
    for seat, total in enumerate(game.totals):
        if total is not None and game.unexplained(seat):
            message = _(
                "%(name)s has a total of %(total)s, but the rounds add up to %(sum)s. "
                "The rounds count"
            )
            yield game.remark(message, seat, total=total, sum=game.sum_of(seat))


def _doubt_about_round(game: Points, index: int, each: RoundPoints) -> Remark | None:
    bounds, played = each.bounds, each.played
    for seat, value in zip(each.points, played, strict=True):
        if value not in bounds.possible:
            message = _("%(name)s has %(points)s in %(round)s, which the deck cannot give")
            return game.remark(message, seat, index, points=value)
    if len(bounds.sums) == 1 and not bounds.fits(played):
        message = _("%(round)s adds up to %(sum)s, but the deck gives %(expected)s")
        return game.remark(message, 0, index, sum=sum(played), expected=bounds.sums[0])
    if bounds.round.is_fantan and bounds.sums[0] > 0 and played.count(0) > 1:
        message = _("More than one player has 0 in %(round)s, but only one can go out")
        return game.remark(message, 0, index)
    return None
