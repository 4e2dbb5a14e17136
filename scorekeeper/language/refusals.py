"""Says in the game's words why the rules refused something."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.language import words
from scorekeeper.rules import errors
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.fantan import Repair
from scorekeeper.rules.model import Counter, Round


def explain(error: errors.RulesError) -> str:
    """For errors of shape, which need no table to make sense."""
    match error:
        case errors.UnknownName():
            reason = _("not known. Use one of: %(names)s", names=", ".join(error.known))
        case errors.NotInRange():
            reason = _("must be a whole number from %(low)s to %(high)s", **vars(error))
        case errors.NotTrueOrFalse():
            reason = _("must be true or false")
        case errors.NotOnePerSeat():
            reason = _("must be %(players)s whole numbers, one for each seat", **vars(error))
        case errors.NeedlessStarter():
            reason = _("only Fan Tan has a starter")
        case errors.HolderOfAnySeven():
            reason = _("the holder of the seven can only start if you agree on which seven")
        case _:
            return str(error)
    return f"{error.field}: {reason}"


def explain_counts(error: errors.RulesError, deal: Deal, names: Sequence[str]) -> str:
    match error:
        case errors.ImpossibleCount():
            return _(
                "%(name)s, %(things)s: the count must be from 0 to %(most)s",
                name=names[error.seat],
                things=words.counter_name(deal.round, deal.round.counter(error.counter)),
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
            return turn_order()
    return explain(error)


def wrong_total(round_: Round, counter: Counter, counted: int, total: int) -> str:
    if words.is_one_of_a_kind(counter):
        return _("Exactly one player took %(thing)s", thing=words.thing(counter))
    off = abs(counted - total)
    return _(
        "%(tally)s: %(gap)s",
        tally=tally(str(counted), total, words.counter_name(round_, counter)),
        gap=gap(too_many=counted > total, amount=off) % {"off": off},
    )


def tally(counted: str, total: int, things: str) -> str:
    return _("%(counted)s of %(total)s %(things)s", counted=counted, total=total, things=things)


def gap(too_many: bool, amount: int) -> str:
    """Keeps its placeholder `%(off)s`, so that the page's script can fill it in too."""
    if too_many:
        return ngettext("one too many", "%(off)s too many", amount, off="%(off)s")
    return ngettext("one is missing", "%(off)s are missing", amount, off="%(off)s")


def turn_order() -> str:
    return _("The passes and cards left do not fit the order of turns")


def repair_wordings() -> dict[str, str]:
    """With the placeholder `%(name)s`."""
    return {
        "pass_short": _("%(name)s is a pass short"),
        "pass_too_many": _("%(name)s has a pass too many"),
        "started": _("%(name)s started"),
    }


def describe_repair(repair: Repair, names: Sequence[str]) -> str:
    return repair_wordings()[repair.kind] % {"name": names[repair.seat]}
