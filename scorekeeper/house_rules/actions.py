"""A group's named rules. A game takes a copy, so nothing here can change one."""

from collections.abc import Sequence
from dataclasses import replace

from flask_babel import force_locale
from flask_babel import gettext as _
from sqlalchemy import select

from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.languages import LANGUAGES
from scorekeeper.base.names import clean_name, name_key
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.house_rules.rulesets import use_rules
from scorekeeper.house_rules.tables import HouseRules
from scorekeeper.language.reasons import explain
from scorekeeper.language.words import preset_name
from scorekeeper.rules import PRESETS, Rules, RulesError
from scorekeeper.rules.codec import rules_to_json
from scorekeeper.rules.validation import pointless_choices, validate

MAX_HOUSE_RULES = 50


def house_rules_of(group_id: str) -> Sequence[HouseRules]:
    """By name, and as the database has them now."""
    query = select(HouseRules).where(HouseRules.group_id == group_id).order_by(HouseRules.name_key)
    return db.session.scalars(query.execution_options(populate_existing=True)).all()


def find_house_rules(group_id: str, house_id: str) -> HouseRules | None:
    return next((each for each in house_rules_of(group_id) if each.id == house_id), None)


def get_house_rules(group_id: str, house_id: str) -> HouseRules:
    found = find_house_rules(group_id, house_id)
    if found is None:
        raise Missing(_("The group has no such rules"))
    return found


def named_rules(group_id: str, choice: str) -> Rules:
    """`choice` is a preset's key or the id of house rules."""
    return PRESETS.get(choice) or get_house_rules(group_id, choice).rules


def add_house_rules(group_id: str, rules: Rules) -> HouseRules:
    """Refuses unplayable rules, a name in use, and a full group. Call it while `writing`."""
    others = house_rules_of(group_id)
    if len(others) >= MAX_HOUSE_RULES:
        raise Refusal(
            _("A group can have %(most)s sets of house rules. Delete one", most=MAX_HOUSE_RULES)
        )
    added = HouseRules(id=new_id(), group_id=group_id, revision=1)
    _define(added, _tidied(rules), others)
    db.session.add(added)
    return added


def create_house_rules(group_id: str, rules: Rules) -> tuple[HouseRules, bool]:
    """Also says whether they are new: a second try with the very same rules finds the first."""
    rules = _proofread(rules)
    with writing():
        definition = rules_to_json(rules)
        for existing in house_rules_of(group_id):
            if existing.definition == definition:
                return existing, False
        added = add_house_rules(group_id, rules)
        use_rules(group_id, rules)
        return added, True


def edit_house_rules(group_id: str, house_id: str, rules: Rules, *, replaces: str) -> HouseRules:
    """`replaces` is the revision that the edit began from, as its form holds it."""
    rules = _proofread(rules)
    with writing():
        edited = get_house_rules(group_id, house_id)
        if rules != edited.rules:
            if replaces != str(edited.revision):
                raise Conflict(_("These house rules were changed on another phone"))
            use_rules(group_id, rules)
            _define(edited, rules, [each for each in house_rules_of(group_id) if each != edited])
            edited.revision += 1
    return edited


def delete_house_rules(group_id: str, house_id: str) -> str | None:
    """Returns their name, unless they were gone already."""
    with writing():
        if deleted := find_house_rules(group_id, house_id):
            db.session.delete(deleted)
    return deleted.name if deleted else None


def _proofread(rules: Rules) -> Rules:
    """Stricter with an author, who can put it right, than with what an import brings."""
    rules = _tidied(rules)
    for error in pointless_choices(rules):
        raise Refusal(explain(error), field=error.field)
    names = set(PRESETS)
    for language in LANGUAGES:
        with force_locale(language):
            names.update(map(preset_name, PRESETS))
    if _letters(rules.name or "") in map(_letters, names):
        detail = _("The built-in rules have this name. Add a word, as in “Our 5-kamp”")
        raise Refusal(detail, field="name")
    return rules


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name_key(name)))


def _tidied(rules: Rules) -> Rules:
    rounds = tuple(
        replace(round_, name=clean_name(round_.name, f"rounds.{index}.name"))
        if round_.name is not None
        else round_
        for index, round_ in enumerate(rules.rounds)
    )
    rules = replace(rules, name=clean_name(rules.name or ""), rounds=rounds)
    try:
        validate(rules)
    except RulesError as error:
        raise Refusal(explain(error), field=error.field) from error
    return rules


def _define(row: HouseRules, rules: Rules, others: Sequence[HouseRules]) -> None:
    name = rules.name or ""
    if any(other.name_key == name_key(name) for other in others):
        raise Refusal(_("The group has other house rules with this name"), field="name")
    row.name, row.name_key, row.definition = name, name_key(name), rules_to_json(rules)
