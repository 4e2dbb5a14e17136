"""How a round is played, step by step. static/language/how-to-play.js is its JavaScript copy."""

from flask_babel import gettext as _

from scorekeeper.language import briefing, words
from scorekeeper.rules.cards import SEVEN
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.model import Round, Rules


def steps(deal: Deal) -> list[str]:
    rules, round_ = deal.rules, deal.round
    note = [round_.note] if round_.note else []
    if round_.is_any_fantan:
        return [*fantan_steps(rules, round_), *note]
    if round_.kind == "free":
        return [*note, _("Play it your own way, and type in what each scored.")]
    said = [_hands(deal), *trick_steps(rules)]
    if not round_.ace_low:
        said[-1] += " " + _("Ace is high.")
    if round_.trump:
        said.append(trumps())
    return said + briefing.reminders(rules, round_)


def trick_steps(rules: Rules) -> list[str]:
    """What holds in every round of tricks."""
    return [
        _(
            "%(leader)s leads, and the others add a card each, %(direction)s.",
            leader=leader(rules),
            direction=direction(rules),
        ),
        _("Follow suit if you can. If you cannot, play what you like."),
        _("The highest card of the suit led takes the trick, and its owner leads next."),
    ]


def trumps() -> str:
    return _(
        "A trump beats any card of another suit, and the highest trump wins."
        " You must still follow suit."
    )


def fantan_steps(rules: Rules, round_: Round) -> list[str]:
    extra_turn = [_("An ace or a king gives another turn.")] if rules.fantan_extra_turn else []
    return [
        _("Deal all 52 cards, also any that were taken out. Some may get one card more."),
        fantan_start(rules),
        _fantan_turn(rules),
        _("A row runs up to the ace and down to the two.")
        if rules.fantan_ace_high
        else _("A row runs up to the king and down to the ace."),
        *extra_turn,
        _("If you can lay a card, you must. If you cannot, say “pass”."),
        _("The round ends as soon as someone has no cards. The others count what they have left.")
        if round_.is_fantan
        else _("Play on until everyone is out, and note the order."),
    ]


def fantan_start(rules: Rules) -> str:
    if rules.opening_card is None:
        starts = _("%(leader)s has the first turn.", leader=leader(rules))
        return f"{briefing.opening(rules)} {starts}"
    card = words.card_name(rules.opening_card)
    if rules.fantan_starter == "holder":
        return _("Whoever holds %(card)s starts, by laying it.", card=card)
    return _(
        "%(leader)s has the first turn, but the first card must be %(card)s."
        " Everyone passes until it is laid.",
        leader=leader(rules),
        card=card,
    )


def leader(rules: Rules) -> str:
    if rules.dealer_leads and rules.dealer_sits_out:
        return _("The dealer, or the next player when the dealer sits out,")
    if rules.dealer_leads:
        return _("The dealer")
    if rules.counter_clockwise:
        return _("The player right of the dealer")
    return _("The player left of the dealer")


def direction(rules: Rules) -> str:
    return _("counter-clockwise") if rules.counter_clockwise else _("clockwise")


def _hands(deal: Deal) -> str:
    if not deal.taken_out:
        return _("Everyone gets %(cards)s cards.", cards=deal.tricks)
    return _(
        "Take out %(taken_out)s. Everyone gets %(cards)s cards.",
        taken_out=words.listed(map(words.card_name, deal.taken_out)),
        cards=deal.tricks,
    )


def _fantan_turn(rules: Rules) -> str:
    if rules.opening_rank == SEVEN:
        return _(
            "On your turn, lay one card: a new seven,"
            " or the next card up or down in a suit on the table."
        )
    return _(
        "On your turn, lay one card: a new one of the rank that opened,"
        " or the next card up or down in a suit on the table."
    )
