// A game as this phone sees it: the server's last word, with the waiting commands laid on top.

/** @import { State } from "../../rules/types.js" */
/** @import { Game, Phone, Player, StoredGame, WaitingCommand } from "../types.js" */
import { apply } from "../../rules/apply.js";
import { sheetOf } from "../../rules/sheet.js";
import { attempt, keyed, Refused, withIds } from "../../rules/state.js";
import { remembered } from "../../web/remembered.js";
import { distinct, waitingFor } from "./outbox.js";
import { atOneTable } from "./people.js";

/** The same step as in scorekeeper/games/. */
const REMATCH_STEP = 0x9e3779b97f4b;

const storedWith = remembered((/** @type {StoredGame} */ stored) =>
  remembered((/** @type {WaitingCommand[]} */ waiting) => replayed(stored, waiting)),
);
const startedBy = remembered(notYetSent);

/** @param {Phone} phone @param {string} id @returns {Game | undefined} */
export function seenGame(phone, id) {
  const [stored, waiting] = [phone.games[id], waitingFor(phone, id)];
  if (waiting.length && (!stored || waiting[0].command.kind === "start")) return startedBy(waiting);
  return stored && storedWith(stored)(waiting);
}

/** From each id that a player has had to the one that they have. @param {Player[]} players @returns {Record<string, string>} */
export const presentIdsOf = (players) =>
  Object.fromEntries(
    players.flatMap(({ id, former_ids = [] }) => former_ids.map((former) => [former, id])),
  );

/**
 * Two phones may each have made up an id for one newcomer. The server goes by the name then.
 * @param {WaitingCommand[]} waiting @param {Player[]} players
 */
function namesakes(waiting, players) {
  const unknown = waiting
    .flatMap(({ people }) => people)
    .filter(({ id }) => players.every((each) => each.id !== id));
  const pairs = unknown.flatMap(({ id, name }) =>
    players.filter((each) => each.name === name).map((each) => [id, each.id]),
  );
  return Object.fromEntries(pairs);
}

/** @param {StoredGame} stored @param {WaitingCommand[]} waiting */
function replayed(stored, waiting) {
  const ids = { ...namesakes(waiting, stored.players), ...presentIdsOf(stored.players) };
  const result = attempt(() =>
    waiting.reduce((game, { command }) => apply(game, withIds(command, ids)), stored.state),
  );
  // What no longer fits is shown as it was entered, until the keeper has chosen.
  const state =
    result instanceof Refused ? withIds(waiting[waiting.length - 1].after, ids) : result;
  return completed({ ...stored, state }, waiting, ids);
}

/** @param {WaitingCommand[]} waiting */
function notYetSent(waiting) {
  const [{ id: firstId, game: id, group }, { after }] = [waiting[0], waiting[waiting.length - 1]];
  const started_at = new Date(Number.parseInt(firstId, 10)).toISOString();
  return completed({ id, group, version: 0, state: after, players: [], started_at }, waiting, {});
}

/** @param {StoredGame} game @param {WaitingCommand[]} waiting @param {Record<string, string>} presentIds @returns {Game} */
function completed(game, waiting, presentIds) {
  const known = distinct([...waiting.flatMap(({ people }) => people), ...game.players]);
  return { ...game, ...atTheTable(game.state, known), waiting, presentIds };
}

/** What a sheet is drawn from. @param {State} state @param {Player[]} known */
export function atTheTable(state, known) {
  const players = state.seats.flatMap((id) => known.find((player) => player.id === id) ?? []);
  const people = atOneTable(players);
  return {
    state,
    players,
    people: keyed(state.seats, (_id, seat) => people[seat]),
    sheet: sheetOf(state),
  };
}

/** @param {Game} game */
export const isOver = ({ sheet, state }) => sheet.finished || state.given_up || state.deleted;

/** It is known in advance, so that two phones start the same game, even with no signal. @param {Game} game */
export function rematchId({ id, rematch_id }) {
  const next = (Number.parseInt(id.slice(24), 16) + REMATCH_STEP) % 16 ** 12;
  return rematch_id ?? id.slice(0, 24) + next.toString(16).padStart(12, "0");
}

/** @param {Pick<Game, "state" | "people">} game @param {string[]} ids */
export const inSeatOrder = ({ state, people }, ids) =>
  state.seats.filter((id) => ids.includes(id)).map((id) => people[id]);
