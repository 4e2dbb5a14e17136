"""Choosing a game's rules, in a form or through the API."""

from dataclasses import dataclass
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, HiddenField, ValidationError

from scorekeeper.base.refusals import Refusal
from scorekeeper.house_rules.actions import find_house_rules, house_rules_of
from scorekeeper.house_rules.fields import NumberField, suit_choices
from scorekeeper.house_rules.rulesets import find_ruleset, on_offer
from scorekeeper.language import words
from scorekeeper.language.reasons import explain, reason
from scorekeeper.rules import PRESETS, Rules, RulesError, preset
from scorekeeper.rules.model import TABLE_OPTIONS
from scorekeeper.rules.presets import (
    DEFAULT_PRESET,
    changed_options,
    table_options_of,
    with_table_options,
)
from scorekeeper.web.fields import ChoiceField, add_error


@dataclass(frozen=True)
class Offer:
    value: str
    rules: Rules
    edition: str | None = None


def _seven_choices() -> list[tuple[str, str]]:
    return [("", _("As usual")), ("any", _("Any suit")), *suit_choices()]


def _starter_choices() -> list[tuple[str, str]]:
    return [
        ("", _("As usual")),
        ("left_of_dealer", _("Left of the dealer")),
        ("holder", _("Whoever holds the seven")),
    ]


def _absent_choices() -> list[tuple[str, str]]:
    return [("average", _("The average")), ("worst", _("The worst score")), ("zero", _("0 points"))]


class RulesChoiceForm(Form):
    """An option left empty is as the chosen rules have it, so that no script is needed."""

    rules = ChoiceField(_l("Rules"))
    editions = HiddenField()
    queen_points = NumberField(_l("Points for a queen"))
    opening_seven = ChoiceField(_l("Which seven opens?"), choices=_seven_choices, default="")
    fantan_starter = ChoiceField(_l("First turn in Fan Tan"), choices=_starter_choices, default="")
    all_clubs_free = BooleanField(_l("Whoever takes every club scores 0"))
    absent_score = ChoiceField(
        _l("Whoever misses a round gets"), choices=_absent_choices, default="average"
    )
    dealer_sits_out = BooleanField(_l("The dealer sits out (four or more players)"))

    def __init__(self, group_id: str, last: Rules, posted: "MultiDict[str, str] | None") -> None:
        """`last` is chosen at first, as far as it is still on offer."""
        last = on_offer(group_id, last)
        self.offers = [
            *(Offer(saved.id, saved.rules, saved.edition) for saved in house_rules_of(group_id)),
            *(Offer(key, rules) for key, rules in PRESETS.items()),
        ]
        if last.name:
            value = next(offer.value for offer in self.offers if offer.rules.name == last.name)
            first = {"rules": value, **table_options_of(last)}
        else:
            first = {"rules": last.preset, **changed_options(last)}
        super().__init__(posted, data=first)
        self.rules.choices = [(offer.value, words.rules_name(offer.rules)) for offer in self.offers]
        self._editions_seen = self.editions.data
        self.editions.data = " ".join(offer.edition for offer in self.offers if offer.edition)

    def validate_rules(self, _field: ChoiceField) -> None:
        """The rules that start must be the ones that the page showed."""
        edition = self._offer.edition if self._offer else None
        if edition and self._editions_seen and edition not in self._editions_seen:
            raise ValidationError(_("These house rules were changed on another phone"))

    @property
    def shown(self) -> Rules | None:
        """The rules as the form has them now. None if something in it must be put right."""
        try:
            return None if self.errors else self._rules()
        except RulesError:
            return None

    def chosen(self) -> Rules | None:
        """The rules, or None with the reason beside its field."""
        if not self.validate():
            return None
        try:
            return self._rules()
        except RulesError as error:
            add_error(self[error.field], words.capitalised(reason(error) or ""))
            return None

    @property
    def _offer(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.value == self.rules.data), None)

    def _rules(self) -> Rules | None:
        options = {name: self[name].data for name in TABLE_OPTIONS}
        if self._offer is None:
            return None
        if self._offer.rules.name:
            return with_table_options(self._offer.rules, options)
        for name in ("opening_seven", "fantan_starter", "all_clubs_free"):
            if self[name].data:
                options[name] = self[name].data
        if self.queen_points.number is not None:
            options["queen_points"] = self.queen_points.number
        return preset(self.rules.data, **options)


def chosen_rules(group_id: str, asked: dict[str, Any] | None, ruleset_id: str | None) -> Rules:
    if ruleset_id is not None:
        if asked is not None:
            raise Refusal(_("give either rules or rules_id, not both"), field="rules")
        return find_ruleset(group_id, ruleset_id).rules
    options = dict(asked or {})
    try:
        if "house_rules" in options:
            return _house_rules(group_id, options.pop("house_rules"), options)
        return preset(options.pop("preset", DEFAULT_PRESET), **options)
    except RulesError as error:
        raise Refusal(f"rules.{explain(error)}", field=f"rules.{error.field}") from error


def _house_rules(group_id: str, house_id: Any, options: dict[str, Any]) -> Rules:
    if options.keys() - TABLE_OPTIONS.keys():
        raise Refusal(_("house rules take no preset and no options"), field="rules")
    found = find_house_rules(group_id, house_id)
    if found is None:
        raise Refusal(_("The group has no such rules"), field="rules.house_rules")
    return with_table_options(found.rules, options)
