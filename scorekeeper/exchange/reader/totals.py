"""Decides what each lone line is: a game's totals, a figure of other games, or unclear."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby

from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.exchange.book import Choices, Notice, Question, quoted
from scorekeeper.exchange.reader import figures
from scorekeeper.exchange.reader.cells import DASH, score_in
from scorekeeper.exchange.reader.games import (
    Draft,
    SheetGame,
    about_table_size,
    game_from,
    unreadable_cells,
)
from scorekeeper.exchange.reader.labels import is_called_a_figure, role_of, round_key_of
from scorekeeper.exchange.reader.lines import Line
from scorekeeper.exchange.reader.reading import LoneLine, Outcome, left_out, marks_of
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS

Result = SheetGame | LoneLine
_LAST_LINES = 8


def settle_lone_lines(results: Sequence[Result], choices: Choices) -> Iterator[tuple[int, Outcome]]:
    """Every game in the book's order, and what there is to say of the rest. Each with its sheet."""
    filled = [each for each in results if isinstance(each, SheetGame) or _is_filled_in(each)]
    measures = _measures(filled)
    unexplained = [each for each in filled if isinstance(each, LoneLine) and each not in measures]
    steps, asked = _running_totals(unexplained, choices)
    yield from ((each.sheet, each) for each in asked)
    has_games = {id(each.block) for each in unexplained if _looks_like_a_game(each)}
    has_rounds = any(isinstance(each, SheetGame) for each in filled)
    for each in filled:
        give_way()
        if isinstance(each, SheetGame):
            yield each.sheet, each
            continue
        if each in measures:
            outcomes = _as_figure(each, *measures[each])
        else:
            is_among_games = id(each.block) in has_games or (has_rounds and _is_stray_sum(each))
            outcomes = _as_game(each, steps.get(each), is_among_games, choices)
        yield from ((each.block.sheet, outcome) for outcome in outcomes)


def _is_filled_in(lone: LoneLine) -> bool:
    """A formula shows 0 in a row that nobody has filled in."""
    line = lone.line
    has_more = any(line.numbers.values()) or not all(score_in(each.text) for each in line.cells)
    return has_more or (line.has_stated_role and bool(line.numbers))


def _looks_like_a_game(lone: LoneLine) -> bool:
    line = lone.line
    is_plain = not (lone.is_among_rounds or is_called_a_figure(line.label))
    return is_plain and len(line.amounts) == len(line.numbers) and lone.deck.gives(line.numbers)


def _is_stray_sum(lone: LoneLine) -> bool:
    return is_called_a_figure(lone.line.label) and not lone.deck.gives(lone.line.numbers)


class _GamesSoFar:
    """The games so far, added up in each way that a book sums them."""

    def __init__(self) -> None:
        self.totals: list[figures.Totals] = []
        self.tallies: dict[Hashable, figures.Tally] = defaultdict(figures.Tally)
        self.latest: list[Hashable] = []
        self.section = 0

    def add(self, result: Result) -> None:
        if isinstance(result, SheetGame):
            sheet, when, totals = result.sheet, result.when, result.points.final_totals
        else:
            sheet, when, totals = result.block.sheet, result.line.when, dict(result.line.numbers)
        if not totals:
            return
        self.totals.append(totals)
        self.tallies.pop("last", None)
        year, month = when.played_on.year, when.played_on.month
        self.latest = ["last", ("section", self.section), when, (year, month), year]
        self.latest += [("sheet", sheet), "book"]
        for key in self.latest:
            self.tallies[key].add(totals)

    def explain(self, lone: LoneLine, keys: Sequence[Hashable]) -> str | None:
        amounts = lone.line.amounts
        tallies = (self.tallies[key] for key in keys if key in self.tallies)
        return next(filter(None, (each.explains(amounts) for each in tallies)), None)


def _measures(results: Sequence[Result]) -> dict[LoneLine, tuple[str, bool]]:
    """What each line that follows from other games is, and whether that is sure."""
    lone_lines = [
        each for each in results if isinstance(each, LoneLine) and _could_be_a_figure(each)
    ]
    if not lone_lines:
        return {}
    by_block = ([*run] for _block, run in groupby(lone_lines, lambda each: id(each.block)))
    at_an_end = {each for run in by_block for each in run[-_LAST_LINES:]}
    so_far, found = _GamesSoFar(), {}
    waiting: list[tuple[LoneLine, int]] = []
    follows_figure = False
    for each in results:
        give_way()
        if isinstance(each, LoneLine) and _could_be_a_figure(each):
            if verdict := _by_games_above(each, so_far, each in at_an_end):
                found[each], follows_figure = verdict, True
                continue
            if not _counts_as_a_game(each):
                waiting.append((each, so_far.section + follows_figure))
                continue
        so_far.section, follows_figure = so_far.section + follows_figure, False
        so_far.add(each)
    # Standings may also come before their games, or on a sheet of their own.
    for lone, section in waiting:
        when = lone.line.when
        keys = [
            "book",
            ("sheet", lone.block.sheet),
            when.played_on.year,
            when,
            ("section", section),
        ]
        if measure := so_far.explain(lone, keys):
            found[lone] = measure, True
    return found


