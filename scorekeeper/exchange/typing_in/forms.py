"""The date and the points of a game that is typed in from paper."""

from collections.abc import Sequence
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import Form, StringField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import quoted
from scorekeeper.exchange.reader.calendar import typed_date
from scorekeeper.exchange.reader.cells import BLANK, score_in
from scorekeeper.exchange.reader.deck import deck_of
from scorekeeper.exchange.reader.points import Points, round_points, settled
from scorekeeper.rules import Rules
from scorekeeper.web.fields import WholeNumberField


class OldDateForm(Form):
    """Text, since a month or a year may be all that is known, and a calendar is slow to 1987."""

    played_on = StringField(_l("Date"))

    def validate_played_on(self, field: StringField) -> None:
        try:
            self.when = typed_date(field.data or "", field.name)
        except Refusal as refusal:
            raise ValidationError(refusal.detail) from None


class PointsField(WholeNumberField):
    """Reads a score as in a spreadsheet."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        cell = valuelist[0].strip() if valuelist else ""
        self.score = score_in(cell) or BLANK
        self.data = self.score.value
        if not score_in(cell):
            facts = {"cell": quoted(cell), "column": quoted(str(self.label.text))}
            raise ValueError(_("%(cell)s under %(column)s is not a whole number", **facts))


class OldPointsForm(BaseForm):
    def __init__(self, names: Sequence[str], rules: Rules, typed: "MultiDict[str, str]") -> None:
        self.names, self.rules, self._rounds = names, rules, range(1, len(rules.rounds) + 1)
        fields: dict[str, Any] = {
            f"{row}-{seat}": PointsField(name)
            for row in ("total", *self._rounds)
            for seat, name in enumerate(names)
        }
        fields["note"] = StringField(default="")
        super().__init__(fields)
        self.process(typed)

    def row(self, name: int | str) -> list[Any]:
        """The fields of a round, by its number, or of the totals."""
        return [self[f"{name}-{seat}"] for seat in range(len(self.names))]

    @property
    def has_rounds(self) -> bool:
        return any(any(field.raw_data or ()) for each in self._rounds for field in self.row(each))

    def points(self) -> Points:
        """Or a refusal, if they make no finished game."""
        deck = deck_of(self.rules)
        rounds = [
            round_points(deck, number - 1, tuple(field.score for field in self.row(number)))
            if any(field.data is not None for field in self.row(number))
            else None
            for number in self._rounds
        ]
        totals = [field.data for field in self.row("total")]
        points = settled(Points(deck, self.names, rounds, totals, [0] * len(self.names)))
        if points.why_unfinished:
            raise Refusal(points.why_unfinished.detail)
        return points


def refitted(
    typed: "MultiDict[str, str]", names: Sequence[str], rules: Rules
) -> "MultiDict[str, str]":
    """What was typed before the table or the rules were changed, where it belongs now."""
    seats = _moves(typed.get("typed-for", "").splitlines(), names)
    rounds = _moves(typed.get("typed-in", "").split(), [each.key for each in rules.rounds])
    rows = [("total", "total"), *((str(old + 1), str(new + 1)) for old, new in rounds)]
    moved = {
        f"{new_row}-{new}": typed.get(f"{old_row}-{old}", "")
        for old_row, new_row in rows
        for old, new in seats
    }
    return MultiDict(moved | {"note": typed.get("note", "")})


def _moves(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Each follows its name, or stays in its place if only the name there is another."""
    return [
        (at, at if new[at : at + 1] == [name] or name not in new else new.index(name))
        for at, name in enumerate(old)
        if name in new or (len(old) == len(new) and new[at] not in old)
    ]
