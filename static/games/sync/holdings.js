// What the phone holds of a group: its games, and the people in them.

/** @import { Game, Group, Phone } from "../types.js" */
import { keeping, omitting } from "../../web/records.js";
import { allWaiting, distinct } from "./outbox.js";
import { presentIdsOf, seenGame } from "./seen-game.js";

const RESULTS_SHOWN = 3;
const DAY_MS = 86_400_000;

/** The last started first. @param {Phone} phone @param {string} group */
export function gamesOf(phone, group) {
  const stored = Object.values(phone.games).filter((game) => game.group === group);
  const waiting = allWaiting(phone).filter((each) => each.group === group && !each.lost);
  const ids = new Set([...stored.map(({ id }) => id), ...waiting.map(({ game }) => game)]);
  return [...ids]
    .flatMap((id) => seenGame(phone, id) ?? [])
    .sort((one, other) => Date.parse(other.started_at) - Date.parse(one.started_at));
}

/** @param {Phone} phone @param {string} group */
export const finishedGames = (phone, group) =>
  gamesOf(phone, group).filter(({ sheet, state }) => sheet.finished && !state.deleted);

/** Those that no server has heard the whole of. @param {Phone} phone @param {string} group */
export const onlyHere = (phone, group) =>
  gamesOf(phone, group).filter(({ waiting }) => phone.edition.isPocket || waiting.length);

/** The most recent first. @param {Phone} phone @param {Group} group */
export function playersOf(phone, { id, people = [] }) {
  const merged = presentIdsOf(people);
  const unsent = onlyHere(phone, id).filter(({ state }) => !state.deleted);
  const players = distinct([...unsent.flatMap((game) => game.players), ...people]);
  return players.filter((player) => !(player.id in merged));
}

/** As on the server, a game with no round stays on the table for a day. @param {Phone} phone @param {Group} group */
export function gamesOnShow(phone, { id: group, on_table = [] }) {
  const games = gamesOf(phone, group).filter(({ state }) => !state.deleted && !state.given_up);
  const isOnTable = (/** @type {Game} */ { id, sheet, waiting, started_at }) =>
    sheet.scored.length ||
    waiting.length ||
    on_table.includes(id) ||
    Date.now() - Date.parse(started_at) < DAY_MS;
  const finished = games
    .filter(({ sheet }) => sheet.finished)
    .sort((one, other) => other.state.played_on.localeCompare(one.state.played_on));
  return {
    onTable: games.filter((game) => !game.sheet.finished && isOnTable(game)),
    latest: finished.slice(0, RESULTS_SHOWN),
  };
}

/** @param {Phone} phone @param {string[]} ids @returns {Phone} */
export const withoutGames = (phone, ids) => ({
  ...phone,
  games: omitting(phone.games, ...ids),
  wrote: omitting(phone.wrote, ...ids),
  tables: omitting(phone.tables, ...ids),
  drafts: keeping(phone.drafts, (_typing, key) => !ids.includes(key.split(".")[0])),
});

/** All but what waits, which can still be saved as a file. @param {Phone} phone @param {string} group @returns {Phone} */
export function withoutGroup(phone, group) {
  const ids = gamesOf(phone, group).map(({ id }) => id);
  const { last, ...others } = phone.settings;
  return {
    ...withoutGames(phone, ids),
    groups: omitting(phone.groups, group),
    settings: last?.group === group ? others : phone.settings,
  };
}
