// Starts games on the phone. The server hears of them like any other command.

/** @import { Rules } from "../../rules/types.js" */
/** @import { Action, Game, Group, Phone, Table } from "../types.js" */
import { PRESETS, withOptions } from "../../rules/presets.js";
import { missingPrices, withoutAddedPrices } from "../../rules/prices.js";
import { newGame } from "../../rules/starting.js";
import { circle, FEWEST_FOR_DEALER_TO_SIT_OUT, inTurn, present, same } from "../../rules/state.js";
import { openDialog } from "../actions.js";
import { gameRoute, goTo, show } from "../routes.js";
import { onlyHere } from "./holdings.js";
import { newId, queued } from "./outbox.js";
import { isOver, rematchId, seenGame } from "./seen-game.js";

/** The phone's own date and time, which at 00:30 are not the server's. */
function clock() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}

export const today = () => clock().slice(0, 10);

/**
 * Goes on with the rules, once they have a price for every place at the table.
 * @param {Rules} rules @param {number} players @param {(rules: Rules) => Action} goOn @returns {Action}
 */
export const withEveryPrice = (rules, players, goOn) =>
  missingPrices(rules, players).length
    ? openDialog({ kind: "prices", rules, players, goOn, typed: {} })
    : goOn(rules);

/** @param {string} group @param {Table} table @param {string} id @returns {Action} */
export const startGame = (group, { players, dealer, rules }, id) =>
  withEveryPrice(rules, players.length, (priced) => (phone) => {
    const seats = players.map((player) => player.id);
    const state = newGame(priced, seats, dealer, today());
    const command = { kind: "start", game: state, clock: clock() };
    const started = queued(phone, { group, game: id, command, people: players, after: state });
    // Back does not lead to the form again, where it would look like the way to put this game right.
    return (phone.route.screen === "newGame" ? show : goTo)(gameRoute(id))(started);
  });

/** The same people and rules, with the first deal one seat on. @param {Game} game @returns {Table} */
export function nextTable({ state, sheet, players }) {
  const here = present(state);
  const isEnough = here.length >= FEWEST_FOR_DEALER_TO_SIT_OUT;
  return {
    players: players.filter(({ id }) => here.includes(id)),
    dealer: inTurn(circle(state), sheet.dealt[0].dealer, here)[0],
    rules: isEnough ? state.rules : withOptions(state.rules, { dealer_sits_out: false }),
  };
}

/** Without what is chosen for one table only. @param {Rules} rules */
export const withoutTableOptions = (rules) =>
  withOptions(rules, { absent_score: "average", dealer_sits_out: false });

/** False for house rules that have been changed, renamed or deleted. @param {Group} group @param {Rules} rules */
export const areCurrent = ({ house_rules = [] }, rules) =>
  !rules.name ||
  house_rules.some(({ rules: saved }) =>
    same(saved, withoutAddedPrices(withoutTableOptions(rules), saved)),
  );

/** What a new game offers first. @param {Phone} phone @param {Group} group */
export function usualRules(phone, group) {
  const unsent = onlyHere(phone, group.id).find(({ state }) => !state.deleted);
  const last = unsent?.state.rules ?? group.last_rules ?? PRESETS[0];
  return areCurrent(group, last) ? withOptions(last, { dealer_sits_out: false }) : PRESETS[0];
}

/** A rematch that was given up passes its place on. @param {Phone} phone @param {Game} game @returns {string} */
function nextId(phone, game) {
  const next = seenGame(phone, rematchId(game));
  return next?.state.given_up ? nextId(phone, next) : rematchId(game);
}

/** @param {Phone} phone @param {Game} game */
export function rematchInPlay(phone, game) {
  const next = seenGame(phone, nextId(phone, game));
  return next && !isOver(next) ? next : undefined;
}

/** Once the rematch is over, or goes by other rules, this is a game of its own. @param {Game} game @param {Rules} rules @returns {Action} */
export const rematchBy = (game, rules) => (phone) => {
  const inPlay = rematchInPlay(phone, game);
  if (inPlay && same(inPlay.state.rules, rules)) return goTo(gameRoute(inPlay.id))(phone);
  const id = nextId(phone, game);
  return startGame(
    game.group,
    { ...nextTable(game), rules },
    seenGame(phone, id) ? newId() : id,
  )(phone);
};

/** Joins the rematch if it is in play. @param {Game} game @returns {Action} */
export const rematch = (game) => (phone) => {
  const inPlay = rematchInPlay(phone, game);
  if (inPlay) return goTo(gameRoute(inPlay.id))(phone);
  const { rules } = nextTable(game);
  if (areCurrent(phone.groups[game.group], rules)) return rematchBy(game, rules)(phone);
  return openDialog({ kind: "rematchRules", game: game.id })(phone);
};
