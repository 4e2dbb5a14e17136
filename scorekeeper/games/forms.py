"""The fields that start a game without JavaScript."""

from collections.abc import Sequence

from flask_babel import lazy_gettext as _l
from wtforms import FieldList, Form, StringField

from scorekeeper.base.refusals import Refusal
from scorekeeper.rules.model import MAX_PLAYERS
from scorekeeper.web.fields import DayField, RowsForm, add_error, show_refusal


class TableForm(RowsForm):
    """Eight names from the first dealer on, of which the empty ones are skipped."""

    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS + 1)

    @property
    def names(self) -> list[str]:
        return [self.players[row].data or "" for row in self._filled_rows]

    def show(self, refusal: Refusal) -> None:
        kind, _dot, seat = (refusal.field or "").partition(".")
        if kind != "players":
            show_refusal(self, refusal)
        elif seat:
            add_error(self.players[self._filled_rows[int(seat)]], refusal.detail)
        else:
            self.form_errors.append(refusal.detail)

    @property
    def _filled_rows(self) -> Sequence[int]:
        return [row for row, field in enumerate(self.players) if (field.data or "").strip()]


class DateForm(Form):
    played_on = DayField(_l("Date"))