def _could_be_a_figure(lone: LoneLine) -> bool:
    """A dated line with a cell that cannot be read is a game, and that cell is asked about."""
    line = lone.line
    is_readable = all(score_in(each.text) or each.name in line.amounts for each in line.cells)
    return not line.has_stated_role and (is_readable or not line.has_date_or_number)


def _has_its_day(line: Line) -> bool:
    return line.has_date_or_number and line.when.precision == "day" and not line.label


def _counts_as_a_game(lone: LoneLine) -> bool:
    """A game with a slip in it still has its day."""
    line = lone.line
    if lone.is_among_rounds or len(line.numbers) < MIN_PLAYERS or role_of(line.label) == "figure":
        return False
    if role_of(line.label) == "total":
        return lone.deck.gives(line.numbers)
    return _has_its_day(line) or _looks_like_a_game(lone)


def _by_games_above(
    lone: LoneLine, so_far: _GamesSoFar, is_at_an_end: bool
) -> tuple[str, bool] | None:
    line = lone.line
    summed = figures.summed_up(line.numbers, reversed(so_far.totals))
    if summed > 1:
        return "sum", True
    could_be_a_game = not lone.is_among_rounds and lone.deck.gives(line.numbers)
    if could_be_a_game and line.has_date_or_number and role_of(line.label) != "figure":
        return None
    if _has_its_day(line) and len(line.amounts) == len(line.numbers):
        return None
    if not _looks_like_a_game(lone):
        if summed:
            return "sum", True
        if could_be_a_game and role_of(line.label) == "total":
            return None
        measure = so_far.explain(lone, so_far.latest)
        return (measure, True) if measure else None
    # It could be a game that happens to equal the last, or the average of those above.
    if not (line.label or is_at_an_end or summed):
        return None
    measure = so_far.explain(lone, so_far.latest)
    # In a note, any remark above the scores passes for a label.
    is_labelled = bool(line.label) and not lone.block.is_note
    return (measure, is_labelled and len(line.numbers) > 2) if measure else None


def _running_totals(
    lines: Sequence[LoneLine], choices: Choices
) -> tuple[dict[LoneLine, Mapping[str, int]], list[Question]]:
    """Each game's own points, where every line has a game's points more than the one above."""
    steps: dict[LoneLine, Mapping[str, int]] = {}
    asked = []
    for _block, run in groupby(
        lines if choices.running != "no" else (), lambda each: id(each.block)
    ):
        plain = [each for each in run if not (each.is_among_rounds or each.line.has_stated_role)]
        plain = [each for each in plain if role_of(each.line.label) != "figure"]
        added = figures.steps_between(each.line.numbers for each in plain)
        own = {lone: _as_played(lone, step) for lone, step in zip(plain, added, strict=True)}
        grown = [
            lone for lone, step in own.items() if lone.deck.gives(step) and _builds_on(lone, step)
        ]
        if choices.running == "yes":
            # A book may start again from nothing, such as each evening.
            restarts = {each for each in own if each not in grown and _looks_like_a_game(each)}
            steps |= {lone: step for lone, step in own.items() if lone not in restarts}
        elif grown and 2 * len(grown) >= len(plain) - 1:
            steps |= {lone: own[lone] for lone in grown}
            detail = _("The numbers look like running totals over several games")
            answers = {
                "yes": _("Yes, they are running totals"),
                "no": _("No, each game stands alone"),
            }
            first = grown[0]
            asked.append(
                Question(first.block.sheet, first.line.row.number, detail, "running", answers)
            )
    return steps, asked


def _as_played(lone: LoneLine, step: Mapping[str, int]) -> Mapping[str, int]:
    """Whoever sits a game out may have their total written again. The deck may show that."""
    playing = {name: value for name, value in step.items() if value}
    return playing if lone.deck.gives(playing) and not lone.deck.gives(step) else step


