// One round at one table: what the deck holds for that many players, and what the counts score.

/** @import { Card, Counter, Counts, Deal, Round, Rules } from "./types.js" */
import { keyed, roundAt } from "./state.js";

export const SUITS = ["clubs", "diamonds", "hearts", "spades"];
export const MAX_PASSES = 52;
export const MAX_FREE_POINTS = 9999;
const DECK = SUITS.flatMap((suit) =>
  Array.from({ length: 13 }, (_, at) => /** @type {Card} */ ([suit, at + 2])),
);

/** @param {(number | null | undefined)[]} numbers */
export const sum = (numbers) =>
  numbers.reduce((/** @type {number} */ total, each) => total + (each ?? 0), 0);

/** @param {Round} round */
export const kindOf = ({ counters: [{ counts }] }) =>
  counts === "passes" || counts === "place" || counts === "free" ? counts : "tricks";

/** Fan Tan, however it is scored. @param {Round} round */
export const isAnyFanTan = (round) => ["passes", "place"].includes(kindOf(round));

/** @param {Counter} counter @param {Card} card */
const names = ({ counts, suit, rank }, card) =>
  counts === "cards" && (suit ?? card[0]) === card[0] && (rank ?? card[1]) === card[1];

/** Whether it counts one card, which the other names too. @param {Counter} one @param {Counter} other */
export const isWithin = (one, other) =>
  Boolean(one !== other && one.suit && one.rank && names(other, [one.suit, one.rank]));

/** @type {WeakMap<Rules, Record<string, Deal>>} */
const known = new WeakMap();

/** @param {Rules} rules @param {number} number @param {number} players @returns {Deal} */
export function dealOf(rules, number, players) {
  const deals = known.get(rules) ?? {};
  known.set(rules, deals);
  deals[`${number} ${players}`] ??= workOut(rules, number, players);
  return deals[`${number} ${players}`];
}

/** @param {Rules} rules @param {number} number @param {number} players @returns {Deal} */
function workOut(rules, number, players) {
  const round = roundAt(rules, number);
  const kind = kindOf(round);
  const takenOut = kind === "tricks" ? rules.taken_out.slice(0, 52 % players) : [];
  const inPlay = DECK.filter((card) => !takenOut.some((out) => String(out) === String(card)));
  /** @param {Counter} counter */
  function most(counter) {
    const narrower = round.counters.filter((other) => isWithin(other, counter));
    const isOwn = (/** @type {Card} */ card) => !narrower.some((other) => names(other, card));
    const byKind = /** @type {Record<string, number>} */ ({
      tricks: Math.floor(52 / players),
      cards: inPlay.filter((card) => names(counter, card) && isOwn(card)).length,
      passes: MAX_PASSES,
      cards_left: Math.ceil(52 / players),
      place: players,
      free: MAX_FREE_POINTS,
    });
    return byKind[counter.counts] ?? 1;
  }
  const keys = round.counters.map(({ key }) => key);
  const limits = keyed(keys, (_, at) => most(round.counters[at]));
  return { rules, round, number, players, kind, fantan: kind === "passes", takenOut, most: limits };
}

/** @param {Deal} deal @param {Counts} counts */
export function points({ round: { counters, all_free, all_to_others }, most }, counts) {
  const own = counts[counters[0].key].map((_, seat) =>
    sum(
      counters.map(({ key, points, by_place }) =>
        by_place ? by_place[counts[key][seat] - 1] : points * counts[key][seat],
      ),
    ),
  );
  const hasAll = own.map(
    (_, seat) => all_free && counters.every(({ key }) => counts[key][seat] === most[key]),
  );
  const given = (all_to_others && own[hasAll.indexOf(true)]) || 0;
  return own.map((each, seat) => (hasAll[seat] ? 0 : each + given));
}
