"""House rules half made: the editor's text as typed, and what its buttons do to it."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.house_rules.definition import house_rules_json, round_json
from scorekeeper.rules import PRESETS, Round, Rules
from scorekeeper.rules.compose import COUNTABLE, card_key, compose_round, counter_of, unpriced_cards
from scorekeeper.rules.model import MAX_PLAYERS
from scorekeeper.rules.validation import MAX_COUNTERS, MAX_ROUNDS

Draft = dict[str, Any]
"""The data of a `HouseRulesForm`."""

_READY_MADE = (
    *PRESETS["femkamp"].rounds,
    *PRESETS["sjukamp"].rounds,
    compose_round([counter_of("place", (-20, -10, -5, 0))]),
)
_FREE = compose_round([counter_of("free")])
_NEW_COUNTER = {"counts": "", "points": "1"}


def draft_of(rules: Rules) -> Draft:
    return house_rules_json(rules) | {"rounds": [_round_draft(each) for each in rules.rounds]}


def _round_draft(round_: Round) -> Draft:
    """Each place has a field of its own, since "2,5" in a list could be one price or two."""
    if round_.kind != "place":
        return round_json(round_)
    prices = round_.counters[0].by_place
    empty = [None] * (MAX_PLAYERS - len(prices))
    return round_json(round_) | {"counters": [{"counts": "place", "places": [*prices, *empty]}]}


def addable(wins: str) -> dict[str, Round]:
    """Priced so that what is bad to take is bad whichever total wins."""
    sign = -1 if wins == "highest" else 1

    def priced(round_: Round) -> Round:
        counters = (
            replace(
                each, points=sign * each.points, by_place=tuple(sign * n for n in each.by_place)
            )
            for each in round_.counters
        )
        return replace(round_, counters=tuple(counters))

    return {each.key: each for each in (*map(priced, _READY_MADE), _FREE)}


def press(draft: Draft, button: str) -> str:
    """Changes the draft, and returns the id of the control that should have the focus next."""
    action, _dash, rest = button.partition("-")
    rounds, ready_made = draft["rounds"], addable(draft["wins"])
    if action == "add" and rest in (*ready_made, "own"):
        return _add(rounds, ready_made.get(rest))
    number, _dash, counter = rest.partition("-")
    index = _position(number, rounds)
    counters = rounds[index]["counters"]
    match action:
        case "up" | "down":
            target = min(max(index + (1 if action == "down" else -1), 0), len(rounds) - 1)
            rounds.insert(target, rounds.pop(index))
            return f"{action}-{target}"
        case "repeat":
            _require_room(rounds)
            rounds.insert(index + 1, deepcopy(rounds[index]) | {"open": ""})
            rounds[index]["open"] = ""
            return f"round-{index + 1}"
        case "drop":
            del rounds[index]
            return f"round-{min(index, len(rounds) - 1)}" if rounds else "add-pass"
        case "count" if len(counters) < MAX_COUNTERS:
            counters.append(dict(_NEW_COUNTER))
            rounds[index]["open"] = "y"
            return f"rounds-{index}-counters-{len(counters) - 1}-counts"
        case "uncount":
            del counters[_position(counter, counters)]
            rounds[index]["open"] = "y"
            return f"count-{index}"
    raise _no_such_button()


def ask_for_shared_cards(draft: Draft) -> None:
    """One question for each card that a suit and a rank both name. Answers given are kept."""
    for round_ in draft["rounds"]:
        answers = {shared["counts"]: shared["points"] for shared in round_.get("shared", ())}
        counters = [COUNTABLE[c["counts"]] for c in round_["counters"] if c["counts"] in COUNTABLE]
        round_["shared"] = [
            {"counts": key, "points": answers.get(key, "")}
            for key in map(card_key, unpriced_cards(counters))
        ]


def _add(rounds: list[Draft], ready_made: Round | None) -> str:
    _require_room(rounds)
    if ready_made:
        has_no_usual_points = ready_made.kind in ("place", "free")
        rounds.append(_round_draft(ready_made) | {"open": "y" if has_no_usual_points else ""})
        return f"round-{len(rounds) - 1}"
    rounds.append({"counters": [dict(_NEW_COUNTER)], "open": "y"})
    return f"rounds-{len(rounds) - 1}-counters-0-counts"


def _require_room(rounds: list[Draft]) -> None:
    if len(rounds) >= MAX_ROUNDS:
        raise Refusal(_("There is room for %(most)s rounds", most=MAX_ROUNDS), field="rounds")


def _position(text: str, rows: list[Draft]) -> int:
    if text not in map(str, range(len(rows))):
        raise _no_such_button()
    return int(text)


def _no_such_button() -> Refusal:
    return Refusal(_("The server could not understand the request"))
