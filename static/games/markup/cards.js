// Playing cards.

/** @import { Card, Deal } from "../../rules/types.js" */
import { cardName, openingCard, rankLetter } from "../../language/words.js";
import { isAnyFanTan } from "../../rules/deal.js";
import { element } from "../../web/markup.js";
import { icon } from "./controls.js";

/** @param {Deal} deal @returns {[rank: number | string | null, suit?: string | null]} */
function emblem({ rules, round }) {
  const [{ rank, suit, counts }] = round.counters;
  if (isAnyFanTan(round)) return [rules.opening_rank ?? 7, openingCard(rules)?.[0]];
  return counts === "cards" ? [rank, suit] : [null, round.trump];
}

/** The little card that pictures a round. One about tricks lies face down. @param {Deal} deal */
export function roundFace(deal) {
  const [rank, suit] = emblem(deal);
  const face = (/** @type {import("../../web/markup.js").Child[]} */ ...content) =>
    element("span.face", { class: !content.length && "turned", "aria-hidden": true }, content);
  if (deal.kind === "free") return face("±");
  if (rank === "chosen" || suit === "chosen") return face("?");
  return rank || suit ? face(rank && rankLetter(Number(rank)), suit && icon(suit)) : face();
}

/** @param {string} label @param {Card[]} cards */
export const someCards = (label, cards) =>
  cards.length > 0 &&
  element(
    "span.deck",
    {},
    `${label} `,
    cards.map((card) =>
      element(
        "span.card",
        { role: "img", "aria-label": cardName(card) },
        icon(card[0]),
        rankLetter(card[1]),
      ),
    ),
  );
