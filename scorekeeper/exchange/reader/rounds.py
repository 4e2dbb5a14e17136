"""Asks the deck whether some lines are the rounds of one game, and by which rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.exchange.reader import figures
from scorekeeper.exchange.reader.cells import BLANK, DASH, Score, kind_of, score_in
from scorekeeper.exchange.reader.deck import Deck
from scorekeeper.exchange.reader.labels import numbered_as, round_key_of
from scorekeeper.exchange.reader.lines import Line
from scorekeeper.exchange.reader.points import RoundPoints, round_points
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS

# Rules that have no place for a round that the book names are far worse than a round that is off.
_COST_OF_NO_PLACE = 3


@dataclass(frozen=True)
class Rounds:
    deck: Deck
    names: Sequence[str]
    lines: Mapping[int, Line]
    """By their round's index, in the book's order."""
    points: Sequence[RoundPoints | None]
    merit: int
    """Rounds that the deck can give, less those that it cannot."""
    is_running: bool
    rival: Deck | None = None
    """Fits as well, with the rounds in another order."""

    @property
    def keys(self) -> list[str]:
        return [self.deck.rules.rounds[index].key for index in self.lines]

    def by_name(self, *, priced: bool) -> list[dict[str, int]]:
        """Each round's points, or with `priced` false its numbers as they are written."""
        return [
            {
                self.names[seat]: (value or 0) * (each.price if priced else 1)
                for seat, value in each.points.items()
            }
            for index in self.lines
            if (each := self.points[index])
        ]


def is_named(line: Line, decks: Sequence[Deck]) -> bool:
    return bool(round_key_of(line.label)) or any(each.rounds_called(line.label) for each in decks)


def best_rounds(lines: Sequence[Line], decks: Sequence[Deck]) -> Rounds | None:
    """Takes lines from the start. Of equals it gives the first rules, and points as written."""
    named = [line for line in lines if is_named(line, decks)]
    if not named and decks[0].is_more_than_a_round(lines[0].numbers.values()):
        return None
    best = None
    for found in _ways([*_without_sums(lines, named)], named, decks):
        if not best or found.merit > best.merit:
            best = found
        elif found.merit == best.merit and found.keys != best.keys and all(found.points):
            best = replace(best, rival=best.rival or found.deck)
        if best.merit == len(named) == len(lines):
            break
    return best if best and (len(named) > 1 or best.merit >= min(2, len(best.lines))) else None


def _without_sums(lines: Sequence[Line], named: Sequence[Line]) -> Iterator[Line]:
    above: list[Mapping[str, int]] = []
    for line in lines:
        is_full = len(above) > 1 and all(each.keys() <= line.numbers.keys() for each in above)
        if line in named or not is_full or figures.summed_up(line.numbers, above) < len(above):
            above.append(line.numbers)
            yield line


def _ways(lines: Sequence[Line], named: Sequence[Line], decks: Sequence[Deck]) -> Iterator[Rounds]:
    for deck in decks:
        placed = _placed(lines, deck)
        cost = _COST_OF_NO_PLACE * len({*named}.difference(placed.values()))
        for names in _possible_tables(placed, deck):
            for is_running in (False, True) if MIN_PLAYERS <= len(names) <= MAX_PLAYERS else ():
                points = _points(deck, placed, names, is_running)
                merit = sum(1 if each.fits else -1 for each in points if each) - cost
                yield Rounds(deck, names, placed, points, merit, is_running)


def _placed(lines: Sequence[Line], deck: Deck) -> dict[int, Line]:
    """Lines that name their round take it, and the others take the rest in order."""
    at_index: dict[int, int] = {}
    # Stikk is an old name for Grand, but also for Pass: beside Grand, or where it comes first.
    for at, line in sorted(enumerate(lines), key=lambda each: each[1].label.lower() == "stikk"):
        if at == 0 and line.label.lower() == "stikk" and len(lines) >= len(deck.rules.rounds):
            continue
        free = [index for index in deck.rounds_called(line.label) if index not in at_index]
        at_index |= dict.fromkeys(free[:1], at)
    spare = [
        at
        for at, line in enumerate(lines)
        if at not in at_index.values()
        and (deck.rounds_called(line.label) or not round_key_of(line.label))
    ]
    # Numbered columns may come in any order, as may the rows of a sheet that has been sorted.
    if all(lines[at].rows[1:] and numbered_as(lines[at].label) for at in spare):
        spare.sort(key=lambda at: int(re.findall(r"\d+", lines[at].label[:40])[0]))
    vacant = [index for index in range(len(deck.rules.rounds)) if index not in at_index]
    # Among named rounds, which of too many others is the missing one is not guessed.
    rivals = [at for at in spare if not deck.is_more_than_a_round(lines[at].numbers.values())]
    if not at_index or len(rivals) <= len(vacant):
        at_index |= zip(vacant, spare, strict=False)
    return {index: lines[at_index[index]] for index in sorted(at_index, key=at_index.__getitem__)}


def _possible_tables(placed: Mapping[int, Line], deck: Deck) -> Iterator[list[str]]:
    """Whoever has 0 in every round may look absent. Only the number of tricks shows otherwise."""
    cells = [cell for line in placed.values() for cell in line.cells]
    # A latecomer may have nothing but stand-in scores, which stand in square brackets.
    playing = {each.name for each in cells if kind_of(each.text) == "number" or "[" in each.text}
    names = [*dict.fromkeys(each.name for each in cells)]
    yield [name for name in names if name in playing]
    marked_absent = {each.name for each in cells if score_in(each.text) not in (BLANK, DASH)}
    unwritten = {*names} - playing - marked_absent
    unwritten = {each.name for each in cells if each.text} & unwritten or unwritten
    if len(unwritten) == 1 and 0 in placed and 0 < len(playing) < MAX_PLAYERS:
        first_round = [*placed[0].numbers.values()]
        if deck.bounds(len(playing) + 1)[0].fits(first_round):
            yield [name for name in names if name in playing | unwritten]


def _points(
    deck: Deck, placed: Mapping[int, Line], names: Sequence[str], is_running: bool
) -> list[RoundPoints | None]:
    points: list[RoundPoints | None] = [None] * len(deck.rules.rounds)
    in_order = sorted(placed.items())
    steps = figures.steps_between(line.numbers for _index, line in in_order)
    for index, line in in_order:
        scores = {each.name: score_in(each.text) or BLANK for each in line.cells}
        if is_running:
            scores |= {name: Score(value) for name, value in next(steps).items()}
        points[index] = round_points(deck, index, tuple(scores.get(each, BLANK) for each in names))
    return points
