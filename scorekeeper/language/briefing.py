"""What the table is told about a round, worded from the same data that scores it."""

from flask_babel import gettext as _

from scorekeeper.language import words
from scorekeeper.rules.cards import SEVEN, Suit
from scorekeeper.rules.model import Counter, Round, Rules
from scorekeeper.rules.presets import PRESETS, changed_options, options_of


def rules_line(rules: Rules) -> str:
    """The rules as one line, such as "5-kamp · queens 4 · ♥7"."""
    options = [] if rules.name else preset_options(rules)
    return " · ".join([words.rules_name(rules), *options, *_table_options(rules)])


def _table_options(rules: Rules) -> list[str]:
    parts = []
    if rules.dealer_sits_out:
        parts.append(_("the dealer sits out"))
    if rules.absent_score == "worst":
        parts.append(_("the absent get the worst score"))
    if rules.absent_score == "zero":
        parts.append(_("the absent get 0"))
    return parts


def preset_options(rules: Rules) -> list[str]:
    """The queen and the seven always, as families differ on them."""
    options = options_of(rules)
    parts = [
        _("queens %(points)s", points=options["queen_points"]),
        words.card_sign(rules.opening_card) if rules.opening_card else _("any seven"),
    ]
    if rules.fantan_starter != PRESETS[rules.preset].fantan_starter:
        by_holder = rules.fantan_starter == "holder"
        parts.append(_("the seven starts") if by_holder else _("left of the dealer starts"))
    if options["all_clubs_free"]:
        parts.append(_("all clubs score 0"))
    return parts


def order_of_rounds(rules: Rules) -> str:
    return " · ".join(map(words.round_name, rules.rounds))


def who_wins(rules: Rules) -> str:
    return _("The most points wins.") if rules.wins == "highest" else _("The fewest points wins.")


def aim(rules: Rules, round_: Round) -> str:
    if round_.is_any_fantan:
        return _("Get rid of your cards")
    if round_.kind == "free":
        return _("Collect points") if rules.wins == "highest" else _("Avoid points")
    # A single card that a wider counter names too goes without saying.
    wide = [
        counter
        for counter in round_.counters
        if not any(
            frozenset() < counter.named_cards < other.named_cards
            and counter.points * other.points > 0
            for other in round_.counters
        )
    ]
    avoid = [words.things(counter) for counter in wide if rules.cost(counter.points) > 0]
    take = [words.things(counter) for counter in wide if rules.cost(counter.points) < 0]
    aims = [_("avoid %(things)s", things=words.listed(avoid))] if avoid else []
    aims += [_("take %(things)s", things=words.listed(take))] if take else []
    return words.capitalised(", ".join(aims)) or _("Nothing scores")


def prices(round_: Round) -> str:
    """As in "1 point per club". Only the first price spells out "points"."""
    if round_.kind == "place":
        points = words.listed(map(words.signed, round_.counters[0].by_place))
        return _("%(points)s points, in the order of going out", points=points)
    if round_.kind == "free":
        if (total := round_.counters[0].total) is None:
            return _("You count the points yourselves")
        return _("%(points)s in all", points=words.points_text(total))

    def price(counter: Counter, first: bool) -> str:
        points = words.points_text(counter.points) if first else words.signed(counter.points)
        if words.is_one_of_a_kind(counter):
            return _("%(points)s for %(thing)s", points=points, thing=words.thing(counter))
        if round_.cards_of(counter) != counter.named_cards:
            return _("%(points)s per other %(thing)s", points=points, thing=words.thing(counter))
        return _("%(points)s per %(thing)s", points=points, thing=words.thing(counter))

    return ", ".join(price(counter, index == 0) for index, counter in enumerate(round_.counters))


def opening(rules: Rules) -> str:
    if rules.opening_rank == "chosen":
        return _("The dealer chooses which rank opens.")
    if rules.opening_card:
        return words.capitalised(_("%(card)s opens.", card=words.card_name(rules.opening_card)))
    if rules.opening_rank == SEVEN:
        return _("Any seven opens.")
    return words.capitalised(_("%(ranks)s open.", ranks=words.rank_name(rules.opening_rank)))


def reminders(rules: Rules, round_: Round) -> list[str]:
    said = []
    if round_.is_any_fantan:
        said.append(opening(rules))
        if rules.fantan_extra_turn:
            said.append(_("An ace or a king gives another turn."))
    if round_.trump == "chosen":
        said.append(_("The dealer chooses trumps."))
    elif round_.trump:
        said.append(
            words.capitalised(_("%(suit)s are trumps.", suit=words.suit_name(round_.trump)))
        )
    if round_.ace_low:
        said.append(_("Ace is low."))
    if rules.must_beat and round_.kind == "tricks":
        said.append(_("Beat the card before if you can."))
    if round_.all_to_others:
        said.append(_("If one takes them all, each of the others gets the points instead."))
    elif round_.all_free:
        said.append(_("Whoever takes them all scores 0."))
    return [*said, round_.note] if round_.note else said


def changed_prices(rules: Rules) -> list[str]:
    """The options that make a preset's totals differ from its usual ones."""
    changed = {} if rules.name else changed_options(rules)
    said = []
    if "queen_points" in changed:
        said.append(
            _("a queen costs %(points)s", points=words.points_text(changed["queen_points"]))
        )
    if "all_clubs_free" in changed:
        said.append(_("all clubs score 0"))
    return said


def emblem(rules: Rules, round_: Round) -> tuple[str, Suit | None]:
    """A rank and suit for the little card that pictures the round."""
    if round_.kind == "free":
        return "±", None
    if round_.is_any_fantan:
        rank = "?" if rules.opening_rank == "chosen" else words.rank_letter(rules.opening_rank)
        return rank, rules.opening_card.suit if rules.opening_card else None
    counter = round_.counters[0]
    if counter.counts == "cards":
        return words.rank_letter(counter.rank) if counter.rank else "", counter.suit
    return ("?", None) if round_.trump == "chosen" else ("", round_.trump)


def question(round_: Round, counter: Counter) -> str:
    if words.is_one_of_a_kind(counter):
        return _("Who took %(thing)s?", thing=words.thing(counter))
    elsewhere = sorted(counter.named_cards - round_.cards_of(counter))
    if elsewhere:
        return _(
            "How many %(things)s, not counting %(cards)s?",
            things=words.things(counter),
            cards=words.listed(map(words.card_name, elsewhere)),
        )
    if round_.is_any_fantan:
        return words.capitalised(words.things(counter))
    return _("How many %(things)s?", things=words.things(counter))
