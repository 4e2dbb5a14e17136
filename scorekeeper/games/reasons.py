"""Says why a command was refused, with the names of the game's people and rounds."""

from collections.abc import Mapping, Sequence

from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Deleted, FailedCheck, Refusal
from scorekeeper.language import words
from scorekeeper.language.reasons import explain, explain_counts, too_few_prices, too_many_deals
from scorekeeper.rules import Deal, Round, RulesError
from scorekeeper.rules.commands import Command
from scorekeeper.rules.entries import MAX_ADJUSTMENTS, MAX_SEATS, MAX_TOTAL
from scorekeeper.rules.errors import (
    NoPassesGiven,
    PassesUnknown,
    Reason,
    Refused,
    StarterNeeded,
    TooFewPrices,
    TurnOrder,
    WouldClear,
)
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import GameState, circle, deal_of, in_turn


def refusal_for(
    error: RulesError, command: Command, game_id: str, state: GameState, names: Mapping[str, str]
) -> Refusal:
    """`state` is the game that refused the command, and `names` are its players' by id."""
    sheet = Sheet(state)
    rows = {row.id: row for row in sheet.rows}
    if isinstance(error, WouldClear):
        lost = words.listed(words.round_name(rows[each].round) for each in error.lost)
        return Refusal(
            _("That would clear what is entered in %(rounds)s", rounds=lost), field="rules"
        )
    if isinstance(error, TooFewPrices):
        return Refusal(too_few_prices(error.round, error.places), field=error.field)
    if isinstance(error, Refused):
        detail = reason_in_words(error.reason)
        if error.reason == "round_changed":
            detail = round_was_changed(rows[str(command.get("round"))].round)
        if error.reason == "deleted":
            return Deleted(detail)
        return Conflict(detail, game_id) if error.code == "conflict" else Refusal(detail)
    if command["kind"] == "enter":
        row = rows[command["round"]]
        players = in_turn(circle(state), state["seats"][row.dealer], command["entry"]["players"])
        deal = deal_of(sheet.rules, row.number, players)
        return refusal_of_counts(error, deal, [names[each] for each in players])
    kind = FailedCheck if error.can_save_unchecked else Refusal
    if command["kind"] == "set_dealer" and isinstance(error, TurnOrder):
        detail = _("With that dealer, the counts in Fan Tan no longer fit the order of turns")
        return kind(detail, field="dealer", code=error.code)
    return kind(explain(error), field=error.field, code=error.code)


def refusal_of_counts(error: RulesError, deal: Deal, names: Sequence[str]) -> Refusal:
    """`names` are those of the deal's seats."""
    if isinstance(error, PassesUnknown) and error.has_extra_turns:
        detail = _("With extra turns the passes cannot be worked out. Fill in everyone’s")
    elif isinstance(error, PassesUnknown):
        detail = _("No game can give those passes and cards left. Count them again")
    elif isinstance(error, NoPassesGiven):
        detail = _("Fill in the passes of at least one player")
    elif isinstance(error, StarterNeeded):
        detail = _("Say who had the first turn, so that the passes can be worked out")
    else:
        detail = explain_counts(error, deal, names)
    kind = FailedCheck if error.can_save_unchecked else Refusal
    return kind(detail, field=error.field, code=error.code)


def round_was_changed(round_: Round) -> str:
    return _("%(round)s was changed on another phone", round=words.round_name(round_))


def reason_in_words(reason: Reason) -> str:
    """static/language/reasons.js has the same for the phone, and a test holds them equal."""
    reasons: dict[Reason, str] = {
        "deleted": _("This game has been deleted"),
        "round_changed": _("That round was changed on another phone"),
        "table_changed": _("The seats or the rules were changed on another phone"),
        "details_changed": _("Another phone has just changed the date, place or note"),
        "changed_later": _("That was changed again later, so it cannot be undone"),
        "has_rounds": _("A round has been saved, so players can only join, leave or be replaced"),
        "has_left": _("Someone who has left cannot deal"),
        "finished": _("The game is already finished"),
        "nothing_entered": _("Enter at least one round first"),
        "too_few": _("At least two must play each round"),
        "too_many": _(
            "A game has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_PLAYERS
        ),
        "too_many_seats": _(
            "A game has room for %(most)s names, with those who have left", most=MAX_SEATS
        ),
        "too_many_adjustments": _("A game has room for %(most)s adjustments", most=MAX_ADJUSTMENTS),
        "too_many_deals": too_many_deals(),
        "too_many_points": _("A score has at most %(most)s digits", most=len(str(MAX_TOTAL))),
        "too_few_prices": _("The rules need points for every place at the table"),
        "would_clear": _("That would clear a round that is entered"),
        "unsound": _("That does not fit this game"),
    }
    return reasons[reason]
