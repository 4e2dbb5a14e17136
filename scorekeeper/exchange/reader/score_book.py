"""Reads all the sheets of a score book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import (
    MAX_RULES,
    UNKNOWN_DATE,
    Book,
    Choices,
    FileGame,
    Finding,
    Notice,
    Question,
    row_refusal,
    too_many_games,
)
from scorekeeper.exchange.reader import questions
from scorekeeper.exchange.reader.blocks import Block, blocks_in, is_our_header
from scorekeeper.exchange.reader.calendar import Calendar, Habits
from scorekeeper.exchange.reader.cells import kind_of
from scorekeeper.exchange.reader.files import is_our_sheet_of_counts
from scorekeeper.exchange.reader.games import SheetGame, old_game
from scorekeeper.exchange.reader.grid import Grid, as_corrected
from scorekeeper.exchange.reader.layout import Context, Layout
from scorekeeper.exchange.reader.lines import name_and_key
from scorekeeper.exchange.reader.reading import LoneLine, Mark, Reading, read
from scorekeeper.exchange.reader.rulebook import Rulebook
from scorekeeper.exchange.reader.search import find_layout
from scorekeeper.exchange.reader.totals import settle_lone_lines
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.language import words
from scorekeeper.rules import Rules

Marks = Mapping[tuple[int, str, int], str]
"""What each row and column was read as, by sheet, "row" or "column", and number."""


@dataclass(frozen=True)
class ScoreBook:
    book: Book
    grids: Sequence[Grid]
    """With the person's corrections."""
    marks: Marks


def read_score_book(
    grids: Sequence[Grid], choices: Choices, house_rules: Sequence[Rules] = ()
) -> ScoreBook:
    grids = [as_corrected(grid, choices) for grid in grids]
    with_points = [grid for grid in grids if not is_our_sheet_of_counts(grid.rows)]
    results: list[SheetGame | LoneLine] = []
    findings: list[Finding] = []
    marks: dict[tuple[int, str, int], str] = {}
    for sheet, reading in _readings(with_points, choices, Rulebook.of(choices.rules, house_rules)):
        results += reading.results
        findings += reading.findings
        # Where blocks share a row or a column, the first one's mark stands.
        for place, role in reading.marks.items():
            marks.setdefault((sheet, *place), role)
    games = []
    for sheet, outcome in settle_lone_lines(results, choices):
        if isinstance(outcome, Mark):
            marks[sheet, outcome.axis, outcome.number] = outcome.role
        elif isinstance(outcome, SheetGame):
            games.append(outcome)
        elif not isinstance(outcome, LoneLine):
            findings.append(outcome)
    if len(games) > MAX_GAMES:
        raise too_many_games()
    findings += _about_the_whole(with_points, games, findings, choices)
    return ScoreBook(_book(games, findings, choices), grids, marks)


def _readings(
    grids: Sequence[Grid], choices: Choices, rulebook: Rulebook
) -> Iterator[tuple[int, Reading]]:
    texts = dict.fromkeys(cell for grid in grids for row in grid.rows for cell in row.cells)
    calendar = Calendar(Habits.of([*texts, *(grid.name for grid in grids)], choices))
    words = (name_and_key(text) for text in reversed(texts) if kind_of(text) == "word")
    spellings = {key: name for name, key in words}
    for grid in grids:
        dated = calendar.after_heading(grid.name) or calendar
        context = Context(dated, grid.name, rulebook, spellings, choices)
        for block in blocks_in(grid, choices.rows.get(grid.sheet, {})):
            layout, findings = find_layout(block, context)
            context = replace(context, rulebook=_with_definitions(context.rulebook, block, layout))
            reading = _read_in_one_order(block, layout, context)
            context = replace(reading.context, rulebook=context.rulebook)
            yield grid.sheet, replace(reading, findings=[*findings, *reading.findings])


