// Fan Tan's turn order: every turn is one card or one pass, so the counts must agree.
// Seats are numbered in turn from the dealer's left.

/** @import { Rules } from "./types.js" */
import { MAX_PASSES, sum } from "./deal.js";

/** @template T @param {T[]} values @param {number} seat @param {T} value */
export const withSeat = (values, seat, value) =>
  values.map((old, at) => (at === seat ? value : old));

/** @param {number} seat @param {number} players */
export const handOf = (seat, players) => Math.floor(52 / players) + Number(seat < 52 % players);

/**
 * Seats from the starter up to whoever went out had as many turns, and the rest one fewer.
 * @param {number[]} passes @param {number} starter @param {number} out
 */
export function workOutCardsLeft(passes, starter, out) {
  const players = passes.length;
  const inLap = (/** @type {number} */ seat) => (seat - starter + players) % players;
  const turns = handOf(out, players) + passes[out];
  return passes.map(
    (passed, seat) => handOf(seat, players) + passed - turns + Number(inLap(seat) > inLap(out)),
  );
}

/**
 * Everyone's passes from the first that are known or, with none known, the fewest possible.
 * Null if no game can give those counts, or if the rules' extra turns hide the passes.
 * @param {number[]} cardsLeft @param {number} starter @param {(number | null)[]} known
 * @param {Rules} [rules] With them, more that is impossible is found.
 */
export function workOutPasses(cardsLeft, starter, known, rules) {
  const players = cardsLeft.length;
  const laid = cardsLeft.map((left, seat) => handOf(seat, players) - left);
  const holderStarts = rules?.fantan_starter === "holder";
  const isOneOut = cardsLeft.filter((left) => left === 0).length === 1;
  if (rules?.fantan_extra_turn || !isOneOut || Math.min(...laid, ...cardsLeft) < 0) return null;
  if (holderStarts && !laid[starter]) return null;
  const out = cardsLeft.indexOf(0);
  const inLap = (/** @type {number} */ seat) => (seat - starter + players) % players;
  // How many turns the player who went out must have had, if that seat never passed.
  const fewestTurns = laid.map((cards, seat) => (inLap(seat) > inLap(out) ? cards + 1 : cards));
  const first = known.findIndex((passes) => passes !== null);
  const turns = first < 0 ? Math.max(...fewestTurns) : fewestTurns[first] + Number(known[first]);
  // Someone can always lay a card, so there is one for each turn of the player who went out.
  // Where another holds the seven and starts, that card comes before them all.
  const mostTurns = holderStarts && starter !== out ? sum(laid) - 1 : sum(laid);
  if (turns < Math.max(...fewestTurns) || turns > mostTurns) return null;
  return fewestTurns.map((fewest) => turns - fewest);
}

/**
 * Without `left`, whether any hands at all could go with the passes.
 * @param {number[]} passes @param {number} starter @param {number} out @param {number[]} [left]
 */
export const fits = (passes, starter, out, left) =>
  workOutCardsLeft(passes, starter, out).every(
    (cards, seat) =>
      (seat === out || cards > 0) &&
      cards <= handOf(seat, passes.length) &&
      cards === (left?.[seat] ?? cards),
  );

/**
 * The single changes that would make the counts fit.
 * @param {number[]} passes @param {number} starter @param {number} out @param {number[]} [left]
 */
export function repairs(passes, starter, out, left) {
  /** @param {"pass_short" | "pass_too_many" | "started"} kind @param {number} step */
  const changed = (kind, step) =>
    passes.map((count, seat) => ({
      kind,
      seat,
      passes: withSeat(passes, seat, count + step),
      starter: step ? starter : seat,
    }));
  return [
    ...changed("pass_short", 1),
    ...changed("pass_too_many", -1),
    ...changed("started", 0),
  ].filter(
    ({ passes, starter, seat }) =>
      passes[seat] >= 0 && passes[seat] <= MAX_PASSES && fits(passes, starter, out, left),
  );
}
