// The best totals, kept apart for each scoring. See scorekeeper/stats/records.py and scoring.py.

/** @import { Rules } from "../rules/types.js" */
/** @import { FinishedGame, Finisher, Result } from "./results.js" */
import { dealOf } from "../rules/deal.js";
import { cost } from "../rules/state.js";
import { isChecked } from "./regular.js";

/** @typedef {{results: Result[], best: (Finisher & {game: FinishedGame})[]}} BestTotals */

const PODIUM = 3;

/**
 * The most played scoring first. Of equal totals, the first to be set stays ahead.
 * @param {Result[]} results Oldest first. @returns {BestTotals[]}
 */
export function bestTotals(results) {
  /** @type {Record<string, Result[]>} */
  const byScoring = {};
  for (const result of results.filter(({ game }) => isChecked(game))) {
    const scoring = scoringOf(result.game.state.rules, result.finishers.length);
    byScoring[scoring] ??= [];
    byScoring[scoring].push(result);
  }
  return Object.values(byScoring)
    .sort((one, other) => other.length - one.length)
    .map((alike) => {
      const { rules } = alike[0].game.state;
      const totals = alike.flatMap(({ game, finishers }) =>
        finishers.map((finisher) => ({ ...finisher, game })),
      );
      totals.sort((one, other) => cost(rules, one.total - other.total));
      return { results: alike, best: totals.slice(0, PODIUM) };
    });
}

/** The same for the same rounds at the same prices, in any order. @param {Rules} rules @param {number} players */
function scoringOf(rules, players) {
  const rounds = rules.rounds.map((round, at) => {
    const { kind, most } = dealOf(rules, at + 1, players);
    const prices = round.counters.map(({ key, counts, suit, rank, points, by_place, total }) =>
      String([counts, suit, rank, by_place ?? points, kind === "tricks" ? most[key] : total]),
    );
    return JSON.stringify([prices.sort(), round.all_free, Boolean(round.all_to_others)]);
  });
  return JSON.stringify([rounds.sort(), players, rules.wins, rules.each_deals_all]);
}
