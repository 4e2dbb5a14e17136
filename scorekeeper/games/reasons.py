"""Says why a command was refused, with the names of the game's people and rounds."""

from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Deleted, FailedCheck, Refusal
from scorekeeper.games.tables import Game
from scorekeeper.language import words
from scorekeeper.language.reasons import explain, explain_counts, too_few_prices, too_many_deals
from scorekeeper.rules import RulesError
from scorekeeper.rules.commands import Command
from scorekeeper.rules.entries import MAX_ADJUSTMENTS
from scorekeeper.rules.errors import Refused, TooFewPrices, TurnOrder, WouldClear
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.state import circle, deal_of, in_turn


def refusal_for(error: RulesError, game: Game, command: Command) -> Refusal:
    rows = {row.id: row for row in game.sheet.rows}
    if isinstance(error, WouldClear):
        lost = words.listed(words.round_name(rows[each].round) for each in error.lost)
        return Refusal(
            _("That would clear what is entered in %(rounds)s", rounds=lost), field="rules"
        )
    if isinstance(error, TooFewPrices):
        return Refusal(too_few_prices(error.round, error.places), field=error.field)
    if isinstance(error, Refused):
        row = rows.get(str(command.get("round")))
        detail = _why(error, words.round_name(row.round) if row else "")
        if error.reason == "deleted":
            return Deleted(detail)
        return Conflict(detail, game.id) if error.code == "conflict" else Refusal(detail)
    kind = FailedCheck if error.can_save_unchecked else Refusal
    if command["kind"] == "enter":
        row, names = rows[command["round"]], dict(zip(game.player_ids, game.names, strict=True))
        dealer = game.player_ids[row.dealer]
        players = in_turn(circle(game.state), dealer, command["entry"]["players"])
        deal = deal_of(game.rules, row.number, players)
        return kind(
            explain_counts(error, deal, [names[each] for each in players]),
            field=error.field,
            code=error.code,
        )
    if command["kind"] == "set_dealer" and isinstance(error, TurnOrder):
        detail = _("With that dealer, the counts in Fan Tan no longer fit the order of turns")
        return kind(detail, field="dealer", code=error.code)
    return kind(explain(error), field=error.field, code=error.code)


def _why(error: Refused, round_name: str) -> str:
    table_size = _("A game has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_PLAYERS)
    reasons = {
        "deleted": _("This game has been deleted"),
        "round_changed": _("%(round)s was changed on another phone", round=round_name),
        "table_changed": _("The seats or the rules were changed on another phone"),
        "details_changed": _("Another phone has just changed the date, place or note"),
        "changed_later": _("That was changed again later, so it cannot be undone"),
        "has_rounds": _(
            "A round has been saved. Use “Someone joins” or “Someone leaves” to change who plays"
        ),
        "finished": _("The game is already finished"),
        "nothing_entered": _("Enter at least one round first"),
        "too_few": _("At least two must play each round"),
        "too_many": table_size,
        "too_many_deals": too_many_deals(),
        "too_many_adjustments": _("A game has room for %(most)s adjustments", most=MAX_ADJUSTMENTS),
    }
    return str(reasons.get(error.reason) or _("That does not fit this game"))
