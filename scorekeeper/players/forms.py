from flask_babel import lazy_gettext as _l
from wtforms import BooleanField, Form, StringField

from scorekeeper.web.fields import ChoiceField

# In the order of `data-colour` in static/web/players.css.
_COLOURS = (
    _l("Red"),
    _l("Blue"),
    _l("Yellow"),
    _l("Purple"),
    _l("Mint"),
    _l("Pink"),
    _l("Green"),
    _l("Indigo"),
    _l("Turquoise"),
    _l("Orange"),
)


class PlayerForm(Form):
    name = StringField(_l("Name"))
    short_name = StringField(_l("Short name, for where there is little room"))
    colour = ChoiceField(
        _l("Colour"),
        choices=lambda: [(str(number), str(name)) for number, name in enumerate(_COLOURS)],
    )
    retired = BooleanField(_l("Leave out of the suggestions for a new game"))


class MergeForm(Form):
    into = ChoiceField(_l("Is the same person as"))
