"""Reads a file of any kind, and says where in it something stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from flask_babel import gettext as _
from openpyxl.utils import get_column_letter

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import Book, Choices, Finding, Notice, Question, quoted
from scorekeeper.exchange.json_format.reader import read_json
from scorekeeper.exchange.reader.files import grids_in
from scorekeeper.exchange.reader.grid import Grid
from scorekeeper.exchange.reader.score_book import Marks, read_score_book
from scorekeeper.house_rules.actions import house_rules_of


@dataclass(frozen=True)
class Source:
    book: Book
    grids: Sequence[Grid]
    """Empty for a JSON file."""
    marks: Marks

    @classmethod
    def of(cls, file: IO[bytes], group_id: str, choices: Choices) -> "Source":
        """A JSON file's games are read as they are needed, so the file must stay open."""
        if not (grids := grids_in(file)):
            return cls(read_json(file), (), {})
        house_rules = [each.rules for each in house_rules_of(group_id)]
        read = read_score_book(grids, choices, house_rules)
        return cls(read.book, read.grids, read.marks)

    def require_games(self) -> None:
        """Or a refusal that says why the sheets have none."""
        findings = self.book.findings
        if self.book.size or any(isinstance(each, Question) for each in findings):
            return
        if why := next((each for each in findings if isinstance(each, Notice)), None):
            raise Refusal(f"{self.place_of(why)}: {why.detail}")

    def place_of(self, finding: Finding) -> str:
        """Such as `Row 3, column C`. Empty for what is not in the file."""
        if not finding.row:
            return ""
        if not self.grids:
            return str(_("Game no. %(row)s", row=finding.row))
        column = finding.column if isinstance(finding, Question) else None
        if column is None or self.grids[finding.sheet].is_note:
            place = _("Row %(row)s", row=finding.row)
        else:
            letter = get_column_letter(column + 1)
            place = _("Cell %(column)s%(row)s in row %(row)s", row=finding.row, column=letter)
        return self.on_its_sheet(finding, place)

    def on_its_sheet(self, finding: Finding, text: str) -> str:
        if len(self.grids) < 2:
            return text
        title = quoted(self.grids[finding.sheet].name)
        return str(_("Sheet %(title)s: %(detail)s", title=title, detail=text))
