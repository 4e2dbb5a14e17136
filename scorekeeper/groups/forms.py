import re

from flask_babel import lazy_gettext as _l
from wtforms import Form, StringField


class JoinForm(Form):
    link = StringField(_l("Paste the link here"), default="")

    @property
    def key(self) -> str:
        """Found also in a whole pasted message."""
        found = re.search(r"\b[0-9a-f]{32}\b", (self.link.data or "").lower())
        return found[0] if found else ""


class GroupNameForm(Form):
    name = StringField(_l("Name of the group"), default="")