def _read_in_one_order(block: Block, layout: Layout, context: Context) -> Reading:
    """Where unnamed rounds fit two orders, the block's other games may show which it is."""
    reading = read(block, layout, context)
    games = [each for each in reading.results if isinstance(each, SheetGame)]
    shown = {each.points.deck for each in games if not each.rival and all(each.points.rounds)}
    if len(shown) != 1 or not any(each.rival for each in games):
        return reading
    rulebook = replace(context.rulebook, usual=[*shown])
    return read(block, layout, replace(context, rulebook=rulebook))


def _with_definitions(rulebook: Rulebook, block: Block, layout: Layout) -> Rulebook:
    for names, definitions in zip(
        layout.having("rules"), layout.having("definition"), strict=False
    ):
        for row in (row for row in block.body if row.cell(definitions)):
            if row.cell(names) not in rulebook.defined and len(rulebook.defined) < MAX_RULES:
                try:
                    rulebook = rulebook.defining(row.cell(names), row.cell(definitions))
                except Refusal as refusal:
                    raise row_refusal(row.number, refusal.detail) from refusal
    return rulebook


def _about_the_whole(
    grids: Sequence[Grid], games: Sequence[SheetGame], findings: Sequence[Finding], choices: Choices
) -> list[Finding]:
    spoken_of = {each.sheet for each in games} | {each.sheet for each in findings}
    detail = _("No game was found. It takes names, and points for each of them")
    found: list[Finding] = [
        Notice(grid.sheet, grid.rows[0].number, detail)
        for grid in grids
        if grid.sheet not in spoken_of and not is_our_header(grid.rows[0])
    ]
    for game in games:
        if game.rival:
            one, other = (words.rules_name(each.rules) for each in (game.points.deck, game.rival))
            detail = _("The rounds fit both %(one)s and %(other)s", one=one, other=other)
            found.append(questions.about_rules(game.sheet, game.row, detail))
    # One sheet of a workbook may hold another game altogether.
    for grid in () if choices.rules else grids:
        own = [game for game in games if game.sheet == grid.sheet]
        misfits = [game for game in own if not game.fits]
        if 2 * len(misfits) > len(own) and not is_our_header(grid.rows[0]):
            detail = _(
                "Most of the games fit no rules: no game gives such totals. "
                "Name the rules if they are card games all the same"
            )
            found.append(questions.about_rules(grid.sheet, misfits[0].row, detail))
    return found


def _book(every: Sequence[SheetGame], findings: Sequence[Finding], choices: Choices) -> Book:
    unfinished = [game for game in every if game.points.why_unfinished]
    games = every
    if choices.unfinished != "keep":
        games = [game for game in every if not game.points.why_unfinished]
        notices = (game.notices[0] for game in unfinished)
        left_out = (
            replace(each, detail=_("%(why)s. It is left out", why=each.detail)) for each in notices
        )
        findings = [*findings, *left_out]
    if unfinished and not games and not choices.unfinished:
        first = unfinished[0].notices[0]
        answers = {"keep": _("Bring them in as unfinished"), "skip": _("Leave them out")}
        findings = [
            *findings,
            Question(first.sheet, first.row, first.detail, "unfinished", answers),
        ]

    def file_games() -> Iterator[FileGame]:
        when = UNKNOWN_DATE
        for each in games:
            # A game with no date keeps its place in the book, under a day that is never shown.
            when = when._replace(precision="unknown") if each.when == UNKNOWN_DATE else each.when
            try:
                old = old_game(each.points, when, each.note, each.place)
            except Refusal as refusal:
                raise row_refusal(each.row, refusal.detail) from refusal
            yield FileGame(each.sheet, each.row, old, each.notices)

    return Book(len(games), file_games, _each_question_once(findings), len(unfinished))


def _each_question_once(findings: Sequence[Finding]) -> list[Finding]:
    asked: dict[str, Question] = {}
    for each in findings:
        if isinstance(each, Question):
            asked.setdefault(each.field, each)
    return [*asked.values(), *(each for each in findings if not isinstance(each, Question))]
