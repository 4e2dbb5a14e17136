// A penalty or a bonus, on a line of its own.

/** @import { Adjustment } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Game, Phone } from "../types.js" */
import { _, signed } from "../../language/text.js";
import { MAX_ADJUSTMENT_POINTS } from "../../rules/entries.js";
import { cost } from "../../rules/state.js";
import { demand } from "../actions.js";
import { button } from "../markup/controls.js";
import { field, form, segments, tidy } from "../markup/fields.js";
import { give, undoable } from "../sync/commands.js";
import { newId } from "../sync/outbox.js";
import { boundTo, changeDialog } from "./typing.js";

const MAX_REASON_LENGTH = 80;

/** @param {Game} game @param {Adjustment} adjustment */
function inWords({ people }, { player, points, reason }) {
  const amount = `${people[player].name} ${points > 0 ? "+" : ""}${signed(points)}`;
  return reason ? `${amount}: ${reason}` : amount;
}

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function adjust(_phone, game, dialog) {
  const { player, isPenalty, points = "", reason = "" } = dialog;
  if (!game.people[player]) return undefined;
  // A penalty counts against the player, whichever total wins.
  const signOf = (/** @type {boolean} */ against) => cost(game.state.rules, against ? 1 : -1);
  /** @type {Action} */
  const add = (phone) => {
    const amount = /^\s*\d+\s*$/.test(points) ? Number(points) : 0;
    demand(
      amount > 0 && amount <= MAX_ADJUSTMENT_POINTS,
      _("Give the points as a whole number from 1 to %(most)s", { most: MAX_ADJUSTMENT_POINTS }),
    );
    const added = {
      id: newId(),
      player,
      points: signOf(isPenalty) * amount,
      reason: tidy(reason, MAX_REASON_LENGTH),
    };
    return undoable(
      game.id,
      inWords(game, added),
      give(game.id, { kind: "adjust", adjustment: added }),
    )(phone);
  };
  const withSign = (/** @type {boolean} */ against, /** @type {string} */ label) =>
    /** @type {[boolean, string]} */ ([against, `${label} (${signOf(against) > 0 ? "+" : "−"})`]);
  const kinds = [withSign(true, _("Penalty")), withSign(false, _("Bonus"))];
  return {
    heading: game.people[player].name,
    content: [
      form(
        add,
        _("Add it to the sheet"),
        segments(_("Penalty or bonus"), kinds, isPenalty, (chosen) =>
          changeDialog({ isPenalty: chosen }),
        ),
        field(_("Points"), "points", { ...boundTo(dialog, "points"), inputmode: "numeric" }),
        field(_("Reason, if you like"), "reason", {
          ...boundTo(dialog, "reason"),
          maxlength: MAX_REASON_LENGTH,
        }),
      ),
    ],
  };
}

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function adjustment(_phone, game, dialog) {
  const found = game.state.adjustments.find(({ id }) => id === dialog.adjustment);
  if (!found) return undefined;
  const said = _("Taken back: %(adjustment)s", { adjustment: inWords(game, found) });
  const takeBack = undoable(
    game.id,
    said,
    give(game.id, { kind: "take_back", adjustment: found.id }),
  );
  return {
    heading: inWords(game, found),
    content: [button("", takeBack, _("Take it back"))],
    leave: _("Close"),
  };
}
