// A round that is scored by the order of going out needs a price for every place at the table.

/** @import { Round, Rules, State } from "./types.js" */
import { FEWEST_FOR_DEALER_TO_SIT_OUT, insist, present, roundAt, same } from "./state.js";

/** Either way from 0. The server takes no rules with a larger one. */
export const MAX_PRICE = 500;

/** How many of those at the table play each round. @param {Rules} rules @param {number} players */
export const playing = (rules, players) =>
  rules.dealer_sits_out && players >= FEWEST_FOR_DEALER_TO_SIT_OUT ? players - 1 : players;

/** @param {Round} round */
const pricesOf = (round) => round.counters[0].by_place ?? [];

/**
 * The rounds that have too few prices for that many at the table. Numbers start at 1.
 * @param {Rules} rules @param {number} players
 */
export const missingPrices = (rules, players) =>
  rules.rounds
    .map((round, at) => ({ number: at + 1, round, given: pricesOf(round) }))
    .filter(({ given }) => given.length > 0 && given.length < playing(rules, players));

/** @param {Rules} rules @param {number} number @param {number[]} prices All of them, first place first. @returns {Rules} */
export const withPrices = (rules, number, prices) => ({
  ...rules,
  rounds: rules.rounds.map((round, at) =>
    at + 1 === number
      ? { ...round, counters: [{ ...round.counters[0], by_place: prices }] }
      : round,
  ),
});

/** `played` without the prices that a larger table added to the `saved` house rules. */
export function withoutAddedPrices(/** @type {Rules} */ played, /** @type {Rules} */ saved) {
  let rules = played;
  saved.rounds.forEach((round, at) => {
    const kept = played.rounds[at] ? pricesOf(played.rounds[at]) : [];
    if (kept.length) rules = withPrices(rules, at + 1, kept.slice(0, pricesOf(round).length));
  });
  return rules;
}

/** @param {Rules} rules @param {number} players */
export const requirePrices = (rules, players) =>
  insist(missingPrices(rules, players).length === 0, "too_few_prices");

/** A game that was stored with too few prices plays on, but may not come to lack more. */
export function requirePricesKept(/** @type {State} */ old, /** @type {State} */ changed) {
  const before = shortOfPrices(old);
  for (const { given, places } of shortOfPrices(changed)) {
    const wasSo = before.some((each) => same(each.given, given) && each.places >= places);
    insist(wasSo, "too_few_prices");
  }
}

/** @param {State} game */
function shortOfPrices(game) {
  const atTable = playing(game.rules, present(game).length);
  return Object.values(game.rounds)
    .map(({ number, entry }) => ({
      given: pricesOf(roundAt(game.rules, number)),
      places: Math.max(atTable, entry?.players.length ?? 0),
    }))
    .filter(({ given, places }) => given.length > 0 && given.length < places);
}
