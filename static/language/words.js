// What the rules' things are called, and what the table is told about a round.
// The JavaScript copy of scorekeeper/language/{words,briefing}.py.

/** @import { Card, Counter, Round, Rules } from "../rules/types.js" */
import { isAnyFanTan, isWithin, kindOf } from "../rules/deal.js";
import { optionsOf, PRESETS } from "../rules/presets.js";
import { cost } from "../rules/state.js";
import { _, capitalised, listed, ngettext, signed } from "./text.js";

// The names are functions, as the language is not known when this file is loaded.

/** Of presets and rounds. @type {Record<string, () => string>} */
const NAMES = {
  femkamp: () => _("5-kamp"),
  "femkamp-classic": () => _("Classic 5-kamp"),
  "femkamp-grand-first": () => _("5-kamp, grand before Fan Tan"),
  "femkamp-fantan-third": () => _("5-kamp, Fan Tan third"),
  sjukamp: () => _("7-kamp"),
  pass: () => _("Pass"),
  clubs: () => _("Clubs"),
  queens: () => _("Queens"),
  fantan: () => _("Fan Tan"),
  grand: () => _("Grand"),
  trump: () => _("Trump"),
  finale: () => _("Finale"),
  place: () => _("Fan Tan"),
  free: () => _("Free points"),
  first_trick_and_last_trick: () => _("First and last"),
  last_trick_and_second_last_trick: () => _("Last two"),
};

/** One and many, of a kind of count, a suit or a rank. What there is only one of has no plural. @type {Record<string, () => string[]>} */
const THINGS = {
  tricks: () => [_("trick"), _("tricks")],
  first_trick: () => [_("the first trick")],
  second_last_trick: () => [_("the second-last trick")],
  last_trick: () => [_("the last trick")],
  passes: () => [_("pass"), _("passes")],
  cards_left: () => [_("card left"), _("cards left")],
  place: () => [_("the order of going out"), _("the order of going out")],
  free: () => [_("points"), _("points")],
  clubs: () => [_("club"), _("clubs")],
  diamonds: () => [_("diamond"), _("diamonds")],
  hearts: () => [_("heart"), _("hearts")],
  spades: () => [_("spade"), _("spades")],
  2: () => [_("two"), _("twos")],
  3: () => [_("three"), _("threes")],
  4: () => [_("four"), _("fours")],
  5: () => [_("five"), _("fives")],
  6: () => [_("six"), _("sixes")],
  7: () => [_("seven"), _("sevens")],
  8: () => [_("eight"), _("eights")],
  9: () => [_("nine"), _("nines")],
  10: () => [_("ten"), _("tens")],
  11: () => [_("jack"), _("jacks")],
  12: () => [_("queen"), _("queens")],
  13: () => [_("king"), _("kings")],
  14: () => [_("ace"), _("aces")],
};

/** U+FE0E keeps a phone from drawing the suit as an emoji. @type {Record<string, string>} */
const SUIT_SIGNS = { clubs: "♣\uFE0E", diamonds: "♦\uFE0E", hearts: "♥\uFE0E", spades: "♠\uFE0E" };

/** @param {Rules} rules */
export const rulesName = (rules) => rules.name ?? NAMES[rules.preset]();

/** @param {number} rank */
export const rankLetter = (rank) => "JQKA"[rank - 11] ?? String(rank);

/** @param {Card} card */
export const cardName = ([suit, rank]) =>
  _("the %(rank)s of %(suit)s", {
    rank: rank > 10 ? THINGS[rank]()[0] : rank,
    suit: THINGS[suit]()[1],
  });

/** @param {Counter} counter */
const wordsFor = ({ counts, suit, rank }) =>
  suit && rank ? [cardName([suit, rank])] : THINGS[suit ?? rank ?? counts]();

/** @param {Counter} counter */
export const isOneOfAKind = (counter) => wordsFor(counter).length === 1;

/** @param {Counter} counter */
export const thing = (counter) => wordsFor(counter)[0];

/** @param {Counter} counter */
export const things = (counter) => wordsFor(counter)[1] ?? thing(counter);

/** The single cards that it leaves to other counters. @param {Round} round @param {Counter} counter */
export const countedElsewhere = (round, counter) =>
  round.counters.filter((other) => isWithin(other, counter));

/** @param {Round} round @param {Counter} counter */
export const counterName = (round, counter) =>
  countedElsewhere(round, counter).length
    ? _("other %(things)s", { things: things(counter) })
    : things(counter);

/** @param {number} points */
export const pointsText = (points) =>
  ngettext("%(points)s point", "%(points)s points", Math.abs(points), { points: signed(points) });

/** @param {Round} round */
export function roundName({ name, key, counters }) {
  if (name) return name;
  if (key in NAMES) return NAMES[key]();
  const wide = counters.filter((one) => !counters.some((other) => isWithin(one, other)));
  const bare = wide.map((each) => things(each).replace(/^the /, ""));
  return wide.length > 2 ? _("Mixed") : capitalised(listed(bare));
}

