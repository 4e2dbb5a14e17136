// The one table: most wins first, then the best average place. See scorekeeper/stats/table.py.

/** @import { Player, Result } from "./results.js" */
import { compareText } from "./results.js";

/** @typedef {{place: number, player: Player, games: number, wins: number, averagePlace: number}} Line */

/** Best first, and level players by name. @param {Result[]} results @returns {Line[]} */
export function tableOf(results) {
  /** @type {Map<Player, number[]>} */
  const places = new Map();
  for (const { player, place } of results.flatMap(({ finishers }) => finishers)) {
    if (!places.has(player)) places.set(player, []);
    places.get(player)?.push(place);
  }
  const lines = [...places].map(([player, own]) => ({
    player,
    games: own.length,
    wins: own.filter((place) => place === 1).length,
    averagePlace: own.reduce((sum, place) => sum + place) / own.length,
  }));
  return lines
    .map((line) => ({ ...line, place: 1 + lines.filter((other) => isAhead(other, line)).length }))
    .sort(
      (one, other) => one.place - other.place || compareText(one.player.name, other.player.name),
    );
}

/** @param {Omit<Line, "place">} one @param {Omit<Line, "place">} other */
function isAhead(one, other) {
  return one.wins === other.wins ? one.averagePlace < other.averagePlace : one.wins > other.wins;
}
