// Saying who really deals, or dealt. The deal goes on from there.

/** @import { Row } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Game, Phone } from "../types.js" */
import { _ } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { apply } from "../../rules/apply.js";
import { couldDeal } from "../../rules/rearranging.js";
import { agree, attempt, Refused } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { actionRow, menuList } from "../markup/lists.js";
import { give, undoable } from "../sync/commands.js";

/** @param {Game} game @param {Row} row @param {string} dealer @returns {Action} */
export const setDealer =
  (game, row, dealer, unchecked = false) =>
  (phone) => {
    const command = { kind: "set_dealer", round: row.id, dealer, ...(unchecked && { unchecked }) };
    const result = attempt(() => {
      const values = { name: game.people[dealer].name, round: roundName(row.deal.round) };
      const { rounds } = apply(game.state, command);
      const said = game.sheet.scored.every(({ id, entry }) => agree(entry, rounds[id].entry))
        ? _("%(name)s deals %(round)s", values)
        : _("%(name)s deals %(round)s, which changes the passes", values);
      return undoable(game.id, said, give(game.id, command))(phone);
    });
    if (!(result instanceof Refused)) return result;
    if (result.message !== "turn_order") throw result;
    return openDialog({ kind: "dealerDoesNotFit", round: row.id, player: dealer })(phone);
  };

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function dealtAnother(_phone, game, { player }) {
  if (!game.people[player]) return undefined;
  const rows = game.sheet.scored
    .filter((row) => couldDeal(game.state, row.id).includes(player))
    .map((row) =>
      actionRow(
        "cards",
        roundName(row.deal.round),
        setDealer(game, row, player),
        _("The sheet says %(name)s", { name: game.people[row.dealer].name }),
      ),
    );
  return {
    heading: _("Which round did %(name)s deal?", { name: game.people[player].name }),
    content: [
      element("p.hint", {}, _("The later rounds follow, and nothing that is entered is lost.")),
      menuList(rows),
    ],
  };
}

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function dealerDoesNotFit(_phone, game, { round, player }) {
  const row = game.sheet.rows.find(({ id }) => id === round);
  if (!row || !game.people[player]) return undefined;
  return {
    heading: _("With that dealer, the counts in Fan Tan no longer fit the order of turns"),
    content: [
      button(
        "",
        setDealer(game, row, player, true),
        _("Change it anyway, and mark that round unchecked"),
      ),
    ],
  };
}
