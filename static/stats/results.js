// The games that a phone holds, as the statistics see them. scorekeeper/stats/ has the server's copy
// of these modules, and tests/stats/test_phone_copy.py holds the two equal.

/** @import { Sheet, State } from "../rules/types.js" */

/** @typedef {{id: string, name: string, colour: number, former_ids?: string[]}} Player */
/** @typedef {{id: string, started_at: string, state: State, sheet: Sheet, players: Player[]}} FinishedGame */
/** @typedef {{player: Player, seat: string, place: number, total: number}} Finisher */

/**
 * @typedef {object} Result
 * @property {FinishedGame} game
 * @property {Finisher[]} finishers In the order of the seats. Whoever has left is not among them.
 */

/** By code point, as Python orders text. @param {string} one @param {string} other */
export function compareText(one, other) {
  if (one === other) return 0;
  return one < other ? -1 : 1;
}

/** Oldest first, with each player under their latest name. @param {FinishedGame[]} games @returns {Result[]} */
export function resultsOf(games) {
  const inOrder = [...games].sort(
    (one, other) =>
      compareText(one.state.played_on, other.state.played_on) ||
      Date.parse(one.started_at) - Date.parse(other.started_at) ||
      compareText(one.id, other.id),
  );
  const known = playersByAnyId(inOrder.flatMap(({ players }) => players));
  return inOrder.map((game) => {
    const { places, totals } = game.sheet;
    const finishers = game.state.seats
      .filter((seat) => seat in places)
      .map((seat) => ({ player: known[seat], seat, place: places[seat], total: totals[seat] }));
    return { game, finishers };
  });
}

/** An older copy of a game may hold the id of someone who is merged since. @param {Player[]} players */
function playersByAnyId(players) {
  const known = Object.fromEntries(players.map((player) => [player.id, player]));
  for (const { id, former_ids = [] } of players) {
    for (const former of former_ids) known[former] = known[id];
  }
  return known;
}
