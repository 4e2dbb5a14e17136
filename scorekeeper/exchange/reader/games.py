"""A game as a score book has it, and the same as a game's state."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from flask_babel import gettext as _

from scorekeeper.base.database import new_id
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import Notice, Question, When
from scorekeeper.exchange.old_games import OldGame, stand_in_id
from scorekeeper.exchange.reader import questions
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.calendar import doubt_about_date
from scorekeeper.exchange.reader.cells import FAILED_FORMULA, Score, is_number, score_in
from scorekeeper.exchange.reader.deck import Deck
from scorekeeper.exchange.reader.labels import ENDED_EARLY, numbered_as, role_of
from scorekeeper.exchange.reader.layout import Layout
from scorekeeper.exchange.reader.lines import Cell, Line
from scorekeeper.exchange.reader.points import Points, RoundPoints, settled
from scorekeeper.games.texts import clean_note, clean_place
from scorekeeper.groups.players import clean_table
from scorekeeper.rules import RulesError
from scorekeeper.rules.entries import require_sound
from scorekeeper.rules.state import new_game


@dataclass(frozen=True, slots=True)
class SheetGame:
    sheet: int
    row: int
    when: When
    points: Points
    note: str
    place: str
    notices: Sequence[Notice]
    rival: Deck | None = None
    """Fits its rounds as well, in another order."""

    @property
    def fits(self) -> bool:
        """Whether its rules could give it, but for a slip or two."""
        points = self.points
        if points.stated_totals is not None:
            return points.deck.gives(dict(zip(points.names, points.stated_totals, strict=True)))
        rounds = [each.fits for each in points.rounds if each]
        return 2 * sum(rounds) >= len(rounds)


@dataclass(frozen=True, slots=True)
class Draft:
    """The lines that make one game."""

    block: Block
    layout: Layout
    deck: Deck
    names: Sequence[str]
    rounds: Sequence[RoundPoints | None]
    round_lines: Sequence[Line]
    total_line: Line | None
    totals: Mapping[str, int]
    adjustments: Sequence[Line]

    @property
    def lines(self) -> list[Line]:
        return [*self.round_lines, *filter(None, [self.total_line]), *self.adjustments]


def game_from(draft: Draft) -> SheetGame | Question:
    lead, sheet = draft.lines[0], draft.block.sheet
    cells = {cell.name: cell for line in draft.lines[::-1] for cell in line.cells}
    if question := next(_questions(draft, cells), None):
        return question
    try:
        names = clean_table(draft.names)
        note, place = clean_note(_texts(draft, "note")), clean_place(_texts(draft, "place"))
    except Refusal as refusal:
        return _about_refusal(draft, cells, refusal)
    points = settled(
        Points(
            draft.deck,
            names,
            draft.rounds,
            [draft.totals.get(name) for name in draft.names],
            [sum(each.numbers.get(name, 0) for each in draft.adjustments) for name in draft.names],
            [seat for seat, name in enumerate(draft.names) if _has_left(draft, cells[name])],
            is_over=draft.block.is_our_export or bool(ENDED_EARLY.search(lead.title)),
        )
    )
    if (why := points.why_unfinished) and _seems_misread(draft, points):
        name = draft.names[why.seat]
        cells_of_name = (
            cell for line in draft.round_lines for cell in line.cells if cell.name == name
        )
        blank = next((each for each in cells_of_name if not is_number(each.text)), cells[name])
        return questions.about_cell(draft.block, blank.row.number, blank.column, why.detail)
    rows = [cells[name].row.number for name in draft.names]
    notices = [Notice(sheet, rows[seat], detail, once) for seat, detail, once in points.remarks]
    if doubt := doubt_about_date(lead.date_cell, lead.when):
        notices.append(Notice(sheet, rows[0], doubt))
    if why := points.why_unfinished:
        detail = _("The game is not finished. %(why)s", why=why.detail)
        notices.insert(0, Notice(sheet, rows[why.seat], detail))
    return SheetGame(sheet, rows[0], lead.when, points, note, place, notices)


def _seems_misread(draft: Draft, points: Points) -> bool:
    """Rather than unfinished: it has every round, yet one is off, or several have blanks."""
    if not all(draft.rounds):
        return False
    is_played_out = all(each and any(each.played) for each in draft.rounds)
    is_off = not all(each.fits for each in points.rounds if each)
    with_blanks = [each for each in draft.rounds if each and each.blanks]
    return is_off or (is_played_out and len(with_blanks) > 1)


def _questions(draft: Draft, cells: Mapping[str, Cell]) -> Iterator[Question]:
    block = draft.block
    for line in draft.lines:
        yield from unreadable_cells(block, line)
    for name, cell in cells.items():
        if draft.totals.get(name) and name not in draft.names:
            detail = _("%(name)s has a total, but no rounds", name=name)
            yield questions.about_cell(block, cell.row.number, cell.column, detail)
        if FAILED_FORMULA.fullmatch(name) and name in draft.names and not block.is_our_export:
            yield about_name(block, cell, questions.why_no_number(name, _("Name")))


def unreadable_cells(block: Block, line: Line) -> Iterator[Question]:
    for cell in line.cells:
        if not score_in(cell.text):
            owner = line.label if line.column is not None and line.label else cell.name
            detail = questions.why_no_number(cell.text, owner)
            yield questions.about_cell(block, cell.row.number, cell.column, detail)


def about_name(block: Block, cell: Cell, detail: str) -> Question:
    if cell.name_column is None:
        return questions.about_cell(block, block.header.number, cell.column, detail)
    return questions.about_cell(block, cell.row.number, cell.name_column, detail)


def about_table_size(block: Block, line: Line, count: int) -> Question:
    """A mistyped date parts its row from the others, so that is named first."""
    size = _("A game has 2 to 8 players, and this one has %(count)s", count=count)
    detail = doubt_about_date(line.date_cell, line.when) or size
    field = f"row-{block.sheet}-{line.row.number}"
    return Question(block.sheet, line.row.number, detail, field, {"no_game": _("Leave it out")})


def _about_refusal(draft: Draft, cells: Mapping[str, Cell], refusal: Refusal) -> Question:
    field, _dot, seat = (refusal.field or "").partition(".")
    if seat:
        return about_name(draft.block, cells[draft.names[int(seat)]], refusal.detail)
    if field == "players":
        return about_table_size(draft.block, draft.lines[0], len(draft.names))
    row, at, _text = max(_text_cells(draft, field), key=lambda each: len(each[2]))
    return questions.about_cell(draft.block, row, at, refusal.detail)


def _text_cells(draft: Draft, role: str) -> Iterator[tuple[int, int, str]]:
    columns, label = draft.layout.having(role), draft.lines[0].label
    # Beside totals alone, the words that could have named a round are a note.
    is_a_note = not (draft.round_lines or numbered_as(label) or role_of(label))
    labels = draft.layout.having("round") if role == "note" and is_a_note else []
    rows = {cell.row.number: cell.row for line in draft.lines for cell in line.cells}
    for number, row in sorted(rows.items()):
        for at in sorted(columns + [at for at in labels if row.cell(at) == label]):
            if row.cell(at):
                yield number, at, row.cell(at)


def _texts(draft: Draft, role: str) -> str:
    return " · ".join(dict.fromkeys(text for _row, _at, text in _text_cells(draft, role)))


def _has_left(draft: Draft, cell: Cell) -> bool:
    totals = draft.total_line.cells if draft.total_line else ()
    texts = [each.text for each in totals if each.name == cell.name]
    for at in draft.layout.having("remarks"):
        texts += cell.row.cell(at).split(". ")
    return Score(None, "left") in map(score_in, texts)


def old_game(points: Points, when: When, note: str = "", place: str = "") -> OldGame:
    ids, rules = [*map(stand_in_id, points.names)], points.deck.rules
    state = new_game(rules, ids, ids[0], when.played_on.isoformat(), laps=1)
    for turn, (round_, each) in enumerate(
        zip(state["rounds"].values(), points.rounds, strict=True)
    ):
        if each:
            dealer = turn % len(ids)
            seats = sorted(each.points, key=lambda seat: seat <= dealer)
            round_["dealer"] = ids[dealer]
            round_["entry"] = {
                "players": [ids[seat] for seat in seats],
                "points": [each.points[seat] or 0 for seat in seats],
            }
    added = ((each, by) for each, by in zip(ids, points.adjustments, strict=True) if by)
    stated = points.stated_totals
    state |= {
        "adjustments": [
            {"id": new_id(), "player": each, "points": by, "reason": ""} for each, by in added
        ],
        "left": [ids[seat] for seat in points.left],
        "stated_totals": dict(zip(ids, stated, strict=True)) if stated else None,
        "ended": not (all(points.rounds) or stated or points.why_unfinished),
        "date_precision": when.precision,
        "note": note,
        "place": place,
    }
    try:
        # Nothing else in it can be unsound.
        if state["left"] or state["adjustments"]:
            require_sound(state)
    except RulesError as error:
        raise Refusal(_("Too many have left the game, or an adjustment is too large")) from error
    return OldGame(state, rules, dict(zip(ids, points.names, strict=True)))
