// Two players side by side, over the games that both finished. See scorekeeper/stats/duels.py.

/** @import { Round } from "../rules/types.js" */
/** @import { FinishedGame, Finisher, Player, Result } from "./results.js" */
import { cost } from "../rules/state.js";
import { isRegular } from "./regular.js";

/** @typedef {{game: FinishedGame, pair: Finisher[], ahead: Player | null}} Meeting */
/** @typedef {{round: Round, gain: number}} BestRound Points gained on the other in all. */
/** @typedef {{player: Player, ahead: number, wins: number, bestRound: BestRound | null}} Side */

/**
 * @typedef {object} Duel
 * @property {Side[]} sides
 * @property {number} games
 * @property {number} level
 * @property {{player: Player, games: number} | null} streak Who ended ahead last, and how often in a row.
 * @property {Meeting[]} lastMeetings Newest first.
 */

const LAST_MEETINGS = 5;

/** Null if they have never met. @param {Result[]} results Oldest first. @param {string[]} ids @returns {Duel | null} */
export function duelOf(results, ids) {
  const meetings = results.flatMap((result) => meetingIn(result, ids) ?? []).reverse();
  if (!meetings.length) return null;
  const sides = meetings[0].pair.map(({ player }, side) => ({
    player,
    ahead: meetings.filter(({ ahead }) => ahead === player).length,
    wins: meetings.filter(({ pair }) => pair[side].place === 1).length,
    bestRound: bestRound(meetings, side),
  }));
  return {
    sides,
    games: meetings.length,
    level: meetings.filter(({ ahead }) => !ahead).length,
    streak: streakOf(meetings),
    lastMeetings: meetings.slice(0, LAST_MEETINGS),
  };
}

/** @param {Result} result @param {string[]} ids @returns {Meeting | null} */
function meetingIn({ game, finishers }, ids) {
  const [one, other] = ids.map((id) => finishers.find(({ player }) => player.id === id));
  if (!one || !other) return null;
  const better = one.place < other.place ? one : other;
  return { game, pair: [one, other], ahead: one.place === other.place ? null : better.player };
}

/** @param {Meeting[]} meetings */
function streakOf(meetings) {
  const player = meetings[0].ahead;
  const brokenAt = meetings.findIndex(({ ahead }) => ahead !== player);
  return player && { player, games: brokenAt < 0 ? meetings.length : brokenAt };
}

/** Null if they gain on the other in no round. @param {Meeting[]} meetings @param {number} side */
function bestRound(meetings, side) {
  /** @type {Map<string, BestRound>} */
  const byName = new Map();
  for (const { game, pair } of meetings.filter((meeting) => isRegular(meeting.game))) {
    const [own, rivals] = [pair[side].seat, pair[1 - side].seat];
    for (const { deal, points } of game.sheet.rows) {
      if (!points) continue;
      const name = deal.round.name ?? deal.round.key;
      const found = byName.get(name) ?? { round: deal.round, gain: 0 };
      found.gain += cost(deal.rules, points[rivals] - points[own]);
      byName.set(name, found);
    }
  }
  const gained = [...byName.values()].filter(({ gain }) => gain > 0);
  return gained.sort((one, other) => other.gain - one.gain)[0] ?? null;
}
