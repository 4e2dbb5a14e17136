"""Reads a block by a layout. The same block and layout always give the same reading."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.exchange.book import Finding, LeftOut, Notice, Question, quoted
from scorekeeper.exchange.reader import figures, questions
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.cells import is_number, kind_of
from scorekeeper.exchange.reader.dates import date_in
from scorekeeper.exchange.reader.deck import Deck
from scorekeeper.exchange.reader.games import (
    Draft,
    SheetGame,
    about_table_size,
    game_from,
    unreadable_cells,
)
from scorekeeper.exchange.reader.labels import is_called_a_figure, role_of, round_key_of
from scorekeeper.exchange.reader.layout import Context, Layout
from scorekeeper.exchange.reader.lines import Line, name_and_key, sittings_of
from scorekeeper.exchange.reader.note_names import is_plainly_a_name
from scorekeeper.exchange.reader.rounds import Rounds, best_rounds, is_named
from scorekeeper.exchange.reader.rows import Rows, no_points, rows_of
from scorekeeper.language import words

_MOST_LINES = 100


@dataclass(frozen=True, slots=True, eq=False)
class LoneLine:
    """A line that is no round. Only the whole book can tell whether it is a game's totals."""

    block: Block
    layout: Layout
    line: Line
    deck: Deck
    adjustments: Sequence[Line] = ()
    is_among_rounds: bool = False


class Mark(NamedTuple):
    """What a row or a column was read as, for the grid in the preview."""

    axis: str
    number: int
    role: str


Outcome = SheetGame | LoneLine | Finding | Mark


@dataclass(frozen=True)
class Reading:
    results: Sequence[SheetGame | LoneLine]
    """In the book's order."""
    findings: Sequence[Finding]
    marks: Mapping[tuple[str, int], str]
    """By "row" or "column", and the sheet's number for it."""
    context: Context
    """For the next block."""


def read(block: Block, layout: Layout, context: Context) -> Reading:
    marks = {("column", block.left + at): role for at, role in layout.columns.items()}
    if not layout.points:
        titles = Block(block.sheet, block.is_note, titles=[*block.titles, *block.body])
        return Reading((), (), marks, rows_of(titles, Layout({}, layout.rows), context).context)
    rows = rows_of(block, layout, context)
    marks |= {("row", number): role for number, role in rows.marks.items()}
    results: list[SheetGame | LoneLine] = []
    findings = [*rows.findings]
    for outcome in _outcomes(block, layout, rows):
        if isinstance(outcome, Mark):
            marks[outcome.axis, outcome.number] = outcome.role
        elif isinstance(outcome, SheetGame | LoneLine):
            results.append(outcome)
        else:
            findings.append(outcome)
    results.sort(key=lambda each: each.row if isinstance(each, SheetGame) else each.line.row.number)
    return Reading(results, findings, marks, rows.context)


def marks_of(block: Block, line: Line, role: str) -> Iterator[Mark]:
    if line.column is not None:
        yield Mark("column", block.left + line.column, role)
    else:
        yield from (Mark("row", row.number, role) for row in line.rows)


def left_out(block: Block, line: Line, measure: str) -> LeftOut:
    facts = {"title": quoted(line.label or line.row.text), "what": figures.in_words(measure)}
    if line.column is None:
        detail = _("the row %(title)s, which is %(what)s of other rows", **facts)
    else:
        detail = _("the column %(title)s, which is %(what)s of other columns", **facts)
    return LeftOut(block.sheet, line.row.number, detail)


def _outcomes(block: Block, layout: Layout, rows: Rows) -> Iterator[Outcome]:
    if faults := [*_header_questions(block, layout, rows)]:
        yield from faults
        return
    yield from _dated_columns(block, layout, rows.context)
    if not layout.has_names_in_header:
        yield from (Mark("row", each.row.number, "player") for each in rows.scored)
    for sitting in sittings_of(block, layout, rows):
        lines = [line for line in sitting if layout.rows.get(line.row.number) != "no_game"]
        yield from _unclear_names(block, lines, rows.context)
        at = 0
        while at < len(lines):
            give_way()
            outcomes, used = _first_game(block, layout, lines[at : at + _MOST_LINES], rows.context)
            yield from outcomes
            at += used


def _header_questions(block: Block, layout: Layout, rows: Rows) -> Iterator[Question]:
    if not layout.has_names_in_header or not rows.scored:
        return
    header = block.header
    filled = [at for at in layout.points if any(each.row.cell(at) for each in rows.scored)]
    titles = [header.cell(at) for at in filled]
    not_names = sum(
        not each or bool(round_key_of(each)) or kind_of(each) != "word" for each in titles
    )
    if 3 * not_names > 2 * len(titles):
        yield questions.about_missing_names(block, rows.scored[0].row, filled)
        return
    yield from _lines_of_other_names(block, rows, filled)
    seen: Counter[str] = Counter()
    for at, title in zip(filled, titles, strict=True):
        name, key = name_and_key(title)
        seen[key] += 1
        if not name:
            cell = next(filter(None, (each.row.cell(at) for each in rows.scored)))
            detail = _("%(cell)s is in a column with no header", cell=quoted(cell))
            yield questions.about_cell(block, header.number, at, detail)
        elif seen[key] > 1:
            detail = _("%(name)s is listed twice. Add an initial if they are two people", name=name)
            yield questions.about_cell(block, header.number, at, detail)


