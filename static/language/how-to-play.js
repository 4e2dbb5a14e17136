// How a round is played, step by step. The JavaScript copy of scorekeeper/language/how_to_play.py.

/** @import { Deal, Round, Rules } from "../rules/types.js" */
import { isAnyFanTan, kindOf } from "../rules/deal.js";
import { _, listed } from "./text.js";
import { cardName, opening, openingCard, reminderList } from "./words.js";

/** The steps, as plain text. @param {Deal} deal @returns {string[]} */
export function howToPlay(deal) {
  const { rules, round } = deal;
  const note = round.note ? [round.note] : [];
  if (isAnyFanTan(round)) return [...fantanSteps(rules, round), ...note];
  if (kindOf(round) === "free") {
    return [...note, _("Play it your own way, and type in what each scored.")];
  }
  const direction = rules.counter_clockwise ? _("counter-clockwise") : _("clockwise");
  const winner = _("The highest card of the suit led takes the trick, and its owner leads next.");
  const trumps = _(
    "A trump beats any card of another suit, and the highest trump wins. You must still follow suit.",
  );
  return [
    hands(deal),
    _("%(leader)s leads, and the others add a card each, %(direction)s.", {
      leader: leader(rules),
      direction,
    }),
    _("Follow suit if you can. If you cannot, play what you like."),
    round.ace_low ? winner : `${winner} ${_("Ace is high.")}`,
    ...(round.trump ? [trumps] : []),
    ...reminderList(rules, round),
  ];
}

/** @param {Rules} rules @param {Round} round */
const fantanSteps = (rules, round) => [
  _("Deal all 52 cards, also any that were taken out. Some may get one card more."),
  fantanStart(rules),
  fantanTurn(rules),
  rules.fantan_ace_high
    ? _("A row runs up to the ace and down to the two.")
    : _("A row runs up to the king and down to the ace."),
  ...(rules.fantan_extra_turn ? [_("An ace or a king gives another turn.")] : []),
  _("If you can lay a card, you must. If you cannot, say “pass”."),
  kindOf(round) === "passes"
    ? _("The round ends as soon as someone has no cards. The others count what they have left.")
    : _("Play on until everyone is out, and note the order."),
];

/** @param {Rules} rules */
function fantanStart(rules) {
  const card = openingCard(rules);
  if (!card) {
    return `${opening(rules)} ${_("%(leader)s has the first turn.", { leader: leader(rules) })}`;
  }
  if (rules.fantan_starter === "holder") {
    return _("Whoever holds %(card)s starts, by laying it.", { card: cardName(card) });
  }
  return _(
    "%(leader)s has the first turn, but the first card must be %(card)s. Everyone passes until it is laid.",
    { leader: leader(rules), card: cardName(card) },
  );
}

/** @param {Rules} rules */
function leader({ dealer_leads, dealer_sits_out, counter_clockwise }) {
  if (dealer_leads && dealer_sits_out) {
    return _("The dealer, or the next player when the dealer sits out,");
  }
  if (dealer_leads) return _("The dealer");
  if (counter_clockwise) return _("The player right of the dealer");
  return _("The player left of the dealer");
}

/** @param {Deal} deal */
function hands({ players, takenOut }) {
  const cards = Math.floor(52 / players);
  if (!takenOut.length) return _("Everyone gets %(cards)s cards.", { cards });
  return _("Take out %(taken_out)s. Everyone gets %(cards)s cards.", {
    taken_out: listed(takenOut.map(cardName)),
    cards,
  });
}

/** @param {Rules} rules */
function fantanTurn({ opening_rank: rank = 7 }) {
  if (rank === 7) {
    return _(
      "On your turn, lay one card: a new seven, or the next card up or down in a suit on the table.",
    );
  }
  return _(
    "On your turn, lay one card: a new one of the rank that opened, or the next card up or down in a suit on the table.",
  );
}