/** @param {Rules} rules @param {Round} round */
export function aim(rules, round) {
  if (isAnyFanTan(round)) return _("Get rid of your cards");
  if (round.key === "free") return rules.wins ? _("Collect points") : _("Avoid points");
  const wide = round.counters.filter(
    (one) => !round.counters.some((other) => isWithin(one, other) && one.points * other.points > 0),
  );
  const [avoid, take] = [1, -1].map((sign) =>
    listed(wide.filter(({ points }) => cost(rules, points) * sign > 0).map(things)),
  );
  const aims = [
    avoid && _("avoid %(things)s", { things: avoid }),
    take && _("take %(things)s", { things: take }),
  ];
  return capitalised(aims.filter(Boolean).join(", ")) || _("Nothing scores");
}

/** As in "1 point per club". @param {Round} round */
export function prices(round) {
  const { key, counters } = round;
  const [{ by_place, total }] = counters;
  if (by_place) {
    const points = listed(by_place.map(signed));
    return _("%(points)s points, in the order of going out", { points });
  }
  if (total !== undefined) return _("%(points)s in all", { points: pointsText(total) });
  if (key === "free") return _("You count the points yourselves");
  return counters
    .map((counter, at) => {
      const price = { points: (at ? signed : pointsText)(counter.points), thing: thing(counter) };
      if (isOneOfAKind(counter)) return _("%(points)s for %(thing)s", price);
      return countedElsewhere(round, counter).length
        ? _("%(points)s per other %(thing)s", price)
        : _("%(points)s per %(thing)s", price);
    })
    .join(", ");
}

/** Null if more than one card can open Fan Tan. @param {Rules} rules @returns {Card | null} */
export const openingCard = ({ opening_seven: suit, opening_rank: rank = 7 }) =>
  suit === "any" || rank === "chosen" ? null : [suit, rank];

/** @param {Rules} rules */
export function opening(rules) {
  const [card, rank] = [openingCard(rules), rules.opening_rank];
  if (rank === "chosen") return _("The dealer chooses which rank opens.");
  if (card) return capitalised(_("%(card)s opens.", { card: cardName(card) }));
  return rank
    ? capitalised(_("%(ranks)s open.", { ranks: THINGS[rank]()[1] }))
    : _("Any seven opens.");
}

/** What is special about the round. @param {Rules} rules @param {Round} round */
export function reminderList(rules, round) {
  const said = [
    isAnyFanTan(round) && opening(rules),
    isAnyFanTan(round) && rules.fantan_extra_turn && _("An ace or a king gives another turn."),
    round.trump === "chosen"
      ? _("The dealer chooses trumps.")
      : round.trump && capitalised(_("%(suit)s are trumps.", { suit: THINGS[round.trump]()[1] })),
    round.ace_low && _("Ace is low."),
    rules.must_beat && kindOf(round) === "tricks" && _("Beat the card before if you can."),
    round.all_to_others
      ? _("If one takes them all, each of the others gets the points instead.")
      : round.all_free && _("Whoever takes them all scores 0."),
    round.note,
  ];
  return said.filter((each) => typeof each === "string");
}

/** @param {Rules} rules @param {Round} round */
export const reminders = (rules, round) => reminderList(rules, round).join(" ");

/** The rules as one line, such as "5-kamp · queens 4 · ♥7". @param {Rules} rules */
export function rulesLine(rules) {
  const parts = [rulesName(rules), ...(rules.name ? [] : presetOptions(rules))];
  if (rules.dealer_sits_out) parts.push(_("the dealer sits out"));
  if (rules.absent_score === "worst") parts.push(_("the absent get the worst score"));
  if (rules.absent_score === "zero") parts.push(_("the absent get 0"));
  return parts.join(" · ");
}

/** The queen and the seven always, as families differ on them. @param {Rules} rules */
function presetOptions(rules) {
  const { queen_points, all_clubs_free, opening_seven, fantan_starter } = optionsOf(rules);
  const preset = PRESETS.find((each) => each.preset === rules.preset);
  const parts = [
    _("queens %(points)s", { points: queen_points }),
    opening_seven === "any" ? _("any seven") : `${SUIT_SIGNS[opening_seven]}7`,
  ];
  if (fantan_starter !== preset?.fantan_starter) {
    parts.push(
      fantan_starter === "holder" ? _("the seven starts") : _("left of the dealer starts"),
    );
  }
  if (all_clubs_free) parts.push(_("all clubs score 0"));
  return parts;
}

/** @param {Counter} one @param {Counter} other */
const byCard = (one, other) =>
  String(one.suit).localeCompare(String(other.suit)) || Number(one.rank) - Number(other.rank);

/** @param {Round} round @param {Counter} counter */
export function question(round, counter) {
  if (isOneOfAKind(counter)) return _("Who took %(thing)s?", { thing: thing(counter) });
  if (isAnyFanTan(round)) return capitalised(things(counter));
  const cards = listed(countedElsewhere(round, counter).sort(byCard).map(thing));
  return cards
    ? _("How many %(things)s, not counting %(cards)s?", { things: things(counter), cards })
    : _("How many %(things)s?", { things: things(counter) });
}
