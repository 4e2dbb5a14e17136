// A pass in Fan Tan is a command of its own, so that several phones make one tally.

/** @import { Row } from "../../rules/types.js" */
/** @import { Game } from "../types.js" */
import { inOrder } from "../actions.js";
import { give } from "../sync/commands.js";
import { newId } from "../sync/outbox.js";
import { edit } from "./drafts.js";

/** @param {Row} row @param {string} player @param {string} mark */
const marking = (row, player, mark) => ({
  kind: "mark_pass",
  round: row.id,
  player,
  mark,
});

/** @param {Game} game @param {Row} row @param {string} player @returns {import("../types.js").Action} */
export const addPass = (game, row, player) => (phone) => {
  const command = marking(row, player, newId().slice(24));
  const undoneBy = { kind: "unmark_pass", round: row.id, mark: command.mark };
  return inOrder(give(game.id, command), edit(game, row, { lastTallied: player }, undoneBy))(phone);
};

/** The player's latest. Undefined if they have none. @param {Game} game @param {Row} row @param {string} player @returns {import("../types.js").Action | undefined} */
export function takePassBack(game, row, player) {
  const mark = game.state.rounds[row.id].marks?.filter((each) => each.player === player).at(-1);
  if (!mark) return undefined;
  const unmark = give(game.id, { kind: "unmark_pass", round: row.id, mark: mark.id });
  // It comes back under its own id, so that an earlier step of Undo still finds it.
  return inOrder(unmark, edit(game, row, { lastTallied: player }, marking(row, player, mark.id)));
}
