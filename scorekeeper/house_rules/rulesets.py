"""The rules that a group has played by."""

from hashlib import sha256

from flask_babel import gettext as _
from sqlalchemy import select

from scorekeeper.base.database import db, now
from scorekeeper.base.names import name_key
from scorekeeper.base.refusals import Refusal
from scorekeeper.house_rules.tables import HouseRules, Ruleset
from scorekeeper.rules import Rules, preset
from scorekeeper.rules.codec import rules_to_json
from scorekeeper.rules.presets import with_table_options


def ruleset_for(group_id: str, rules: Rules) -> Ruleset:
    """Not yet stored. The same rules always get the same id within a group."""
    definition = rules_to_json(rules)
    digest = sha256(f"{group_id}{definition}".encode()).hexdigest()[:24]
    return Ruleset(id=digest, group_id=group_id, definition=definition)


def use_rules(group_id: str, rules: Rules) -> Ruleset:
    """Call it while `writing`."""
    ruleset = db.session.merge(ruleset_for(group_id, rules))
    ruleset.used_at = now()
    return ruleset


def find_ruleset(group_id: str, ruleset_id: str) -> Ruleset:
    """The default rules are always found, as a game that waits on a phone may name them."""
    ruleset = db.session.get(Ruleset, ruleset_id) or ruleset_for(group_id, preset())
    if (ruleset.id, ruleset.group_id) != (ruleset_id, group_id):
        raise Refusal(_("The group has no such rules"), field="rules_id")
    return ruleset


def last_rules(group_id: str) -> Rules:
    """What a new game is offered: those last played or saved, or the default if they are gone."""
    query = select(Ruleset).where(Ruleset.group_id == group_id).order_by(Ruleset.used_at.desc())
    last = db.session.scalar(query.limit(1))
    return on_offer(group_id, last.rules) if last else preset()


def on_offer(group_id: str, played: Rules) -> Rules:
    """For a new game, with house rules as they are now.

    "The dealer sits out" is left behind, as it depends on how many are at the table.
    """
    rules = played
    if played.name:
        same_name = select(HouseRules).filter_by(group_id=group_id, name_key=name_key(played.name))
        saved = db.session.scalar(same_name)
        rules = saved.rules if saved else preset()
    return with_table_options(rules, {"absent_score": played.absent_score})
