// Which group, game and round the route comes down to.

/** @import { Row } from "../../rules/types.js" */
/** @import { Game, Phone } from "../types.js" */
import { lapOf } from "../../rules/state.js";
import { draftKey, isTyping } from "../entry/drafts.js";
import { seenGame } from "../sync/seen-game.js";

/** @param {Phone} phone */
export function shownGame(phone) {
  const game = phone.route.game ? seenGame(phone, phone.route.game) : undefined;
  return game && game.group in phone.groups ? game : undefined;
}

/** @param {Phone} phone */
export const shownGroupId = (phone) => shownGame(phone)?.group ?? phone.route.group;

/** @param {Game} game @param {Row} row */
export const canBeOpened = ({ state }, row) =>
  !state.given_up && !state.deleted && Boolean(row.entry || !state.ended);

/** It stays in view if another phone saves it meanwhile. @param {Phone} phone @param {Game} game */
const rowBeingTyped = (phone, game) =>
  game.sheet.rows.find(
    (row) => phone.typingIn === draftKey(game, row) && isTyping(phone, game, row),
  );

/** @param {Phone} phone @param {Game} game */
export const isTypingInView = (phone, game) => Boolean(rowBeingTyped(phone, game));

/** Undefined when the result is shown. @param {Phone} phone @param {Game} game */
export function shownRow(phone, game) {
  const asked = game.sheet.rows.find(({ id }) => id === phone.route.round);
  return [asked, rowBeingTyped(phone, game), game.sheet.next].find(
    (row) => row && canBeOpened(game, row),
  );
}

/** Where the dealer chooses the round: those that are left to choose from. @param {Game} game */
export function roundsOnOffer({ state: { rules }, sheet: { rows, next } }) {
  if (!rules.dealer_chooses || !next) return [];
  const lap = lapOf(rules, next.deal.number);
  return rows.filter(({ entry, deal }) => !entry && lapOf(rules, deal.number) === lap);
}

/** @param {Phone} phone @param {Game} game */
export const isChoosing = (phone, game) =>
  !phone.route.round && !isTypingInView(phone, game) && roundsOnOffer(game).length > 1;

/** @param {Game} game */
export const isLastRound = ({ sheet }) =>
  Boolean(sheet.next) && sheet.scored.length === sheet.rows.length - 1;

/** Of the piece of HTML that the server adds to this screen, if any. @param {Phone} phone */
export function fragmentPath(phone) {
  const [{ screen, group = "" }, game] = [phone.route, shownGame(phone)];
  if (screen === "home") return group in phone.groups ? `/groups/${group}/tonight` : undefined;
  const isSettled = game?.sheet.finished && !game.state.deleted && !game.waiting.length;
  return isSettled ? `/games/${game.id}/story` : undefined;
}
