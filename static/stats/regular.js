// Which games have totals and rounds that can be compared. See scorekeeper/games/outcome.py.

/** @import { Deal, Row } from "../rules/types.js" */
/** @import { FinishedGame } from "./results.js" */
import { sum } from "../rules/deal.js";

/** All played every round, and nothing was added. @param {FinishedGame} game */
export function isRegular({ state, sheet }) {
  const everyonePlayed = sheet.scored.every(({ players }) => players.length === state.seats.length);
  return everyonePlayed && !(state.left.length || state.ended || state.adjustments.length);
}

/** Its totals can be trusted with a record. @param {FinishedGame} game */
export const isChecked = (game) => isRegular(game) && game.sheet.scored.every(isRoundChecked);

/** @param {Row} row */
function isRoundChecked({ deal, entry }) {
  if (!entry) return true;
  return "counts" in entry ? !entry.unchecked : fitsTheDeck(deal, entry.points);
}

/** For a round from a score book, which has only the points. @param {Deal} deal @param {number[]} points */
function fitsTheDeck({ kind, round, most }, points) {
  if (kind !== "tricks") return true;
  const inDeck = sum(round.counters.map((counter) => counter.points * most[counter.key]));
  const othersGet = round.all_to_others ? inDeck : 0;
  const taker = points.indexOf(0);
  const oneTookAll = taker >= 0 && points.every((each, at) => at === taker || each === othersGet);
  if (round.all_free && oneTookAll) return true;
  const price = round.counters[0].points;
  if (round.counters.length > 1 || !price) return sum(points) === inDeck;
  return sum(points) === inDeck && points.every((each) => each % price === 0 && each / price >= 0);
}