def _lines_of_other_names(block: Block, rows: Rows, columns: Sequence[int]) -> Iterator[Question]:
    """In a note, names that do not come apart rightly must not pass for a heading."""
    names = {word for title in block.header.cells for word in title.split()}
    for above, row in pairwise(block.body if block.is_note else ()):
        if rows.marks.get(above.number) == "heading" and row.number not in rows.marks:
            line = [word.strip(",") for word in above.text.split() if word not in ("og", "and")]
            is_names = len(line) >= len(columns) or len(names.intersection(line)) > 1
            if is_names and all(word[:1].isupper() for word in line):
                yield questions.about_missing_names(block, row, [*filter(row.cell, columns)])


def _unclear_names(block: Block, lines: Sequence[Line], context: Context) -> Iterator[Question]:
    """In a note, words may stick to a name. Our own "Share as text" has none but names."""
    if not block.is_note:
        return
    for line in (each for each in lines if " · " not in each.title):
        for cell in line.cells:
            is_answered = cell.name in context.choices.names
            if cell.name_column is not None and not (is_answered or is_plainly_a_name(cell.name)):
                yield questions.about_words_for_a_name(block.sheet, cell.row.number, cell.name)


def _dated_columns(block: Block, layout: Layout, context: Context) -> Iterator[Question]:
    for at in () if layout.has_names_in_header or block.is_our_export else layout.points:
        title = block.header.cell(at)
        if date_in(title) and (unclear := context.calendar.after_date(title).unclear):
            yield questions.about_date(block, block.header, at, unclear)


def _first_game(
    block: Block, layout: Layout, lines: Sequence[Line], context: Context
) -> tuple[list[Outcome], int]:
    """Reads what the lines start with. Also gives how many lines that took."""
    first = lines[0]
    decks, findings = _decks(block, layout, first, context)
    if not decks:
        return [*findings], len(lines)
    run = _one_games_lines(lines, decks)
    candidates = [line for line in run if _role(line, decks) == "round"]
    is_closed = first.column is None and _role(first, decks) not in ("round", "total")
    rounds = best_rounds(candidates, decks) if candidates and not is_closed else None
    if rounds and (first.column is not None or _begins_with(first, rounds, run, decks)):
        run = _until_its_end(run, rounds, decks)
        return [*findings, *_game_of_rounds(block, layout, run, rounds, decks)], len(run)
    return _without_rounds(block, layout, lines, decks, findings)


def _without_rounds(
    block: Block,
    layout: Layout,
    lines: Sequence[Line],
    decks: Sequence[Deck],
    findings: Sequence[Finding],
) -> tuple[list[Outcome], int]:
    first = lines[0]
    if first.column is None:
        # An adjustment belongs to the totals above it.
        others = (at for at, line in enumerate(lines) if at and _role(line, decks) != "adjustment")
        lines = lines[: next(others, len(lines))]
    elif sum(is_named(line, decks) and any(line.numbers.values()) for line in lines) > 1:
        return [about_table_size(block, first, len(first.cells))], len(lines)
    adjustments = [line for line in lines if _role(line, decks) == "adjustment"]
    rest = [line for line in lines if line not in adjustments]
    if len(rest) != 1:
        adjustments, rest = [], [*lines]
    lone = [LoneLine(block, layout, line, decks[0], adjustments) for line in rest]
    return [*findings, *lone], len(lines)


def _decks(
    block: Block, layout: Layout, line: Line, context: Context
) -> tuple[Sequence[Deck], list[Finding]]:
    """The file's own word on a game comes first, then the person's choice, then a title."""
    rulebook = context.rulebook
    cells = (
        (row, at) for at in layout.having("rules") for row in line.rows if kind_of(row.cell(at))
    )
    row, at = next(cells, (line.row, None))
    if at is None:
        notes = [line.row.cell(each) for each in layout.having("note")]
        named = next((each for each in notes if rulebook.called(each) and not is_number(each)), "")
        # A remark such as "Spilte 7-kamp" counts where the totals bear it out.
        mentioned = rulebook.mentioned_in(" ".join([line.label, *notes]))
        if mentioned and not (named or rulebook.chosen) and mentioned.gives(line.numbers):
            return [mentioned, *rulebook.usual], []
        return rulebook.under(named or line.title), []
    if found := rulebook.called(row.cell(at)) or rulebook.mentioned_in(row.cell(at)):
        return [found], []
    name = quoted(row.cell(at))
    if not rulebook.chosen:
        detail = _("The group has no rules called %(name)s", name=name)
        return [], [questions.about_rules(block.sheet, row.number, detail, block.left + at)]
    chosen = words.rules_name(rulebook.chosen.rules)
    detail = _("The rules %(name)s are read as %(chosen)s", name=name, chosen=chosen)
    return rulebook.usual, [Notice(block.sheet, row.number, detail, once=True)]


