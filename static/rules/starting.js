// A new game.

/** @import { RoundState, Rules, State } from "./types.js" */
import { requirePrices } from "./prices.js";
import { inLaps } from "./state.js";

/** @param {number} number @param {string | null} [dealer] @returns {RoundState} */
export const blankRound = (number, dealer = null) => ({ number, dealer, absent: [], entry: null });

/** @param {string} key @param {object} taken */
export function freeRoundId(key, taken) {
  for (let turn = 1, id = key; ; id = `${key}-${++turn}`) if (!(id in taken)) return id;
}

/** @param {Rules} rules @param {string[]} seats @param {string} dealer @param {string} playedOn */
export function newGame(rules, seats, dealer, playedOn) {
  requirePrices(rules, seats.length);
  /** @type {State["rounds"]} */
  const rounds = {};
  inLaps(rules, seats.length).forEach(({ key }, at) => {
    rounds[freeRoundId(key, rounds)] = blankRound(at + 1, at ? null : dealer);
  });
  return /** @type {State} */ ({
    rules,
    seats,
    left: [],
    successors: {},
    order: Object.keys(rounds),
    rounds,
    adjustments: [],
    stated_totals: null,
    ended: false,
    given_up: false,
    deleted: false,
    played_on: playedOn,
    date_precision: "day",
    place: "",
    note: "",
  });
}
