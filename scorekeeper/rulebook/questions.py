"""The usual questions at the end of the book, answered for the rules at hand."""

from flask_babel import gettext as _

from scorekeeper.language import briefing, how_to_play, words
from scorekeeper.rules import PRESETS, Rules
from scorekeeper.rules.cards import SEVEN, SUITS
from scorekeeper.rules.presets import FANTAN


def questions(rules: Rules) -> list[tuple[str, str]]:
    asked = []
    if any(round_.kind == "tricks" for round_ in rules.rounds):
        asked.append((_("Must I play higher?"), _playing_higher(rules)))
        asked.append((_("Are there trumps?"), _trumps(rules)))
    if any(round_.is_any_fantan for round_ in rules.rounds):
        opens = _("Which seven opens?") if rules.opening_rank == SEVEN else _("Which card opens?")
        asked.append((opens, how_to_play.fantan_start(rules)))
    tie = _("They share the place, and the win if it is first.")
    asked.append((_("What if two have the same total?"), tie))
    if not rules.name and rules.preset != "sjukamp":
        asked.append((_("How does 7-kamp differ?"), _seven_against_five()))
    return asked


def _playing_higher(rules: Rules) -> str:
    if rules.must_beat:
        return _("Yes. When you follow suit, beat the card before yours if you can.")
    # A note can say anything, as Barbu's does on beating trumps.
    if rules.note or any(round_.note for round_ in rules.rounds if round_.kind == "tricks"):
        return _("Not unless the rules above say so. You must follow suit, with any card of it.")
    return _("No. You must follow suit, but any card of that suit will do.")


def _trumps(rules: Rules) -> str:
    suits = {"chosen": _("the dealer’s choice")} | {suit: words.suit_name(suit) for suit in SUITS}
    trumps = dict.fromkeys(
        _("%(suit)s in “%(round)s”", suit=suits[each.trump], round=words.round_name(each))
        for each in rules.rounds
        if each.trump
    )
    if not trumps:
        return _("No. A card of another suit than the one led never wins a trick.")
    return _("Yes: %(trumps)s. No other round has any.", trumps=words.listed(trumps))


def _seven_against_five() -> str:
    five, seven = PRESETS["femkamp"], PRESETS["sjukamp"]
    added = [
        " ".join(
            [
                f"{words.round_name(each)}: {briefing.prices(each)}.",
                *briefing.reminders(seven, each),
            ]
        )
        for each in seven.rounds
        if each not in five.rounds
    ]
    return " ".join(
        [
            _("It has the rounds of 5-kamp, and two more."),
            *added,
            _("Fan Tan is round %(number)s.", number=seven.rounds.index(FANTAN) + 1),
            how_to_play.fantan_start(seven),
        ]
    )
