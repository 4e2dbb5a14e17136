// The phone lies in the middle of the table, and each seat has a zone that faces it to tap passes in.

/** @import { Dialog, DialogView, Game, Phone } from "../types.js" */
import { _ } from "../../language/text.js";
import { passesMarked } from "../../rules/marks.js";
import { element } from "../../web/markup.js";
import { closeDialog, inOrder } from "../actions.js";
import { edit } from "../entry/drafts.js";
import { addPass, takePassBack } from "../entry/passes.js";
import { button } from "../markup/controls.js";
import { inSeatOrder } from "../sync/seen-game.js";

/**
 * The first seat is at the bottom, and the others follow clockwise. In a grid of two columns,
 * with a row for each seat along a side, and one across at each end.
 * @param {number} seat @param {number} seats
 */
function placeOf(seat, seats) {
  const alongASide = Math.floor((seats - 1) / 2);
  const rowsAbove = seats % 2 ? 0 : 1;
  if (seat === 0) return { side: "bottom", row: rowsAbove + alongASide + 1 };
  if (seat <= alongASide) return { side: "left", row: rowsAbove + alongASide + 1 - seat };
  if (seat * 2 === seats) return { side: "top", row: 1 };
  return { side: "right", row: seat - alongASide };
}

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function middleOfTable(_phone, game, dialog) {
  const row = game.sheet.rows.find(({ id }) => id === dialog.round);
  if (!row || row.entry) return undefined;
  const players = inSeatOrder(game, row.players);
  const zones = players.map(({ id, label: name, colour }, seat) => {
    const passes = passesMarked(game.state.rounds[row.id], id);
    const { side, row: gridRow } = placeOf(seat, players.length);
    const more = { "aria-label": _("%(name)s passed", { name }), onclick: addPass(game, row, id) };
    const fewer = {
      "aria-label": _("One pass fewer for %(name)s", { name }),
      "aria-disabled": !passes,
      onclick: takePassBack(game, row, id),
    };
    return element(
      "li",
      { class: side, "data-colour": colour, style: { "grid-row": gridRow } },
      // A new element for each count, so that the flash plays again.
      element(`i#flash-${seat}-${passes}`, { class: passes > 0 && "flash" }),
      element("button.zone", more, element("bdi", {}, name)),
      element("b", {}, passes),
      element("button.fewer", fewer, "−"),
    );
  });
  const askWho = inOrder(closeDialog, edit(game, row, { step: 1, out: null }));
  return {
    kind: "middle-of-table",
    heading: _("Tap your own name when you pass"),
    content: [
      element("ol", { "data-many-fingers": true, class: players.length > 4 && "crowded" }, zones),
      button(".primary", askWho, _("Someone is out")),
    ],
    leave: null,
  };
}
