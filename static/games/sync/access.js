// What this phone's links let it do. The server decides; this only keeps dead buttons away.

/** @import { Game, Phone } from "../types.js" */

/** @param {Phone} phone @param {Game} game */
export const isKeeper = (phone, game) => Boolean(phone.groups[game.group]?.is_keeper);

/** It has scanned the code of a cup's table, and may keep the score of that one game. @param {Phone} phone @param {Game} game */
export const isAtCupTable = (phone, game) => !isKeeper(phone, game) && game.id in phone.tables;

/** @param {Phone} phone @param {Game} game */
export const mayScore = (phone, game) =>
  isKeeper(phone, game) || (isAtCupTable(phone, game) && !game.cup?.closed);
