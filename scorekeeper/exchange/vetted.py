"""Rules and notes from a file, which is trusted in nothing."""

import json
import re

from flask_babel import gettext as _

from scorekeeper.language.refusals import explain
from scorekeeper.rules import Rules, RulesError
from scorekeeper.rules.codec import rules_from_json
from scorekeeper.rules.vetting import vet
from scorekeeper.store.details import MAX_NOTE_LENGTH, MAX_PLACE_LENGTH
from scorekeeper.store.refusals import Refusal

MAX_RULES = 1_000
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def vetted_rules(definition: object) -> Rules:
    try:
        rules = rules_from_json(json.dumps(definition))
        vet(rules)
    except RulesError as error:
        raise Refusal(_("These rules cannot be played: %(why)s", why=explain(error))) from error
    except (TypeError, KeyError, RecursionError) as error:
        raise Refusal(_("The definition of the rules is damaged")) from error
    return rules


def clean_note(text: str) -> str:
    return text and _fitting(_("Note"), "\n".join(text.strip().splitlines()), MAX_NOTE_LENGTH)


def clean_place(text: str) -> str:
    return text and _fitting(_("Place"), " ".join(text.split()), MAX_PLACE_LENGTH)


def _fitting(label: str, text: str, most: int) -> str:
    if len(text) > most:
        why = _("There is room for %(most)s characters", most=most)
    elif _UNSHOWABLE.search(text):
        why = _("The text has a character that cannot be shown")
    else:
        return text
    raise Refusal(f"{label}: {why}")
