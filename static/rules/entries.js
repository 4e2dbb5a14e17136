// Holds entries, and whole games, up against the deck.

/** @import { Counted, Mark, Rules, State } from "./types.js" */
import { dealOf, kindOf, MAX_PASSES, sum } from "./deal.js";
import { fits, workOutPasses } from "./fantan.js";
import {
  attempt,
  dealings,
  entered,
  inLaps,
  insist,
  keyed,
  present,
  Refused,
  same,
} from "./state.js";

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 8;
/** With those who have left. */
export const MAX_SEATS = 2 * MAX_PLAYERS;
export const MAX_ADJUSTMENT_POINTS = 10000;
export const MAX_ADJUSTMENTS = 50;
/** For points that come without counts, as from a score book. */
export const MAX_TOTAL = 9999999;
export const MAX_ID_LENGTH = 64;

/** @typedef {[players: string[], starter: string | null]} Try */

/**
 * The entry under the first try that passes, or else under the very first if `unchecked`.
 * @param {Rules} rules @param {number} number @param {Counted} entry @param {Try[]} tries
 * @param {boolean} unchecked
 */
export function fitted(rules, number, entry, tries, unchecked) {
  for (const each of tries) {
    const accepted = attempt(() => checked(rules, number, entry, each, false));
    if (!(accepted instanceof Refused)) return accepted;
  }
  return checked(rules, number, entry, tries[0], unchecked);
}

/**
 * @param {Rules} rules @param {number} number @param {Counted} entry @param {Try} order
 * @param {boolean} unchecked @returns {Counted}
 */
function checked(rules, number, entry, [players, starter], unchecked) {
  const { most, kind, fantan, round } = dealOf(rules, number, players.length);
  const keys = Object.keys(most);
  insist(same(Object.keys(entry.counts).sort(), [...keys].sort()), "invalid");
  insist(fantan || !(starter || entry.uncounted), "invalid");
  const basis = entry.worked_out;
  const workedOut = players.filter((id) => basis?.players.includes(id));
  insist(
    !basis || (fantan && workedOut.length && workedOut.length === basis.players.length),
    "invalid",
  );
  const counts = keyed(keys, (key) =>
    players.map((id) => entry.counts[key][entry.players.indexOf(id)]),
  );
  const least = { tricks: 0, passes: 0, place: 1, free: -most.free }[kind];
  const isPossible = keys.every((key) => counts[key].every((n) => n >= least && n <= most[key]));
  const left = counts.cards_left;
  insist(!counts.place || new Set(counts.place).size === players.length, "impossible");
  insist(isPossible && (!fantan || left.filter((cards) => !cards).length === 1), "impossible");

  let holds = round.counters.every(({ key, total }) =>
    [undefined, sum(counts[key])].includes(kind === "tricks" ? most[key] : total),
  );
  if (fantan && !rules.fantan_extra_turn) {
    const fitsFrom = (/** @type {string} */ id) =>
      fits(counts.passes, players.indexOf(id), left.indexOf(0), left);
    const isUnknown = rules.fantan_starter === "holder" || rules.dealer_leads;
    starter ??= isUnknown ? (players.find(fitsFrom) ?? null) : players[0];
    holds = starter !== null && fitsFrom(starter);
  }
  insist(holds || unchecked, fantan ? "turn_order" : "wrong_total");
  /** @type {Counted} */
  const stored = { players, counts, starter, unchecked: !holds };
  if (basis) stored.worked_out = { ...basis, players: workedOut };
  return entry.uncounted ? { ...stored, unchecked: true, uncounted: true } : stored;
}

/**
 * Counts may fit the order of turns and still need more turns than there were cards.
 * @param {Rules} rules @param {Counted} entry
 */
