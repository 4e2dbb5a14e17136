from flask_babel import lazy_gettext as _l
from wtforms import BooleanField, Form, HiddenField, StringField, TextAreaField

from scorekeeper.web.forms.fields import ChoiceField, DayField, WholeNumberField


class DateForm(Form):
    played_on = DayField(_l("Date"))


class DetailsForm(DateForm):
    place = StringField(_l("Where you played"))
    note = TextAreaField(_l("Note"))
    replaces = HiddenField()


class DealerForm(Form):
    round = ChoiceField(_l("Round"))
    dealer = ChoiceField(_l("Dealer"))
    unchecked = BooleanField()


class ClearForm(Form):
    replaces = WholeNumberField("replaces")
