"""Random games and commands, with what Python makes of them. Run, it prints them as JSON."""

import json
import os
from dataclasses import replace
from random import Random
from typing import get_args

from flask import Flask

from scorekeeper.games.reasons import reason_in_words
from scorekeeper.groups.people import at_one_table
from scorekeeper.groups.tables import Player
from scorekeeper.rules import PRESETS, RulesError, play_round, preset
from scorekeeper.rules.apply import apply
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.entries import require_sound
from scorekeeper.rules.errors import Reason
from scorekeeper.rules.fantan import work_out_passes
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.presets import with_table_options
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import deal_of, difference, new_game
from scorekeeper.web import language_choice
from tests.support.house_rules import FANTAN, random_house_rules, round_of, rules_of
from tests.support.simulated import off_by_one, played_rounds, random_options

PEOPLE = [f"person-{letter}" for letter in "abcdefghij"]
NAMES = ["Bestemor", "Bestefar", "Tante Anne", "Tante Berit", "Kristian", "Kristine"]
NAMES += ["Kari", "Mari", "Marius", "Ola", "Åse", "åsa", "ß", "🂡"]
STATUSES = ("end", "give_up", "resume", "resume", "delete", "restore", "restore", "restore")


def random_rules(random):
    if random.random() < 0.4:
        rules = preset(random.choice(list(PRESETS)), **random_options(random))
    else:
        rules = rules_of(random_house_rules(random, "Hytta"))
    absent_score = random.choice(["average", "average", "worst", "zero"])
    return with_table_options(
        rules, {"absent_score": absent_score, "dealer_sits_out": random.random() < 0.2}
    )


def random_entry(random, row, seats):
    played, players = play_round(row.deal, random), [seats[seat] for seat in row.playing]
    counts = (
        played.counts if random.random() < 0.8 else random.choice(list(off_by_one(played.counts)))
    )
    names_starter = played.starter is not None and random.random() < 0.7
    worked_out = {
        "players": random.sample(players, len(players) - random.randint(0, 2)),
        "dealer": random.choice([seats[row.dealer], seats[row.dealer], *seats]),
        "starter_chosen": random.random() < 0.3,
    }
    is_worked_out = random.random() < (0.7 if row.round.is_fantan else 0.02)
    return {
        **({"worked_out": worked_out} if is_worked_out else {}),
        "players": players,
        "counts": {key: list(each) for key, each in counts.items()},
        "starter": players[played.starter] if names_starter else None,
        "unchecked": random.random() < 0.3,
        **({"uncounted": True} if random.random() < (0.3 if row.round.is_fantan else 0.02) else {}),
    }


def random_rearranging(random, game):
    seats = game["seats"]
    parts = {
        "seats": random.sample(seats, len(seats) - (random.random() < 0.2)),
        "takeovers": {random.choice(seats): random.choice(PEOPLE)},
        "rules": definition_of(random_rules(random)),
        "first_dealer": random.choice(seats),
    }
    clears = {name: round_["entry"] for name, round_ in game["rounds"].items() if round_["entry"]}
    chosen = dict(random.sample(sorted(parts.items()), random.randint(1, 2)))
    return chosen | {
        "unchecked": random.random() < 0.3,
        "clears": clears if random.random() < 0.6 else {},
        "replaces": {"seats": seats, "rules": game["rules"]} if len(chosen) > 1 else {},
    }


def random_command(random, states):
    """Now and then for the game as it stood a while ago, as from a phone with no signal."""
    game = states[-1] if random.random() < 0.8 else random.choice(states)
    sheet, player = Sheet(game), random.choice(game["seats"])
    row = (random.random() < 0.7 and sheet.next_row) or random.choice(sheet.rows)
    at = random.randrange(len(states))
    before, after = states[max(at - 1, 0)], states[at]
    adjustment = {
        "id": random.choice("xyz"),
        "player": player,
        "points": random.randint(-9, 9),
        "reason": "",
    }
    fantan = random.choice([each for each in sheet.rows if each.round.is_fantan] or [row])
    mark = {"round": fantan.id, "mark": random.choice("mnopqr")}
    stated = dict.fromkeys(game["seats"], random.choice([7, 10**7]))
    begun = {"begun": [row.id]} if random.random() < 0.5 else {}
    coming_or_going = begun | {"after_begun": random.random() < 0.5}
    fields = {
        "mark_pass": lambda: mark | {"player": player},
        "unmark_pass": lambda: mark,
        "enter": lambda: {
            "round": row.id,
            "entry": random_entry(random, row, game["seats"]),
            "replaces": row.entry,
        },
        "clear": lambda: {"round": row.id, "replaces": row.entry},
        "set_dealer": lambda: {
            "round": row.id,
            "dealer": player,
            "unchecked": random.random() < 0.3,
        },
        "rearrange": lambda: random_rearranging(random, game) | begun,
        "join": lambda: (
            {"player": random.choice(PEOPLE), "before": random.choice([player, None])}
            | coming_or_going
        ),
        "leave": lambda: {"player": player} | coming_or_going,
        "sit_out": lambda: {"round": row.id, "player": player},
        "sit_in": lambda: {"round": row.id, "player": player},
        "adjust": lambda: {"adjustment": adjustment},
        "take_back": lambda: {"adjustment": adjustment["id"]},
        "describe": lambda: {
            "details": random.choice(
                [*({"note": each} for each in PEOPLE), {"stated_totals": stated}]
            ),
            "replaces": {"note": game["note"]},
        },
        "undo": lambda: {"before": difference(after, before), "after": difference(before, after)},
    }
    kind = random.choice(
        [*fields, *["enter"] * 9, "rearrange", "rearrange", random.choice(STATUSES)]
        + ["mark_pass"] * 4
    )
    kind = "restore" if states[-1]["deleted"] and random.random() < 0.6 else kind
    return {"kind": kind, **fields.get(kind, dict)()}


