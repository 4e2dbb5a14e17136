"""The rules that a group has played by."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from flask_babel import gettext as _
from sqlalchemy import exists, select

from scorekeeper.rules import Rules, preset
from scorekeeper.rules.codec import rules_to_json
from scorekeeper.store.database import db
from scorekeeper.store.refusals import Refusal
from scorekeeper.store.tables import Game, Ruleset, now

_SHELVED = datetime(1970, 1, 1)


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


def shelve_rules(group_id: str, rules: Rules) -> None:
    """Stops offering rules that no game uses. They stay, as a phone offline may be using them."""
    ruleset = db.session.get(Ruleset, ruleset_for(group_id, rules).id)
    if ruleset and not db.session.scalar(select(exists().where(Game.ruleset_id == ruleset.id))):
        ruleset.used_at = _SHELVED


def find_ruleset(group_id: str, ruleset_id: str) -> Ruleset:
    """The default rules are always found, so that a new group can play offline too."""
    ruleset = db.session.get(Ruleset, ruleset_id) or ruleset_for(group_id, preset())
    if (ruleset.id, ruleset.group_id) != (ruleset_id, group_id):
        raise Refusal(_("The group has no such rules"), field="rules_id")
    return ruleset


def recent_rulesets(group_id: str, limit: int) -> Sequence[Ruleset]:
    """The last played or saved first. Never empty."""
    query = select(Ruleset).where(Ruleset.group_id == group_id, Ruleset.used_at > _SHELVED)
    query = query.order_by(Ruleset.used_at.desc())
    return db.session.scalars(query.limit(limit)).all() or [ruleset_for(group_id, preset())]
