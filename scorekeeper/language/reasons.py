"""Says in the game's words why the rules refused something."""

from collections.abc import Callable, Sequence
from typing import Any

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.language import words
from scorekeeper.rules import errors
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.model import MAX_DEALS, Counter, Round


def explain(error: errors.RulesError) -> str:
    """For errors of shape, which need no table to make sense."""
    said = reason(error)
    return f"{error.field}: {said}" if said else str(error)


def reason(error: errors.RulesError) -> str | None:
    """Without the field's name, to stand beside the field."""
    facts: dict[str, Any] = vars(error) | {"names": ", ".join(getattr(error, "known", ()))}
    if "card" in facts:
        facts["card"] = words.card_name(facts["card"])
    wordings: dict[type, Callable[[], str]] = {
        errors.UnknownName: lambda: _("not known. Use one of: %(names)s", **facts),
        errors.NotInRange: lambda: _("must be a whole number from %(low)s to %(high)s", **facts),
        errors.NotTrueOrFalse: lambda: _("must be true or false"),
        errors.Malformed: lambda: _("is not an allowed value"),
        errors.BadName: lambda: _("must be a name of 1 to %(most)s characters", **facts),
        errors.BadNote: lambda: _("must be one line of at most %(most)s characters", **facts),
        errors.NotAnOrder: lambda: _("two players cannot have the same place"),
        errors.NotOnePerSeat: lambda: _(
            "must be %(players)s whole numbers, one for each seat", **facts
        ),
        errors.NeedlessStarter: lambda: _("only Fan Tan has a starter"),
        errors.HolderOfAnySeven: lambda: _(
            "the holder can only start if one card opens. Choose that card, or another starter"
        ),
        errors.RoundCount: lambda: _("a game has 1 to %(most)s rounds", **facts),
        errors.CounterCount: lambda: _(
            "a round counts 1 to %(most)s things. Each card that a suit and a rank share is one",
            **facts,
        ),
        errors.NotAlone: lambda: _(
            "free points and the order of going out each need a round with no other counts or"
            " options"
        ),
        errors.PlaceCount: lambda: _("give the points for 1 to %(most)s places", **facts),
        errors.NeverScores: lambda: _(
            "only one thing counts here, so whoever took it would always score 0"
        ),
        errors.MixedFantan: lambda: _(
            "Fan Tan counts passes and then cards left, and has no other counts or options"
        ),
        errors.CountedTwice: lambda: _("the round counts this already"),
        errors.NothingToCount: lambda: _(
            "all these cards may be taken out, or are counted on their own"
        ),
        errors.MayBeTakenOut: lambda: _(
            "%(card)s may be taken out. Count another card, or change the cards to take out",
            **facts,
        ),
        errors.SharedCard: lambda: _(
            "%(card)s belongs to both a suit and a rank that count. What is it worth?", **facts
        ),
        errors.TakenOutCount: lambda: _(
            "name %(needed)s cards, as six or eight players take out that many", **facts
        ),
        errors.TakenOutTwice: lambda: _("%(card)s is in the list twice", **facts),
    }
    wording = wordings.get(type(error))
    return wording() if wording else None


def explain_counts(error: errors.RulesError, deal: Deal, names: Sequence[str]) -> str:
    match error:
        case errors.ImpossibleCount():
            return _(
                "%(name)s, %(things)s: the count must be from %(least)s to %(most)s",
                name=names[error.seat],
                things=words.counter_name(deal.round, deal.round.counter(error.counter)),
                least=words.signed(error.least),
                most=error.most,
            )
        case errors.NotOneOut() if error.seats_out:
            return _(
                "%(names)s have no cards left, but only one player can go out",
                names=words.listed(names[seat] for seat in error.seats_out),
            )
        case errors.NotOneOut():
            return _("Nobody went out: one player must have 0 cards left")
        case errors.WrongTotal():
            counter = deal.round.counter(error.counter)
            return wrong_total(deal.round, counter, error.counted, error.total)
        case errors.TurnOrder():
            return _("The passes and cards left do not fit the order of turns")
        case errors.NotAnOrder():
            return words.capitalised(reason(error) or "")
    return explain(error)


def wrong_total(round_: Round, counter: Counter, counted: int, total: int) -> str:
    if words.is_one_of_a_kind(counter):
        return _("Exactly one player took %(thing)s", thing=words.thing(counter))
    facts = {"counted": words.signed(counted), "total": words.signed(total)}
    tally = _(
        "%(counted)s of %(total)s %(things)s", things=words.counter_name(round_, counter), **facts
    )
    off = abs(counted - total)
    if counted > total:
        return f"{tally}: {ngettext('one too many', '%(off)s too many', off, off=off)}"
    return f"{tally}: {ngettext('one is missing', '%(off)s are missing', off, off=off)}"


def too_many_deals() -> str:
    return _(
        "A game has room for %(most)s deals. Play fewer rounds, or with fewer players",
        most=MAX_DEALS,
    )


def too_few_prices(round_: Round, places: int) -> str:
    given = len(round_.counters[0].by_place)
    return ngettext(
        "%(round)s has no points for place %(places)s. Add them to the house rules",
        "%(round)s has no points for places %(first)s to %(places)s. Add them to the house rules",
        places - given,
        round=words.round_name(round_),
        first=given + 1,
        places=places,
    )
