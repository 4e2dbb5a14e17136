"""The part of a form that chooses a game's rules."""

from dataclasses import dataclass
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form

from scorekeeper.base.refusals import Refusal
from scorekeeper.house_rules.actions import find_house_rules, house_rules_of
from scorekeeper.house_rules.rulesets import find_ruleset, on_offer, ruleset_for
from scorekeeper.language import words
from scorekeeper.language.reasons import explain
from scorekeeper.rules import PRESETS, Rules, RulesError, preset
from scorekeeper.rules.cards import SEVEN, SUITS, Card
from scorekeeper.rules.errors import HolderOfAnySeven
from scorekeeper.rules.model import TABLE_OPTIONS
from scorekeeper.rules.presets import (
    DEFAULT_PRESET,
    QUEEN_POINTS,
    changed_options,
    table_options_of,
    with_table_options,
)
from scorekeeper.web.fields import ChoiceField, add_error


@dataclass(frozen=True)
class Offer:
    value: str
    rules: Rules
    is_game_copy: bool = False
    """House rules as a game started with them, since edited or deleted."""


def _seven_choices() -> list[tuple[str, str]]:
    sevens = [(suit, words.capitalised(words.card_name(Card(suit, SEVEN)))) for suit in SUITS]
    return [*sevens, ("any", _("Any seven"))]


def _starter_choices() -> list[tuple[str, str]]:
    return [("left_of_dealer", _("Left of the dealer")), ("holder", _("Whoever holds the seven"))]


class RulesChoiceForm(Form):
    """An option left empty is as the chosen rules have it, so that no script is needed."""

    rules = ChoiceField(_l("Rules"))
    queen_points = ChoiceField(_l("A queen costs"), default="")
    opening_seven = ChoiceField(_l("Fan Tan opens with"), default="")
    fantan_starter = ChoiceField(_l("First turn in Fan Tan"), default="")
    all_clubs_free = BooleanField(_l("Whoever takes every club scores 0"))
    absent_score = ChoiceField(_l("Whoever misses a round gets"), default="average")
    dealer_sits_out = BooleanField(_l("The dealer sits out (four or more players)"))

    def __init__(
        self,
        group_id: str,
        last: Rules,
        posted: "MultiDict[str, str] | None",
        *,
        of_game: bool = False,
    ) -> None:
        """`last` is chosen at first. A game's own copy is on offer, also if it is outdated."""
        if not of_game:
            last = on_offer(group_id, last)
        self.offers = [
            *(Offer(saved.id, saved.rules) for saved in house_rules_of(group_id)),
            *(Offer(key, rules) for key, rules in PRESETS.items()),
        ]
        own = with_table_options(last, {})
        if of_game and last.name and all(offer.rules != own for offer in self.offers):
            self.offers.insert(0, Offer(ruleset_for(group_id, own).id, own, is_game_copy=True))
        namesakes = (
            each.value for each in self.offers if last.name and each.rules.name == last.name
        )
        options = table_options_of(last) if last.name else changed_options(last)
        super().__init__(posted, data={"rules": next(namesakes, last.preset), **options})
        self.rules.choices = [(offer.value, words.rules_name(offer.rules)) for offer in self.offers]
        usual = ("", _("As in the chosen rules"))
        self.queen_points.choices = [
            usual,
            *((str(points), words.points_text(points)) for points in QUEEN_POINTS),
        ]
        self.opening_seven.choices = [usual, *_seven_choices()]
        self.fantan_starter.choices = [usual, *_starter_choices()]
        self.absent_score.choices = [
            ("average", _("The average of the others")),
            ("worst", _("The worst score of the round")),
            ("zero", _("0 points")),
        ]

    @property
    def options(self) -> dict[str, Any]:
        names = ("queen_points", "opening_seven", "fantan_starter", "all_clubs_free")
        given = {name: self[name].data for name in (*names, *TABLE_OPTIONS)}
        return {
            name: value
            for name, value in given.items()
            if value and value != TABLE_OPTIONS.get(name)
        }

    def chosen(self) -> Rules | None:
        """The rules, or None with the reason beside its field."""
        if not self.validate():
            return None
        if self.rules.data not in PRESETS:
            own = next(offer.rules for offer in self.offers if offer.value == self.rules.data)
            return with_table_options(own, self.options)
        options = self.options
        if "queen_points" in options:
            options["queen_points"] = int(options["queen_points"])
        try:
            return preset(self.rules.data, **options)
        except HolderOfAnySeven:
            reason = _("the holder of the seven can only start if you agree on which seven")
            add_error(self.fantan_starter, words.capitalised(reason))
            return None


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