def on_paper(game):
    sheet, seats = Sheet(game), game["seats"]

    def by_id(values):
        return values and {
            seat: each for seat, each in zip(seats, values, strict=True) if each is not None
        }

    return {
        "rows": [
            [row.id, seats[row.dealer], [seats[at] for at in row.playing], by_id(row.points)]
            for row in sheet.rows
        ],
        "totals": by_id(sheet.totals),
        "places": by_id(sheet.places),
        "finished": sheet.finished,
        "dealers": [seats[at] for at in sheet.dealers_of(0)],
    }


def outcome_of(start, commands_for):
    """What each command does. `commands_for` is given the list of states, which grows."""
    states, steps = [start], []
    for command in commands_for(states):
        try:
            state = apply(states[-1], command)
        except RulesError as error:
            steps.append({"command": command, "refused": getattr(error, "reason", error.code)})
            continue
        require_sound(state)
        patch = difference(states[-1], state)
        steps.append({"command": command, "patch": patch, "sheet": on_paper(state)})
        states.append(state)
    return {"start": start, "steps": steps}


def random_game(random):
    seats, rules = random.sample(PEOPLE, random.randint(2, 8)), random_rules(random)
    start = new_game(rules, seats, random.choice(seats), "2026-12-24")
    return outcome_of(start, lambda states: (random_command(random, states) for _ in range(25)))


def rare_turns(states):
    """What random commands seldom come to."""
    first, second, heir, newcomer = PEOPLE[:4]

    def undoing(at):
        old, new = states[at - 1], states[at]
        return {"kind": "undo", "before": difference(new, old), "after": difference(old, new)}

    def passing(player, mark):
        return {"kind": "mark_pass", "round": "fantan", "player": player, "mark": mark}

    yield passing(second, "before")
    yield {"kind": "rearrange", "takeovers": {second: heir}}
    yield passing(second, "waited")
    yield undoing(-2)
    yield passing(second, "between")
    yield undoing(-2)
    yield {"kind": "join", "player": newcomer}
    yield passing(newcomer, "newcomer")
    yield undoing(-2)
    yield {"kind": "join", "player": second}
    yield passing(second, "back")
    for name in (None, "Poker", "Yatzy"):
        rules = rules_of({"name": "Hytta", "rounds": [round_of(name, free=None), FANTAN]})
        yield {"kind": "rearrange", "rules": definition_of(rules)}
    yield passing(first, "x" * 65)
    for passes in ([51, 51], [1, 1]):
        yield {"kind": "rearrange", "seats": [first, second]}
        counts = {"passes": passes, "cards_left": [0, 1]}
        entry = {"players": [first, second], "counts": counts, "starter": first, "unchecked": False}
        yield {"kind": "enter", "round": "fantan", "entry": entry, "replaces": None}


def real_fantans():
    """With lists in turn after the dealer."""
    for played in played_rounds(games_each=1, seed=3):
        deal = played.deal
        if deal.round.is_fantan:
            seats = [deal.after(deal.leader, turn) for turn in range(deal.players)]
            counts = {key: [row[seat] for seat in seats] for key, row in played.counts.items()}
            yield counts | {"starter": seats.index(played.starter)}


def passes_to_work_out(random):
    """Any counts, so that many are impossible."""
    players = random.randint(2, 8)
    rules = preset(fantan_starter=random.choice(["holder", "left_of_dealer"]))
    rules = replace(rules, fantan_extra_turn=random.random() < 0.05)
    left = [random.randint(1, 52 // players + 1) for _ in range(players)]
    left[random.randrange(players)] = int(random.random() < 0.05)
    known = [random.choice([None, None, random.randint(0, 25)]) for _ in range(players)]
    starter = random.randrange(players)
    passes = work_out_passes(deal_of(rules, 4, PEOPLE[:players]), left, starter, known)
    return [[left, starter, known, definition_of(rules)], passes]


def exchanged_ids(game):
    """With ids that read like other things in a game, too."""
    ids = {each: f"new-{each}" for each in (*PEOPLE[:6], "kind", "fantan", "enter", "x", "m")}
    steps = [step for step in game["steps"] if "patch" in step]
    values = [game["start"], *(step[part] for step in steps for part in ("command", "patch"))]
    return [values, ids, with_ids(values, ids)]


def random_table(random):
    names = random.sample(NAMES, random.randint(2, 8))
    players = [{"id": name, "name": name, "colour": random.randrange(10)} for name in names]
    people = at_one_table([Player(**each) for each in players])
    return {"players": players, "shown": [[each.initial, each.colour] for each in people]}


def all_cases(games):
    random, app = Random(11), Flask(__name__)
    language_choice.init_app(app)
    options = [(key, random_options(random)) for key in PRESETS for _ in range(5)]
    with app.app_context():
        played = [random_game(random) for _ in range(games)]
        played.append(
            outcome_of(new_game(preset(), PEOPLE[:2], PEOPLE[0], "2026-12-24"), rare_turns)
        )
        return {
            "games": played,
            "ids": [exchanged_ids(game) for game in played[:20]],
            "passes": [passes_to_work_out(random) for _ in range(500)],
            "reasons": {reason: reason_in_words(reason) for reason in get_args(Reason)},
            "presets": {key: definition_of(rules) for key, rules in PRESETS.items()},
            "options": [[key, each, definition_of(preset(key, **each))] for key, each in options],
            "fantans": list(real_fantans()),
            "tables": [random_table(random) for _ in range(200)],
        }


if __name__ == "__main__":
    print(json.dumps(all_cases(int(os.environ.get("GAMES", 80)))))