def _builds_on(lone: LoneLine, step: Mapping[str, int]) -> bool:
    """Whether most of its players have a total above that it adds to."""
    return 2 * sum(lone.line.numbers[name] != value for name, value in step.items()) > len(step)


def _as_figure(lone: LoneLine, measure: str, is_sure: bool) -> Iterator[Outcome]:
    if is_sure:
        yield left_out(lone.block, lone.line, measure)
        yield from marks_of(lone.block, lone.line, "ignored")
    else:
        facts = {"text": _text_of(lone), "what": figures.in_words(measure)}
        yield _game_or_not(
            lone, _("%(text)s may be a game, or %(what)s of the games above", **facts)
        )


def _as_game(
    lone: LoneLine, step: Mapping[str, int] | None, is_among_games: bool, choices: Choices
) -> Iterator[Outcome]:
    block, line = lone.block, lone.line
    if not step and _is_unaccounted(lone, is_among_games):
        detail = _("%(text)s is no game or round, and does not follow from the other numbers")
        yield _game_or_not(lone, detail % {"text": _text_of(lone)})
        return
    if faults := [*unreadable_cells(block, line)]:
        yield from faults
        return
    dashes = [each for each in line.cells if score_in(each.text) == DASH]
    if dashes and not choices.dash and len(line.numbers) + len(dashes) > 1:
        answers = {"absent": _("Did not play"), "zero": _("0 points")}
        row, column = dashes[0].row.number, block.left + dashes[0].column
        yield Question(
            block.sheet, row, _("The dash may mean 0 or absent"), "dash", answers, column
        )
    zeros = {each.name: 0 for each in dashes if choices.dash == "zero"}
    totals = {**(step or line.numbers), **zeros}
    if len(totals) < MIN_PLAYERS:
        detail = _("%(text)s has only one score, and is left out", text=quoted(line.row.text))
        yield Notice(block.sheet, line.row.number, detail)
        yield from marks_of(block, line, "ignored")
    elif len(totals) > MAX_PLAYERS:
        yield about_table_size(block, line, len(totals))
    else:
        names = [each.name for each in line.cells if each.name in totals]
        rounds = [None] * len(lone.deck.rules.rounds)
        draft = Draft(
            block, lone.layout, lone.deck, names, rounds, (), line, totals, lone.adjustments
        )
        yield game_from(draft)
        yield from marks_of(block, line, "total")


def _is_unaccounted(lone: LoneLine, is_among_games: bool) -> bool:
    """A line that stands where games stand, dated or numbered as they are, is taken as written."""
    line = lone.line
    if line.has_stated_role:
        return False
    if lone.is_among_rounds or role_of(line.label) in ("figure", "adjustment"):
        return True
    if _is_stray_round(lone):
        return True
    if line.has_date_or_number or len(line.numbers) < MIN_PLAYERS:
        return False
    is_readable = all(score_in(each.text) for each in line.cells)
    is_off = not lone.deck.gives(line.numbers) and (is_readable or bool(line.label))
    is_a_ranking = role_of(line.label) == "total" and len(line.rows) > 1
    return is_among_games and (is_off or (is_called_a_figure(line.label) and not is_a_ranking))


def _is_stray_round(lone: LoneLine) -> bool:
    """A slip, such as a misspelt name, may part a round from its game. It is no game for that."""
    line, titles = lone.line, map(lone.block.header.cell, lone.layout.having("round"))
    is_a_round = round_key_of(line.label) or (line.label and "round" in map(role_of, titles))
    is_too_little = not lone.deck.is_more_than_a_round(line.numbers.values())
    return bool(is_a_round) and len(line.numbers) >= MIN_PLAYERS and is_too_little


def _text_of(lone: LoneLine) -> str:
    line = lone.line
    if line.column is not None and line.label:
        return quoted(line.label)
    return quoted(" ".join(row.text for row in line.rows))


def _game_or_not(lone: LoneLine, detail: str) -> Question:
    block, line, sheet = lone.block, lone.line, lone.block.sheet
    is_a_game = {} if lone.is_among_rounds else {"total": _("It is a game")}
    if line.column is None:
        leave_out = "no_game" if line.rows[1:] else "ignored"
        answers = is_a_game | {leave_out: _("Leave it out")}
        return Question(sheet, line.row.number, detail, f"row-{sheet}-{line.row.number}", answers)
    column, answers = block.left + line.column, is_a_game | {"ignored": _("Leave it out")}
    row = block.header.number or line.row.number
    return Question(sheet, row, detail, f"column-{sheet}-{column}", answers, column)
