// Rounds that this phone entered, and another has changed since.

/** @import { Action, Phone } from "../types.js" */
import { agree } from "../../rules/state.js";
import { omitting } from "../../web/records.js";
import { gameRoute, goTo } from "../routes.js";
import { seenGame } from "./seen-game.js";

/** For each of the group's games that has any. @param {Phone} phone @param {string} [group] */
export const replacedRounds = (phone, group) =>
  Object.entries(phone.wrote).flatMap(([id, wrote]) => {
    const game = wrote.group === group && seenGame(phone, id);
    if (!game || game.waiting.length || game.state.deleted) return [];
    const rows = game.sheet.rows.filter(
      ({ id: round, entry }) => wrote.entries[round] && !agree(wrote.entries[round], entry),
    );
    return rows.length ? [{ game, rows }] : [];
  });

/** Shows the game, and says no more about it. @param {string} game @returns {Action} */
export const lookAtReplaced = (game) => (phone) =>
  goTo(gameRoute(game))({ ...phone, wrote: omitting(phone.wrote, game) });
