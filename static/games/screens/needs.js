// What each player needs in the last round, short enough to stand under their total.

/** @import { Deal, Row, Sheet } from "../../rules/types.js" */
import { _, ngettext, signed } from "../../language/text.js";
import { isOneOfAKind, pointsText, thing, things } from "../../language/words.js";
import { points } from "../../rules/deal.js";
import { handOf } from "../../rules/fantan.js";
import { standIn } from "../../rules/sheet.js";
import { cost, keyed, without } from "../../rules/state.js";
import { mapped } from "../../web/records.js";
import { remembered } from "../../web/remembered.js";

// Beyond this many ways to take the cards, working it out would hold up a tap.
const MOST_HAULS = 120;

/** All that one player can take, by its index: the rest is then `length - 1 - index`. */
function haulsOf(/** @type {Deal} */ { round, most }) {
  /** @type {number[][]} */
  let hauls = [[]];
  for (const { key } of round.counters) {
    if (hauls.length > MOST_HAULS) break;
    hauls = hauls.flatMap((haul) => Array.from({ length: most[key] + 1 }, (_, n) => [...haul, n]));
  }
  return hauls;
}

/**
 * For each player in the last round: the worst score that still makes an outright win certain,
 * or "sure" if any does. "help" can win or share the win, but not make sure of it. "out" cannot.
 * @param {Sheet} sheet @returns {Record<string, number | "sure" | "help" | "out">}
 */
export function needs({ next, scored, rows, totals, places }) {
  if (!next || !scored.length || scored.length < rows.length - 1) return {};
  const { deal, players } = next;
  // What one player takes must say what that player scores.
  if (deal.kind !== "tricks" || deal.round.all_to_others) return {};
  const hauls = haulsOf(deal);
  const absent = without(Object.keys(places), players);
  // Only where the round's sum gives the stand-in score is that known beforehand.
  const varies = deal.round.all_free || deal.rules.absent_score === "worst";
  if (hauls.length > MOST_HAULS || (absent.length && varies)) return {};
  const counts = keyed(Object.keys(deal.most), (_key, at) => hauls.map((haul) => haul[at]));
  const price = points(deal, counts).map((each) => cost(deal.rules, each));
  const last = hauls.length - 1;
  const all = [...hauls.keys()];
  const within = hauls.map((whole) => all.filter((at) => hauls[at].every((n, i) => n <= whole[i])));
  const onePlayerTakesAll = players.map((_id, at) => (at ? 0 : cost(deal.rules, price[last])));
  const stoodIn = cost(deal.rules, standIn(deal, onePlayerTakesAll));

  return keyed(Object.keys(places), (id) => {
    const leads = (/** @type {string[]} */ ids) =>
      without(ids, [id]).map((rival) => cost(deal.rules, totals[rival] - totals[id]));
    const rivals = leads(players);
    const toBeat = Math.min(...leads(absent)) + stoodIn;
    const [choices, paid] = players.includes(id) ? [all, price] : [[0], [stoodIn]];
    /** A lone rival must take all the rest. One of several takes the part that suits them best. */
    const isCertain = (/** @type {number} */ own) =>
      paid[own] < toBeat &&
      (rivals.length > 1 ? within[last - own] : [last - own]).every(
        (theirs) => paid[own] < Math.min(...rivals) + price[theirs],
      );
    const risky = Math.min(...choices.filter((own) => !isCertain(own)).map((own) => paid[own]));
    if (risky === Infinity) return "sure";
    const safe = paid.filter((each) => each < risky);
    if (safe.length) return cost(deal.rules, Math.max(...safe));

    /** Whether the rest can be shared out so that no rival ends lower. */
    function canWin(/** @type {number} */ own) {
      let rests = new Set([last - own]);
      for (const lead of rivals) {
        const shared = new Set();
        for (const rest of rests) {
          for (const at of within[rest]) if (lead + price[at] >= paid[own]) shared.add(rest - at);
        }
        rests = shared;
      }
      return paid[own] <= toBeat && rests.has(0);
    }
    return choices.some(canWin) ? "help" : "out";
  });
}

/**
 * In Fan Tan: the most cards that each can be left with and be certain to win outright. Every turn
 * is a card or a pass, so the cards left decide how the round's scores differ. Nothing is said of
 * those whom not even going out makes safe.
 * @param {Sheet} sheet @returns {Record<string, number>}
 */
export function safeCardsLeft({ next, totals, places }) {
  if (!next?.deal.fantan || next.deal.rules.fantan_extra_turn) return {};
  const { deal, players } = next;
  const [perPass, perCard] = ["passes", "cards_left"].map((key) =>
    cost(deal.rules, deal.round.counters.find((each) => each.key === key)?.points ?? 0),
  );
  const isAnyoneAbsent = Object.keys(places).length > players.length;
  if (isAnyoneAbsent || perPass < 0 || perCard <= 0) return {};
  const hand = (/** @type {string} */ id) => handOf(players.indexOf(id), players.length);

  /** How far ahead of the rival one ends at worst. That is when the rival has the fewest cards possible. @param {string} id @param {number} cards @param {string} rival */
  function leastLead(id, cards, rival) {
    const theirCards = cards ? 0 : 1;
    // Any of them may turn out to have started. Only if the rival went out have they had no fewer turns.
    const turnsBehind = cards ? 0 : 1;
    const morePasses = hand(id) - cards - (hand(rival) - theirCards) - turnsBehind;
    const lead = cost(deal.rules, totals[rival] - totals[id]);
    return lead + perPass * morePasses + perCard * (theirCards - cards);
  }

  const safe = players.flatMap((id) => {
    const isSafe = (/** @type {number} */ cards) =>
      without(players, [id]).every((rival) => leastLead(id, cards, rival) > 0);
    const firstUnsafe = Array.from({ length: hand(id) + 1 }, (_count, cards) => cards).findIndex(
      (cards) => !isSafe(cards),
    );
    if (firstUnsafe === 0) return [];
    return [[id, firstUnsafe < 0 ? Infinity : firstUnsafe - 1]];
  });
  return Object.fromEntries(safe);
}

/** @param {number} cards */
function cardsInWords(cards) {
  if (cards === Infinity) return _("sure to win");
  if (!cards) return _("safe by going out");
  return ngettext("safe with %(num)s card left", "safe with at most %(num)s cards left", cards);
}

/** @param {Deal} deal @param {number | "sure" | "help" | "out"} need */
function needInWords({ rules, round }, need) {
  if (typeof need === "string") {
    return { sure: _("sure to win"), help: _("needs help"), out: _("cannot win") }[need];
  }
  const [counter] = round.counters;
  const isInPoints = round.counters.length > 1 || round.all_free || isOneOfAKind(counter);
  const count = need / counter.points || 0;
  const amount = isInPoints
    ? pointsText(need)
    : `${signed(count)} ${(count === 1 ? thing : things)(counter)}`;
  const isMoreBetter = isInPoints ? rules.wins : cost(rules, counter.points) < 0;
  return isMoreBetter || !need
    ? _("safe with %(amount)s", { amount })
    : _("safe with at most %(amount)s", { amount });
}

export const needsInWords = remembered((/** @type {Sheet} */ sheet) => {
  const { deal } = /** @type {Row} */ (sheet.next);
  return deal.fantan
    ? mapped(safeCardsLeft(sheet), cardsInWords)
    : mapped(needs(sheet), (need) => needInWords(deal, need));
});
