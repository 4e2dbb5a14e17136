// A game as it is written on paper, with the points, totals and places that follow.

/** @import { Deal, Entry, Row, Sheet, State } from "./types.js" */
import { dealOf, points, sum } from "./deal.js";
import { cost, dealings, isFinished, keyed, lapOf, present } from "./state.js";

/** The score of someone who was absent. @param {Deal} deal @param {number[]} played */
export function standIn({ rules }, played) {
  if (rules.absent_score === "zero") return 0;
  const costs = played.map((each) => cost(rules, each));
  const average = Math.floor(sum(costs) / costs.length + 0.5);
  return cost(rules, rules.absent_score ? Math.max(...costs) : average);
}

/** @param {Row} row */
export const leaderOf = ({ deal, dealer, players }) =>
  deal.rules.dealer_leads && players.includes(dealer) ? dealer : players[0];

/**
 * Where each deals a lap there is one, unless the rules or seats changed in mid-lap.
 * @param {Sheet} sheet @param {number} lap From 0.
 */
export function dealersOf({ dealt }, lap) {
  const inLap = dealt.filter(({ deal }) => lapOf(deal.rules, deal.number) === lap);
  return [...new Set(inLap.map(({ dealer }) => dealer))];
}

/** @param {State} game @param {Deal} deal @param {Entry} entry */
function pointsOf(game, deal, entry) {
  const played = "counts" in entry ? points(deal, entry.counts) : entry.points;
  return {
    ...keyed(present(game), () => standIn(deal, played)),
    ...keyed(entry.players, (_, at) => played[at]),
  };
}

/** @param {State} game @returns {Sheet} */
export function sheetOf(game) {
  const dealt = Object.entries(dealings(game)).map(([id, { dealer, players }]) => {
    const { number, entry } = game.rounds[id];
    const deal = dealOf(game.rules, number, players.length);
    return { id, deal, dealer, players, entry, points: entry && pointsOf(game, deal, entry) };
  });
  const scored = dealt.filter(({ entry }) => entry);
  const stated = scored.length < dealt.length ? game.stated_totals : null;
  const totals = keyed(
    game.seats,
    (id) =>
      (stated?.[id] ?? sum(scored.map(({ points }) => points?.[id]))) +
      sum(game.adjustments.map(({ player, points }) => (player === id ? points : 0))),
  );
  const here = present(game);
  const costs = here.map((id) => cost(game.rules, totals[id]));
  const finished = isFinished(game);
  return {
    dealt,
    rows: [...dealt].sort((one, other) => one.deal.number - other.deal.number),
    scored,
    next: finished ? undefined : dealt.find(({ entry }) => !entry),
    finished,
    totals,
    places: keyed(here, (_id, at) => 1 + costs.filter((other) => other < costs[at]).length),
  };
}
