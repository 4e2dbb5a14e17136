"""Rules from a file, which is trusted in nothing."""

import json

from flask_babel import gettext as _

from scorekeeper.language.refusals import explain
from scorekeeper.rules import Rules, RulesError
from scorekeeper.rules.codec import rules_from_json
from scorekeeper.rules.vetting import vet
from scorekeeper.store.refusals import Refusal

MAX_RULES = 1_000


def vetted_rules(definition: object) -> Rules:
    try:
        rules = rules_from_json(json.dumps(definition))
        vet(rules)
    except RulesError as error:
        raise Refusal(_("These rules cannot be played: %(why)s", why=explain(error))) from error
    except (TypeError, KeyError, RecursionError) as error:
        raise Refusal(_("The definition of the rules is damaged")) from error
    return rules
