"""Who sits where, and who deals first."""

from collections.abc import Sequence
from typing import Any

from flask import abort
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict
from wtforms import FieldList, Form, StringField

from scorekeeper.rules.model import MAX_PLAYERS
from scorekeeper.store.refusals import Refusal
from scorekeeper.web.forms.fields import WholeNumberField, add_error, show_refusal


class RowsForm(Form):
    """A form with numbered rows."""

    class Meta:
        def wrap_formdata(self, _form: Form, sent: "MultiDict[str, str] | None") -> Any:
            # WTForms would crash on a row number such as "²", or one with thousands of digits.
            if any(not name.isascii() or len(name) > 100 for name in sent or ()):
                abort(400)
            return sent


class TableForm(RowsForm):
    """Eight rows, of which the empty ones are skipped."""

    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS + 1)
    first_dealer = WholeNumberField(default=0)

    @property
    def names(self) -> list[str]:
        return [self.players[row].data or "" for row in self._filled_rows]

    @property
    def dealer_seat(self) -> int:
        return self._filled_rows.index(self.first_dealer.data or 0) if self.names else 0

    def validate(self, extra_validators: Any = None) -> bool:
        valid = super().validate(extra_validators)
        if self.names and self.first_dealer.data not in self._filled_rows:
            self.first_dealer.errors = [_("Choose who deals first")]
            return False
        return valid

    def drop_spare_rows(self, needed: int) -> None:
        while len(self.players) > needed and len(self.players) - 1 not in self._filled_rows:
            self.players.pop_entry()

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
