// Rounds that are dealt and not yet entered.

/** @import { State } from "./types.js" */
import { atTheTable, dealings, withRound } from "./state.js";

/** Those with marks, and those that a command names, as only its author sees what is typed. @param {State} game @param {string[]} [named] */
export const begunRounds = ({ order, rounds }, named = []) =>
  order.filter((id) => !rounds[id].entry && (named.includes(id) || rounds[id].marks));

/** @param {State} old @param {State} now @param {string[]} begun */
export function keepingDealers(old, now, begun) {
  for (const id of begun.filter((each) => now.rounds[each])) {
    const { dealer } = dealings(old)[id];
    if (now.seats.includes(dealer) && dealings(now)[id].dealer !== dealer) {
      now = withRound(now, id, { dealer });
    }
  }
  return now;
}

/**
 * One who has just left plays those rounds out, and one who has just come sits them out.
 * @param {State} old @param {State} now @param {string[]} begun @param {string} player
 */
export function keepingPlayers(old, now, begun, player) {
  for (const id of begun) {
    const round = now.rounds[id];
    const wasThere = atTheTable(old, round).includes(player);
    const isThere = atTheTable(now, round).includes(player);
    if (wasThere && !isThere) {
      now = withRound(now, id, { since_left: [...(round.since_left ?? []), player] });
    } else if (isThere && !wasThere && !round.absent.includes(player)) {
      now = withRound(now, id, { absent: [...round.absent, player] });
    }
  }
  return now;
}
