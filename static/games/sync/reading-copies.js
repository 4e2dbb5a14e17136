// The pocket edition reads a file that it has saved: all of it, or nothing.

/** @import { Action, Phone, Player, StoredGame } from "../types.js" */
import { _ } from "../../language/text.js";
import { requireSound } from "../../rules/entries.js";
import { insist, same, withIds } from "../../rules/state.js";
import { Complaint, changeSettings, demand, inOrder, openDialog, runErrand } from "../actions.js";
import { playersOf } from "./holdings.js";
import { nameKey } from "./names.js";

// Ten times what any browser lets a site store.
const MAX_FILE_MB = 100;

/** A player is known by id, and else by name, as on a server. @param {Player[]} known @param {Player} written */
function playerHere(known, { id, name, colour }) {
  insist(typeof id === "string" && name.trim());
  const found =
    known.find((each) => each.id === id) ??
    known.find((each) => nameKey(each.name) === nameKey(name));
  return found ?? { id, name, colour: Number(colour) };
}

/** Throws on anything but a whole copy. @param {Phone} phone @param {string} text @returns {StoredGame[]} */
function gamesIn(phone, text) {
  const { format, version, players, games } = JSON.parse(text);
  insist(format === "scorekeeper" && version === 2);
  const [group] = Object.values(phone.groups);
  const known = playersOf(phone, group);
  /** @type {Player[]} */
  const people = players.map((/** @type {Player} */ each) => playerHere(known, each));
  const ids = Object.fromEntries(people.map(({ id }, at) => [players[at].id, id]));
  return games.map((/** @type {any} */ { id, state: written, created_at, delivered = [] }) => {
    const state = withIds(written, ids);
    const seated = state.seats.map((/** @type {string} */ seat) =>
      people.find((each) => each.id === seat),
    );
    requireSound(state);
    insist(/^[\w-]+$/.test(id) && seated.every(Boolean) && Array.isArray(delivered));
    const started_at = new Date(created_at).toISOString();
    return { id, group: group.id, version: 1, state, players: seated, started_at, delivered };
  });
}

/** Whether it has had every change that the other has, and more. @param {StoredGame} one @param {StoredGame} other */
function follows({ delivered = [] }, { delivered: earlier = [] }) {
  return (
    earlier.length > 0 &&
    delivered.length > earlier.length &&
    earlier.every((id, at) => id === delivered[at])
  );
}

/** @param {StoredGame[]} games @returns {Action} */
export const takeFromFile = (games) => (phone) => {
  const copied = [...(phone.settings.copied?.games ?? []), ...games.map(({ id }) => id)];
  const byId = Object.fromEntries(games.map((game) => [game.id, game]));
  return changeSettings({ copied: { games: copied } })({
    ...phone,
    games: { ...phone.games, ...byId },
  });
};

/** @type {Action} */
function takeIn(phone, text) {
  /** @type {StoredGame[]} */
  let games;
  try {
    games = gamesIn(phone, text);
  } catch {
    throw new Complaint(
      _("That is not a copy saved from this app, or it is damaged. Nothing was added"),
    );
  }
  const added = games.filter(({ id }) => !phone.games[id]);
  const differing = games.filter(
    ({ id, state }) => phone.games[id] && !same(phone.games[id].state, state),
  );
  const newer = differing.filter((game) => follows(game, phone.games[game.id]));
  const unclear = differing.filter(
    (game) => !newer.includes(game) && !follows(phone.games[game.id], game),
  );
  const report = openDialog({
    kind: "copyRead",
    added: added.length,
    updated: newer.length,
    unclear,
  });
  return inOrder(takeFromFile([...added, ...newer]), report)(phone);
}

/** @type {Action} */
export function readCopy(phone, file) {
  demand(
    file.size <= MAX_FILE_MB * 1e6,
    _("A copy is at most %(most)s MB. Nothing was added", { most: MAX_FILE_MB }),
  );
  return runErrand({ kind: "readFile", file, done: takeIn })(phone);
}
