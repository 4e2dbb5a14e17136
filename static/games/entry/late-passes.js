// Passes that waited on this phone, and reached a round that another phone had saved.

/** @import { Phone, WaitingCommand } from "../types.js" */
import { inOrder } from "../actions.js";
import { gameRoute, goTo } from "../routes.js";
import { seenGame } from "../sync/seen-game.js";
import { changeTyping, draftKey } from "./drafts.js";

/** @param {WaitingCommand} waiting */
const isPass = ({ command }) => ["mark_pass", "unmark_pass"].includes(command.kind);

/** @param {WaitingCommand} sent @param {WaitingCommand[]} all @param {Phone} before */
function mayBeMissed({ id, game, command: { kind, round, mark } }, all, before) {
  const ofThisRound = all.filter((each) => each.game === game && each.command.round === round);
  const isSavedHere = ofThisRound.some((each) => each.command.kind === "enter" && each.id > id);
  const isTakenBack = ofThisRound.filter((each) => each.command.mark === mark).length % 2 === 0;
  // It may have arrived in time, and only the answer been lost.
  const stored = before.games[game]?.state.rounds[round];
  const isMarked = Boolean(stored?.marks?.some((each) => each.id === mark));
  const hasArrived = stored && !stored.entry && isMarked === (kind === "mark_pass");
  return !isSavedHere && !isTakenBack && !hasArrived;
}

/** Notes them with the round's draft, which outlasts the page. @param {Phone} phone @param {Phone} before */
export function notingLatePasses(phone, before) {
  if (phone.waiting === before.waiting) return phone;
  const all = Object.values(before.waiting);
  for (const sent of all.filter((each) => isPass(each) && !phone.waiting[each.id])) {
    const game = seenGame(phone, sent.game);
    const row = game?.sheet.scored.find(({ id }) => id === sent.command.round);
    if (game && row && mayBeMissed(sent, all, before)) {
      phone = changeTyping(game, row, { hasLatePasses: true })(phone);
    }
  }
  return phone;
}

/** The group's rounds that have any, each with the tap that opens it. @param {Phone} phone @param {string} [group] */
export const roundsWithLatePasses = (phone, group) =>
  Object.entries(phone.drafts).flatMap(([key, typing]) => {
    if (!typing.hasLatePasses || typing.group !== group) return [];
    const game = seenGame(phone, key.split(".")[0]);
    const row = game?.sheet.scored.find((each) => draftKey(game, each) === key);
    if (!game || !row || game.state.deleted) return [];
    const seen = changeTyping(game, row, { hasLatePasses: false });
    return [{ row, open: inOrder(seen, goTo(gameRoute(game.id, row.id))) }];
  });
