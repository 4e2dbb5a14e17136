"""Reads which rules a new game asks for."""

from typing import Any

from flask_babel import gettext as _

from scorekeeper.language.refusals import explain
from scorekeeper.rules import Rules, RulesError, preset
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.store.house_rules import find_house_rules
from scorekeeper.store.refusals import Refusal
from scorekeeper.store.rulesets import find_ruleset


def chosen_rules(group_id: str, asked: dict[str, Any] | None, ruleset_id: str | None) -> Rules:
    if ruleset_id is not None:
        if asked is not None:
            raise Refusal(_("give either rules or rules_id, not both"), field="rules")
        return find_ruleset(group_id, ruleset_id).rules
    options = dict(asked or {})
    if "house_rules" in options:
        return _house_rules(group_id, options.pop("house_rules"), options)
    try:
        return preset(options.pop("preset", DEFAULT_PRESET), **options)
    except RulesError as error:
        raise Refusal(f"rules.{explain(error)}", field=f"rules.{error.field}") from error


def _house_rules(group_id: str, house_id: Any, options: dict[str, Any]) -> Rules:
    if options:
        raise Refusal(_("house rules take no preset and no options"), field="rules")
    found = find_house_rules(group_id, house_id)
    if found is None:
        raise Refusal(_("The group has no such rules"), field="rules.house_rules")
    return found.rules
