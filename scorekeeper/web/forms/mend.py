from flask_babel import lazy_gettext as _l
from wtforms import BooleanField, Form

from scorekeeper.web.forms.fields import ChoiceField, DayField, WholeNumberField


class DateForm(Form):
    played_on = DayField(_l("Date"))


class DealerForm(Form):
    round = ChoiceField(_l("Round"))
    dealer = ChoiceField(_l("Dealer"))
    unchecked = BooleanField()


class ClearForm(Form):
    replaces = WholeNumberField("replaces")
