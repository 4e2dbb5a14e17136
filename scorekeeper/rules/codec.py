"""Rules as JSON. A stored format: a new field needs a default that keeps the old meaning."""

import json
from dataclasses import asdict, fields, replace
from functools import lru_cache
from typing import Any

from scorekeeper.rules.cards import Card
from scorekeeper.rules.model import Counter, Round, Rules

_as_text = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
_UNWRITTEN = {
    field.name: field.default
    for part in (Rules, Round, Counter)
    for field in fields(part)
    if field.kw_only
}


def rules_to_json(rules: Rules) -> str:
    """Equal rules give equal text, in every release: ids are made from it."""
    return _as_text(asdict(rules, dict_factory=_written))


def _written(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return dict(pair for pair in pairs if pair not in _UNWRITTEN.items())


@lru_cache(maxsize=256)
def rules_from_json(text: str) -> Rules:
    """Reads what `rules_to_json` wrote. Rules from elsewhere must then be validated."""
    stored = json.loads(text)
    rounds = tuple(
        Round(**round_ | {"counters": tuple(map(_counter, round_["counters"]))})
        for round_ in stored["rounds"]
    )
    taken_out = tuple(Card(*card) for card in stored["taken_out"])
    return Rules(**stored | {"rounds": rounds, "taken_out": taken_out})


def _counter(stored: dict[str, Any]) -> Counter:
    counter = Counter(**stored)
    return replace(counter, by_place=tuple(counter.by_place))


@lru_cache(maxsize=256)
def definition_of(rules: Rules) -> dict[str, Any]:
    """The rules as a game holds them."""
    definition: dict[str, Any] = json.loads(rules_to_json(rules))
    return definition


def rules_defined_by(definition: object) -> Rules:
    return rules_from_json(_as_text(definition))