def _role(line: Line, decks: Sequence[Deck]) -> str:
    """What its label makes it: "total", "adjustment", "figure", or else perhaps a "round"."""
    role = role_of(line.label)
    if role in ("total", "adjustment"):
        return role
    return "figure" if is_called_a_figure(line.label) and not is_named(line, decks) else "round"


def _one_games_lines(lines: Sequence[Line], decks: Sequence[Deck]) -> Sequence[Line]:
    """Among rows, a label that comes again ends them."""
    if lines[0].column is not None:
        return lines
    most, labels = max(len(each.rules.rounds) for each in decks), list[str]()
    for at, line in enumerate(lines):
        if _role(line, decks) == "round":
            is_again = line.label in labels and (labels[-1] != line.label or is_named(line, decks))
            if len(labels) > most or (line.label and is_again):
                return lines[:at]
            labels.append(line.label)
    return lines


def _begins_with(first: Line, rounds: Rounds, run: Sequence[Line], decks: Sequence[Deck]) -> bool:
    """A ranking may stand above its own rounds, as in "Share as text"."""
    if first in rounds.lines.values():
        return True
    if run[1] not in rounds.lines.values() or not first.numbers.keys() <= {*rounds.names}:
        return False
    has_total_below = any(_role(line, decks) == "total" for line in run[1:])
    is_ranking = _role(first, decks) == "total" and len(first.rows) > 1 and not has_total_below
    return is_ranking or (_is_total(first, rounds, decks) and not has_total_below)


def _is_total(line: Line, rounds: Rounds, decks: Sequence[Deck]) -> bool:
    """With no word for it, at least half of its numbers must be the sums of the rounds."""
    role = _role(line, decks)
    if role == "total" and (line.column is not None or rounds.deck.gives(line.numbers)):
        return True
    if role not in ("total", "round") or is_named(line, decks):
        return False
    sums: Counter[str] = Counter()
    for each in rounds.by_name(priced=True):
        sums.update(each)
    agreeing = sum(sums[name] == value for name, value in line.numbers.items())
    return 2 * agreeing >= len(line.numbers) > 0 or (role == "total" and len(line.numbers) < 2)


def _until_its_end(run: Sequence[Line], rounds: Rounds, decks: Sequence[Deck]) -> Sequence[Line]:
    """Among rows, a game ends with its last round, any adjustments and its total."""
    if run[0].column is not None:
        return run
    end = 1 + max(map(run.index, rounds.lines.values()))
    while end < len(run) and (_role(run[end], decks) == "adjustment" or is_named(run[end], decks)):
        end += 1
    return run[: end + (end < len(run) and _is_total(run[end], rounds, decks))]


def _game_of_rounds(
    block: Block, layout: Layout, run: Sequence[Line], rounds: Rounds, decks: Sequence[Deck]
) -> Iterator[Outcome]:
    placed, rules = [*rounds.lines.values()], rounds.deck.rules
    adjustments = [
        line for line in run if _role(line, decks) == "adjustment" and line not in placed
    ]
    spare = [line for line in run if line not in placed and line not in adjustments]
    first, last = run.index(placed[0]), run.index(placed[-1])
    around = [line for line in (*run[last:], *run[:first]) if line in spare]
    total = next((line for line in around if _is_total(line, rounds, decks)), None)
    totals = total.numbers if total else {}
    draft = Draft(
        block, layout, rounds.deck, rounds.names, rounds.points, placed, total, totals, adjustments
    )
    game = game_from(draft)
    yield (
        replace(game, rival=rounds.rival) if rounds.rival and isinstance(game, SheetGame) else game
    )
    yield from _about_rounds(block, rounds)
    for index, line in rounds.lines.items():
        yield from marks_of(block, line, words.round_name(rules.rounds[index]))
    for line in spare:
        if line is total:
            yield from marks_of(block, line, "total")
        else:
            yield from _beside_rounds(block, layout, line, rounds, decks)


def _about_rounds(block: Block, rounds: Rounds) -> Iterator[Finding]:
    lead = next(iter(rounds.lines.values()))
    for cell in lead.cells:
        if cell.name_column is not None and cell.name not in rounds.names and not cell.text:
            yield no_points(block, cell.row, cell.name)
    if rounds.is_running:
        detail = _("The rounds are written as running totals, and are read so")
        yield Notice(block.sheet, lead.row.number, detail, once=True)


def _beside_rounds(
    block: Block, layout: Layout, line: Line, rounds: Rounds, decks: Sequence[Deck]
) -> Iterator[Outcome]:
    if is_named(line, decks):
        yield from unreadable_cells(block, line)
        facts = {"column": quoted(line.label), "rules": words.rules_name(rounds.deck.rules)}
        detail = _("%(column)s has points, but %(rules)s has no round for them", **facts)
        yield questions.about_rules(block.sheet, line.row.number, detail)
        return
    ways = (rounds.by_name(priced=True), rounds.by_name(priced=False))
    if measure := figures.of_rounds(line.amounts, ways):
        yield left_out(block, line, measure)
        yield from marks_of(block, line, "ignored")
    else:
        yield LoneLine(block, layout, line, rounds.deck, is_among_rounds=True)
