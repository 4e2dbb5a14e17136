// Why the rules refused something, in words. tests/rules/same-as-python.test.js holds them equal to the
// server's, in scorekeeper/games/reasons.py.

/** @import { Refused } from "../rules/state.js" */
/** @import { Reason } from "../rules/types.js" */
import {
  MAX_ADJUSTMENTS,
  MAX_PLAYERS,
  MAX_SEATS,
  MAX_TOTAL,
  MIN_PLAYERS,
} from "../rules/entries.js";
import { MAX_DEALS } from "../rules/state.js";
import { _ } from "./text.js";

/** @param {Refused} refused */
export function reasonInWords({ message }) {
  /** @type {Record<Reason, string>} */
  const reasons = {
    deleted: _("This game has been deleted"),
    round_changed: _("That round was changed on another phone"),
    table_changed: _("The seats or the rules were changed on another phone"),
    details_changed: _("Another phone has just changed the date, place or note"),
    changed_later: _("That was changed again later, so it cannot be undone"),
    has_rounds: _("A round has been saved, so players can only join, leave or be replaced"),
    has_left: _("Someone who has left cannot deal"),
    finished: _("The game is already finished"),
    nothing_entered: _("Enter at least one round first"),
    too_few: _("At least two must play each round"),
    too_many: _("A game has %(least)s to %(most)s players", {
      least: MIN_PLAYERS,
      most: MAX_PLAYERS,
    }),
    too_many_seats: _("A game has room for %(most)s names, with those who have left", {
      most: MAX_SEATS,
    }),
    too_many_adjustments: _("A game has room for %(most)s adjustments", { most: MAX_ADJUSTMENTS }),
    too_many_deals: _(
      "A game has room for %(most)s deals. Play fewer rounds, or with fewer players",
      { most: MAX_DEALS },
    ),
    too_many_points: _("A score has at most %(most)s digits", { most: String(MAX_TOTAL).length }),
    too_few_prices: _("The rules need points for every place at the table"),
    would_clear: _("That would clear a round that is entered"),
    unsound: _("That does not fit this game"),
    invalid: _("The counts are not for this round"),
    impossible: _("No deal can give those counts"),
    wrong_total: _("The counts do not add up"),
    turn_order: _("The passes and cards left do not fit the order of turns"),
  };
  return reasons[/** @type {Reason} */ (message)];
}
