"""The part of a form that chooses a game's rules."""

from dataclasses import dataclass
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form

from scorekeeper.language import words
from scorekeeper.rules import PRESETS, Rules, preset
from scorekeeper.rules.cards import SEVEN, SUITS, Card
from scorekeeper.rules.errors import HolderOfAnySeven
from scorekeeper.rules.presets import QUEEN_POINTS, changed_options
from scorekeeper.web.forms.fields import ChoiceField, add_error


@dataclass(frozen=True)
class Offer:
    value: str
    rules: Rules


class RulesChoiceForm(Form):
    """An option left empty is as the chosen rules have it, so that no script is needed."""

    rules = ChoiceField(_l("Rules"))
    queen_points = ChoiceField(_l("A queen costs"), default="")
    opening_seven = ChoiceField(_l("Fan Tan opens with"), default="")
    fantan_starter = ChoiceField(_l("First turn in Fan Tan"), default="")
    all_clubs_free = BooleanField(_l("Whoever takes every club scores 0"))

    def __init__(self, group_id: str, last: Rules, posted: "MultiDict[str, str] | None") -> None:
        super().__init__(posted, data={"rules": last.preset, **changed_options(last)})
        self.offers = [Offer(key, rules) for key, rules in PRESETS.items()]
        self.rules.choices = [(offer.value, words.rules_name(offer.rules)) for offer in self.offers]
        usual = ("", _("As in the chosen rules"))
        self.queen_points.choices = [
            usual,
            *((str(points), words.points_text(points)) for points in QUEEN_POINTS),
        ]
        self.opening_seven.choices = [
            usual,
            *((suit, words.capitalised(words.card_name(Card(suit, SEVEN)))) for suit in SUITS),
            ("any", _("Any seven")),
        ]
        self.fantan_starter.choices = [
            usual,
            ("left_of_dealer", _("Left of the dealer")),
            ("holder", _("Whoever holds the seven")),
        ]

    @property
    def options(self) -> dict[str, Any]:
        names = ("queen_points", "opening_seven", "fantan_starter", "all_clubs_free")
        return {name: self[name].data for name in names if self[name].data}

    def chosen(self) -> Rules | None:
        """The rules, or None with the reason beside its field."""
        if not self.validate():
            return None
        options = self.options
        if "queen_points" in options:
            options["queen_points"] = int(options["queen_points"])
        try:
            return preset(self.rules.data, **options)
        except HolderOfAnySeven:
            reason = _("the holder of the seven can only start if you agree on which seven")
            add_error(self.fantan_starter, words.capitalised(reason))
            return None
