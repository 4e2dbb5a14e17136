// Fan Tan's worked-out passes under another dealer.

/** @import { Counted, State } from "./types.js" */
import { workOutPasses } from "./fantan.js";
import { circle, inTurn, same } from "./state.js";

/**
 * The entry as if it had been typed with that dealer. It is not checked.
 * If no game can then give the passes that were counted, all stay, and so fail the check.
 * @param {State} game @param {Counted} entry @param {string} dealer @returns {Counted}
 */
export function reworked(game, entry, dealer) {
  const basis = entry.worked_out;
  const hasCounts = same(Object.keys(entry.counts).sort(), ["cards_left", "passes"]);
  if (!basis || basis.dealer === dealer || !hasCounts) return entry;
  const players = inTurn(circle(game), dealer, entry.players);
  const leader = game.rules.dealer_leads && players.includes(dealer) ? dealer : players[0];
  const starter = basis.starter_chosen && entry.starter ? entry.starter : leader;
  const places = players.map((id) => entry.players.indexOf(id));
  const passes = places.map((place) => entry.counts.passes[place]);
  const left = places.map((place) => entry.counts.cards_left[place]);
  const known = players.map((id, at) => (basis.players.includes(id) ? null : passes[at]));
  const found = workOutPasses(left, players.indexOf(starter), known, game.rules) ?? passes;
  return {
    ...entry,
    players,
    counts: { passes: known.map((count, at) => count ?? found[at]), cards_left: left },
    starter,
    worked_out: { ...basis, dealer },
  };
}
