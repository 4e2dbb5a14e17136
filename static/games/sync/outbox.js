// The commands that wait to be sent.

/** @import { Phone, Player, WaitingCommand } from "../types.js" */
import { omitting } from "../../web/records.js";
import { remembered } from "../../web/remembered.js";

const COMMANDS_AT_ONCE = 50;
/** @type {WaitingCommand[]} */
const NONE = [];

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId() {
  const shape = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx";
  const random = crypto.getRandomValues(new Uint8Array(shape.length));
  return shape.replace(/x/g, (_x, at) => (random[at] % 16).toString(16));
}

/** Of those with one id, the last counts. @param {Player[]} players */
export const distinct = (players) => [...new Map(players.map((each) => [each.id, each])).values()];

const inOrderOfEntry = remembered((/** @type {Phone["waiting"]} */ waiting) =>
  Object.keys(waiting)
    .sort()
    .map((id) => waiting[id]),
);

const byGame = remembered((/** @type {Phone["waiting"]} */ waiting) => {
  /** @type {Record<string, WaitingCommand[]>} */
  const games = {};
  for (const each of inOrderOfEntry(waiting))
    games[each.game] = [...(games[each.game] ?? []), each];
  return games;
});

/** @param {Phone} phone */
export const allWaiting = (phone) => inOrderOfEntry(phone.waiting);

/** @param {Phone} phone @param {string} game */
export const waitingFor = (phone, game) => byGame(phone.waiting)[game] ?? NONE;

/** @param {Phone} phone @param {WaitingCommand} command @returns {Phone} */
export const withWaiting = (phone, command) => ({
  ...phone,
  waiting: { ...phone.waiting, [command.id]: command },
});

/** Their games are then no longer refused. @param {Phone} phone @param {WaitingCommand[]} commands @returns {Phone} */
export const withoutWaiting = (phone, commands) => ({
  ...phone,
  waiting: omitting(phone.waiting, ...commands.map(({ id }) => id)),
  refusals: omitting(phone.refusals, ...commands.map(({ game }) => game)),
});

/** With no server, the game is stored at once. @param {Phone} phone @param {Omit<WaitingCommand, "id">} command @returns {Phone} */
export function queued(phone, command) {
  if (phone.edition.isPocket) {
    const { game: id, group, after: state, people: players } = command;
    const started_at = phone.games[id]?.started_at ?? new Date().toISOString();
    const delivered = [...(phone.games[id]?.delivered ?? []), newId().slice(24)];
    const game = { id, group, version: 1, started_at, state, players, delivered };
    return { ...phone, games: { ...phone.games, [id]: game } };
  }
  // After the last one, also if the phone's clock has been set back.
  const last = Number.parseInt(allWaiting(phone).at(-1)?.id ?? "0", 10);
  const time = String(Math.max(Date.now(), last + 1)).padStart(15, "0");
  return withWaiting(phone, { ...command, id: `${time}-${newId().slice(24)}` });
}

/** The first that needs the keeper's word. @param {Phone} phone @param {string} [ofGame] */
export const firstStuck = (phone, ofGame) =>
  allWaiting(phone).find(
    ({ game, lost }) => (lost || phone.refusals[game]) && (!ofGame || (lost ?? game) === ofGame),
  );

/** One game's commands, in order. @param {Phone} phone @param {string[]} skipped Games. */
export function nextToSend(phone, skipped) {
  const isFree = (/** @type {string} */ game) =>
    !skipped.includes(game) && !phone.refusals[game] && !waitingFor(phone, game)[0].lost;
  const next = allWaiting(phone).find(({ game }) => isFree(game));
  return next ? waitingFor(phone, next.game).slice(0, COMMANDS_AT_ONCE) : NONE;
}

/** The body of the request. @param {Phone} phone @param {WaitingCommand[]} commands */
export const deliveryOf = (phone, commands) => ({
  game: commands[0].game,
  started_at: phone.games[commands[0].game]?.started_at,
  commands: commands.map(({ id, command }) => ({ id, command })),
  people: distinct(commands.flatMap(({ people }) => people)).map(({ id, name }) => ({ id, name })),
});
