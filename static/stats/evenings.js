// Evenings, which may run past midnight. See scorekeeper/stats/midnight.py and tonight.py.

/** @import { FinishedGame, Result } from "./results.js" */

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const LONGEST_BETWEEN_STARTS = 4 * HOUR;
const SMALL_HOURS = { from: -3 * HOUR, until: 6 * HOUR };
const ON_ITS_DATE = { from: -12 * HOUR, until: 36 * HOUR };
const OVER_AFTER = 8 * HOUR;

/** The date of each result's evening. @param {Result[]} results Oldest first. */
export function eveningDays(results) {
  /** @type {string[]} */
  const days = [];
  for (const { game } of results) days.push(eveningDay(game, results, days));
  return days;
}

/** Those of the latest evening that has a game from the last hours. @param {Result[]} results @param {number} now */
export function tonightsResults(results, now) {
  const days = eveningDays(results);
  const freshDays = days.filter((_day, at) => {
    const { game } = results[at];
    return now - Date.parse(game.started_at) < OVER_AFTER && wasStarted(game, ON_ITS_DATE);
  });
  return results.filter(({ game }, at) => days[at] === freshDays.at(-1) && hasDay(game));
}

/** @param {FinishedGame} game @param {Result[]} results @param {string[]} days Of the results before it. */
function eveningDay(game, results, days) {
  const day = game.state.played_on;
  if (!wasStarted(game, SMALL_HOURS)) return day;
  // Not only the last of them, which may have been typed in days later.
  for (let at = days.length - 1; at >= 0; at--) {
    if (Date.parse(day) - Date.parse(days[at]) !== DAY) break;
    const earlier = results[at].game;
    const between = Date.parse(game.started_at) - Date.parse(earlier.started_at);
    if (hasDay(earlier) && between >= 0 && between <= LONGEST_BETWEEN_STARTS) return days[at];
  }
  return day;
}

/** @param {FinishedGame} game */
const hasDay = ({ state }) => state.date_precision === "day";

/**
 * @param {FinishedGame} game
 * @param {{from: number, until: number}} hours On this phone's clock, from the midnight that opens the game's date.
 */
function wasStarted(game, { from, until }) {
  const started = new Date(game.started_at);
  const onTheClock = started.getTime() - started.getTimezoneOffset() * 60_000;
  const intoItsDay = onTheClock - Date.parse(game.state.played_on);
  return hasDay(game) && intoItsDay >= from && intoItsDay < until;
}
