"""Naming a cup, and ticking who came."""

import re
from collections.abc import Iterable
from datetime import datetime

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import Form, HiddenField, SelectMultipleField, StringField, TextAreaField

from scorekeeper.base.names import name_key
from scorekeeper.base.refusals import Refusal
from scorekeeper.cups.actions import MAX_ENTRANTS
from scorekeeper.cups.draws import When
from scorekeeper.games.listing import known_players
from scorekeeper.groups.players import Named, players_by_id
from scorekeeper.web.fields import add_error, show_refusal


class TurnoutForm(Form):
    players = SelectMultipleField(validate_choice=False)
    newcomers = TextAreaField(_l("New names, with commas or one on each line"))
    clock = HiddenField()
    """The phone's date and time, which static/cups/clock.js fills in."""

    def offer(self, group_id: str, in_cup: Iterable[str] = ()) -> None:
        """Those in the cup, and whoever else plays in the group."""
        everyone = players_by_id(group_id)
        offered = {everyone[each] for each in in_cup if each in everyone}
        offered.update(known_players(group_id, MAX_ENTRANTS))
        self.offered = sorted(offered, key=lambda player: player.name_key)

    @property
    def chosen(self) -> list[Named]:
        """A name that is both ticked and typed counts once."""
        ticked = dict.fromkeys(self.players.data or ())
        ticked_names = {each.name_key for each in self.offered if each.id in ticked}
        typed = [name.strip() for name in re.split(r"[,;\t\n]", self.newcomers.data or "")]
        return [
            *(Named("", player_id) for player_id in ticked),
            *(Named(name) for name in typed if name and name_key(name) not in ticked_names),
        ]

    @property
    def when(self) -> When:
        if not self.clock.data:
            return When()
        try:
            clock = datetime.strptime(self.clock.data, "%Y-%m-%dT%H:%M:%S")
        except ValueError:
            raise Refusal(_("Must be a date, such as 2026-12-24")) from None
        return When(clock.date(), clock)

    def show(self, refusal: Refusal) -> None:
        if (refusal.field or "").startswith("players"):
            add_error(self.newcomers, refusal.detail)
        else:
            show_refusal(self, refusal)


class NewCupForm(TurnoutForm):
    name = StringField(_l("The cup’s name"))


class NameForm(Form):
    name = StringField(_l("The cup’s name"))


class EarlierForm(Form):
    earlier = TextAreaField(_l("A year and a name on each line"))
