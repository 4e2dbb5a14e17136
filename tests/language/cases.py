"""Random rules, with all that Python says of them in each language. Run, it prints JSON."""

import json
from random import Random

from flask import Flask
from flask_babel import force_locale

from scorekeeper.base.languages import LANGUAGES
from scorekeeper.language import briefing, how_to_play, words
from scorekeeper.rules import PRESETS, Deal, preset
from scorekeeper.rules.cards import DECK
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.presets import with_table_options
from scorekeeper.web import language_choice
from tests.support.house_rules import random_house_rules, rules_of
from tests.support.messages import in_catalogs
from tests.support.simulated import random_options


def random_rules(random):
    if random.random() < 0.3:
        rules = preset(random.choice(list(PRESETS)), **random_options(random))
    else:
        rules = rules_of(random_house_rules(random, "Hytta"))
    absent_score = random.choice(["average", "worst", "zero"])
    return with_table_options(
        rules, {"absent_score": absent_score, "dealer_sits_out": random.random() < 0.3}
    )


def of_counter(round_, counter):
    return {
        "thing": words.thing(counter),
        "things": words.things(counter),
        "isOneOfAKind": words.is_one_of_a_kind(counter),
        "counterName": words.counter_name(round_, counter),
        "question": briefing.question(round_, counter),
        "pointsText": words.points_text(counter.points),
    }


def of_round(deal):
    rules, round_ = deal.rules, deal.round
    return {
        "roundName": words.round_name(round_),
        "aim": briefing.aim(rules, round_),
        "prices": briefing.prices(round_),
        "reminders": " ".join(briefing.reminders(rules, round_)),
        "howToPlay": how_to_play.steps(deal),
        "counters": [of_counter(round_, counter) for counter in round_.counters],
    }


def of_rules(rules, players):
    numbers = range(1, len(rules.rounds) + 1)
    return {
        "rulesName": words.rules_name(rules),
        "rulesLine": briefing.rules_line(rules),
        "opening": briefing.opening(rules),
        "rounds": [of_round(Deal(rules, number, players)) for number in numbers],
    }


def all_cases():
    random, app = Random(11), Flask(__name__)
    language_choice.init_app(app)
    tables = [(random_rules(random), random.randint(2, 8)) for _ in range(150)]
    norwegian = {
        message.id[0] if message.pluralizable else message.id: message.string
        for message in in_catalogs()
    }
    for language in LANGUAGES:
        with app.app_context(), force_locale(language):
            yield {
                "language": language,
                "messages": norwegian if language == "nb" else {},
                "cards": [
                    [card, words.card_name(card), words.rank_letter(card.rank)] for card in DECK
                ],
                "tables": [
                    [definition_of(rules), players, of_rules(rules, players)]
                    for rules, players in tables
                ],
            }


if __name__ == "__main__":
    print(json.dumps(list(all_cases())))
