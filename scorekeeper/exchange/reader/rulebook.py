"""Which rules a game may have been played by, from what the file and the person say."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from flask_babel import force_locale

from scorekeeper.base.languages import LANGUAGES
from scorekeeper.exchange.reader.deck import Deck, deck_of
from scorekeeper.exchange.reader.labels import NAME_OF_RULES, folded
from scorekeeper.house_rules.definition import checked_rules
from scorekeeper.language import words
from scorekeeper.rules import PRESETS, Rules

_SPELLINGS = {
    "femkamp": ("5", "fem", "5k", "5er", "5runder", "5rounds"),
    "sjukamp": ("7", "sju", "syv", "7k", "7er", "7runder", "7rounds", "syvkamp"),
}


@dataclass(frozen=True)
class Rulebook:
    chosen: Deck | None
    usual: Sequence[Deck]
    by_name: Mapping[str, Deck]
    """By folded name."""
    defined: Mapping[str, Deck]
    """By our own export, which spells out all rules that are not a plain preset."""

    @classmethod
    def of(cls, chosen: Rules | None, house_rules: Sequence[Rules]) -> "Rulebook":
        by_name = {folded(rules.name or ""): deck_of(rules) for rules in house_rules}
        for language in LANGUAGES:
            with force_locale(language):
                for key, rules in PRESETS.items():
                    names = (key, words.rules_name(rules), *_SPELLINGS.get(key, ()))
                    by_name |= dict.fromkeys(map(folded, names), deck_of(rules))
        usual = [chosen] if chosen else [*PRESETS.values(), *house_rules]
        return cls(deck_of(chosen) if chosen else None, [*map(deck_of, usual)], by_name, {})

    def defining(self, name: str, definition: str) -> "Rulebook":
        try:
            parsed = json.loads(definition)
        except (ValueError, RecursionError):
            parsed = None
        return replace(self, defined={**self.defined, name: deck_of(checked_rules(parsed))})

    def called(self, name: str) -> Deck | None:
        return self.defined.get(name) or self.by_name.get(folded(name))

    def mentioned_in(self, text: str) -> Deck | None:
        """None if it mentions several."""
        mentioned = {self.called(each) for each in NAME_OF_RULES.findall(text)}
        return mentioned.pop() if len(mentioned) == 1 else None

    def under(self, title: str) -> Sequence[Deck]:
        """The likeliest first. The person's choice goes before a title."""
        if self.chosen or not title:
            return self.usual
        found = self.by_name.get(folded(title.partition(" · ")[0]))
        found = found or self.mentioned_in(title)
        return [found, *self.usual] if found else self.usual
