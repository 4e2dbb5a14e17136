"""The rule book's sentences, made from the same data that scores the game."""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.language import briefing, how_to_play, words
from scorekeeper.rules import Deal, Round, Rules
from scorekeeper.rules.cards import ACE, RANKS, SEVEN, SUITS, Suit


def short_play(rules: Rules) -> str:
    """How a trick goes, for the version that is read aloud."""
    said = [
        _("%(leader)s leads.", leader=how_to_play.leader(rules)),
        _("Follow suit if you can."),
    ]
    if rules.must_beat:
        said.append(_("Beat the card before if you can."))
    said.append(_("The highest card of that suit takes the trick, and leads next."))
    return " ".join(said)


def short_round(rules: Rules, round_: Round) -> str:
    said = [f"{briefing.aim(rules, round_)}.", *own_reminders(rules, round_)]
    if round_.is_any_fantan:
        said.append(
            _("Lay a seven, or build up or down in suit.")
            if rules.opening_rank == SEVEN
            else _("Lay one of the rank that opened, or build up or down in suit.")
        )
        said.append(_("If you cannot, say “pass”."))
    return " ".join(said)


def own_reminders(rules: Rules, round_: Round) -> list[str]:
    """Without the one that holds for every trick of the game."""
    general = _("Beat the card before if you can.")
    return [said for said in briefing.reminders(rules, round_) if said != general]


def notes(rules: Rules, round_: Round) -> list[str]:
    """What is special about the round, beyond its prices."""
    on_their_own = [
        words.thing(counter) for counter in round_.counters if round_.is_named_twice(counter)
    ]
    said = own_reminders(rules, round_)
    if on_their_own:
        cards = words.listed(on_their_own)
        said.append(_("Count %(cards)s once only, at the price above.", cards=cards))
    return said


def prices(deal: Deal) -> str:
    """As a sentence, which also names the places that the rules have no points for."""
    said = f"{briefing.prices(deal.round)}."
    given = len(deal.round.counters[0].by_place)
    if 0 < given < deal.players:
        said += " " + _("The rules have points for the first %(given)s only.", given=given)
    return said


def trick_steps(rules: Rules) -> list[str]:
    lead, follow, win = how_to_play.trick_steps(rules)
    if rules.must_beat:
        follow += " " + _("Beat the card before if you can.")
    with_tricks = [round_ for round_ in rules.rounds if round_.kind == "tricks"]
    steps = [lead, follow, f"{win} {_ace(with_tricks)}"]
    if any(round_.trump for round_ in with_tricks):
        steps.append(how_to_play.trumps())
    return steps


def _ace(rounds: list[Round]) -> str:
    low = [round_ for round_ in rounds if round_.ace_low]
    if not low:
        return _("Ace is high.")
    if low == rounds:
        return _("Ace is low.")
    return _("Ace is high, unless the round says otherwise.")


def dealing(rules: Rules) -> str:
    said = [_("Deal and play go %(direction)s.", direction=how_to_play.direction(rules))]
    if rules.each_deals_all:
        said.append(_("One player deals every round once, and then the next, until all have."))
    else:
        said.append(_("The deal moves on one seat each round."))
    if rules.dealer_chooses and rules.dealer_sits_out:
        said.append(_("The dealer chooses among the rounds that remain."))
    elif rules.dealer_chooses:
        said.append(_("The dealer looks at their cards, and chooses among the rounds that remain."))
    return " ".join(said)


def sitting_out(rules: Rules) -> str:
    """Empty if the table has chosen nothing unusual."""
    score = {
        "average": _("Whoever sits out gets the average of the others."),
        "worst": _("Whoever sits out gets the worst score of the round."),
        "zero": _("Whoever sits out gets 0 points."),
    }[rules.absent_score]
    if rules.dealer_sits_out:
        return _("The dealer sits out when you are four or more.") + " " + score
    return "" if rules.absent_score == "average" else score


def counting_passes(rules: Rules, round_: Round) -> str:
    """Empty where passes do not score, or where an extra turn would make it untrue."""
    if not round_.is_fantan or rules.fantan_extra_turn or not round_.counter("passes").points:
        return ""
    return _(
        "Only one of you needs to count passes: cards laid plus passes comes to the same for"
        " everyone from whoever had the first turn round to whoever went out."
        " For the rest it is one less."
    )


def fantan_layout(rules: Rules) -> Iterator[tuple[Suit, int, int, int, bool]]:
    """A table some way into the round: each card's suit, rank, row and column, and whether it is
    laid. The others may come next. Column 0 has the rank that opens."""
    ranks = list(RANKS) if rules.fantan_ace_high else [ACE, *RANKS[:-1]]
    middle = ranks.index(SEVEN if rules.opening_rank == "chosen" else rules.opening_rank)
    suits = sorted(SUITS, key=lambda suit: suit != rules.opening_seven)
    for row, laid in enumerate((range(-2, 3), range(2), range(-1, 1), range(0))):
        for column in range(laid[0] - 1, laid[-1] + 2) if laid else [0]:
            if 0 <= middle + column < len(ranks):
                yield suits[row], ranks[middle + column], row, column, column in laid