export function requirePlayable(rules, { players, counts, starter }) {
  if (rules.fantan_extra_turn || !starter) return;
  const [{ passes, cards_left: left }, first] = [counts, players.indexOf(starter)];
  if (!fits(passes, first, left.indexOf(0), left)) return;
  insist(workOutPasses(left, first, passes, rules), "turn_order");
}

/** @param {(string | null)[]} some @param {string[]} seats */
const areSeated = (some, seats) => some.every((id) => id !== null && seats.includes(id));

/** @param {string[]} seats */
export function requireSeats(seats) {
  insist(new Set(seats).size === seats.length, "table_changed");
  insist(seats.length >= MIN_PLAYERS, "too_few");
  insist(seats.length <= MAX_SEATS, "too_many_seats");
}

/** @param {string[]} players @param {string[]} seats */
export function requireTable(players, seats) {
  insist(new Set(players).size === players.length && areSeated(players, seats), "table_changed");
  insist(players.length >= MIN_PLAYERS, "too_few");
  insist(players.length <= MAX_PLAYERS, "too_many");
}

/** Refuses a game that no commands could have led to, as an undo out of turn may. @param {State} game */
export function requireSound(game) {
  requireSoundButForCounts(game);
  for (const { number, entry } of Object.values(game.rounds)) {
    if (entry && "counts" in entry) {
      checked(game.rules, number, entry, [entry.players, entry.starter], entry.unchecked);
    }
  }
}

/** Enough after a command, as each one checks the counts that it changes. @param {State} game */
export function requireSoundButForCounts(game) {
  const { rules, seats, rounds, adjustments, stated_totals: stated } = game;
  requireSeats(seats);
  requireTable(present(game), seats);
  insist(same([...game.order].sort(), Object.keys(rounds).sort()));
  const numbers = new Set(Object.values(rounds).map(({ number }) => number));
  const toDeal = inLaps(rules, numbers.size / rules.rounds.length);
  insist(numbers.size === game.order.length && numbers.size === toDeal.length);
  for (const [id, round] of Object.entries(rounds)) {
    const { number, dealer, absent, entry, marks, since_left = [] } = round;
    insist(id.split("-")[0] === toDeal[number - 1]?.key);
    insist(areSeated(dealer || entry ? [...absent, dealer] : absent, seats));
    insist(areSeated(since_left, seats));
    if (marks) {
      insist(!entry && kindOf(toDeal[number - 1]) === "passes");
      requireSoundMarks(marks, seats);
    }
    if (entry) requireTable(entry.players, seats);
    if (entry && "counts" in entry && entry.worked_out) {
      insist(seats.includes(entry.worked_out.dealer));
    }
    if (entry && "points" in entry) {
      insist(entry.points.length === entry.players.length);
      requireSensiblePoints(entry.points);
    }
  }
  for (const { players } of Object.values(dealings(game))) requireTable(players, seats);
  insist(areSeated([...game.left, ...adjustments.map(({ player }) => player)], seats));
  insist(adjustments.every(({ points }) => Math.abs(points) <= MAX_ADJUSTMENT_POINTS));
  insist(adjustments.length <= MAX_ADJUSTMENTS, "too_many_adjustments");
  insist(!stated || same(Object.keys(stated).sort(), [...seats].sort()));
  requireSensiblePoints(Object.values(stated ?? {}));
  insist(!game.ended || entered(game).length);
}

/** @param {Mark[]} marks @param {string[]} seats */
function requireSoundMarks(marks, seats) {
  const [ids, players] = [marks.map(({ id }) => id), marks.map(({ player }) => player)];
  insist(ids.length && new Set(ids).size === ids.length);
  insist(ids.every((id) => id.length <= MAX_ID_LENGTH) && areSeated(players, seats));
  insist(seats.every((seat) => players.filter((each) => each === seat).length <= MAX_PASSES));
}

/** @param {number[]} points */
function requireSensiblePoints(points) {
  insist(
    points.every((each) => Math.abs(each) <= MAX_TOTAL),
    "too_many_points",
  );
}
