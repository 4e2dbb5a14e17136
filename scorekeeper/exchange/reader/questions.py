"""The questions that a block can raise, each with the form field that settles it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise

from flask_babel import gettext as _

from scorekeeper.exchange.book import Question, quoted
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.calendar import Unclear
from scorekeeper.exchange.reader.cells import FAILED_FORMULA
from scorekeeper.exchange.reader.grid import Row

_MOST_GROUPINGS = 12


def about_cell(block: Block, row: int, at: int, detail: str) -> Question:
    """Settled by typing what should stand there, or by leaving out its row."""
    sheet, column = block.sheet, block.left + at
    whole = f"column-{sheet}-{column}" if row == block.header.number else f"row-{sheet}-{row}"
    return Question(sheet, row, detail, f"cell-{sheet}-{row}-{column}", {}, column, whole)


def why_no_number(cell: str, owner: str) -> str:
    facts = {"cell": quoted(cell), "column": quoted(owner)}
    if not FAILED_FORMULA.fullmatch(cell):
        return str(_("%(cell)s under %(column)s is not a whole number", **facts))
    if cell.startswith("="):
        return str(_("The formula %(cell)s under %(column)s has no value", **facts))
    return str(_("The cell under %(column)s holds the error %(cell)s", **facts))


def about_date(block: Block, row: Row, at: int, unclear: Unclear) -> Question:
    cell, sheet, column = quoted(row.cell(at)), block.sheet, block.left + at
    if unclear == "date_order":
        detail = _(
            "%(cell)s can be read with the day first or the month first, "
            "and the other dates do not settle it",
            cell=cell,
        )
        answers = {"day_first": _("03/04 is 3 April"), "month_first": _("03/04 is 4 March")}
        return Question(sheet, row.number, detail, "date_order", answers, column)
    if unclear == "jul":
        answers = {"christmas": _("Christmas"), "july": _("The month of July")}
        detail = _("%(cell)s can mean Christmas or July", cell=cell)
        return Question(sheet, row.number, detail, "jul", answers, column)
    if unclear == "new_year":
        detail = _("%(cell)s follows December. Write it with its year", cell=cell)
        return about_cell(block, row.number, at, detail)
    day = row.cell(at).partition(",")[0]
    answers = {f"{day}.01.": _("January"), f"{day}.10.": _("October")}
    detail = _("%(cell)s is a number, which may have lost a zero at its end", cell=cell)
    return Question(
        sheet, row.number, detail, f"cell-{sheet}-{row.number}-{column}", answers, column
    )


def about_rules(sheet: int, row: int, detail: str, column: int | None = None) -> Question:
    """Its answers are the group's rules, which the reader does not list."""
    return Question(sheet, row, detail, "rules", {}, column)


def about_words_for_a_name(sheet: int, row: int, text: str) -> Question:
    """Asked once for all the lines that have these words."""
    detail = _("%(text)s may be more than a name. Say whose score it is", text=quoted(text))
    names = (word.strip(",.") for word in text.split() if word[0].isupper())
    answers = {each: each for each in (*names, text)} if not text.islower() else {}
    return Question(sheet, row, detail, f"name-{text}", answers, None, f"row-{sheet}-{row}")


def about_missing_names(block: Block, first: Row, columns: Sequence[int]) -> Question:
    """The names may stand in a line that does not come apart into one for each column."""
    above = [row for row in (*block.titles, *block.body) if row.number < first.number][-1:]
    words = above[0].text.split() if above else []
    if len(words) < 2:
        detail = _("No column has the players’ names, and no row above the numbers has")
        field = f"row-{block.sheet}-{first.number}"
        return Question(block.sheet, first.number, detail, field, {"ignored": _("Leave it out")})
    detail = _(
        "%(words)s words stand over %(columns)s columns in %(line)s. Put commas between the names",
        words=len(words),
        columns=len(columns),
        line=quoted(above[0].text),
    )
    groupings = [*islice(_groupings(words, len(columns)), _MOST_GROUPINGS + 1)]
    answers = {each: each for each in groupings} if len(groupings) <= _MOST_GROUPINGS else {}
    number = above[0].number
    return Question(block.sheet, number, detail, f"header-{block.sheet}-{number}", answers)


def _groupings(words: Sequence[str], count: int) -> Iterator[str]:
    for cuts in combinations(range(1, len(words)), count - 1):
        yield ", ".join(" ".join(words[a:b]) for a, b in pairwise([0, *cuts, len(words)]))
