// Names as people type them.

/** @import { Action, Player } from "../types.js" */
import { _ } from "../../language/text.js";
import { mapped } from "../../web/records.js";
import { demand } from "../actions.js";
import { newId } from "./outbox.js";
import { COLOURS } from "./people.js";

const MAX_NAME_LENGTH = 40;
// As on the server: these come along unseen when a name is pasted.
const UNSEEN = /[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

/** Near enough to the server's comparison for names that people have. @param {string} name */
export const nameKey = (name) => name.trim().normalize("NFKC").toUpperCase().toLowerCase();

/** @param {string} typed */
export function cleanName(typed) {
  const name = typed.replace(/\s+/g, " ").replace(UNSEEN, "").trim().normalize();
  demand(/[^\p{Cf}\p{Mn}\s]/u.test(name), _("A name is missing"));
  const tooLong = _("A name can have at most %(most)s characters", { most: MAX_NAME_LENGTH });
  demand([...name].length <= MAX_NAME_LENGTH, tooLong);
  return name;
}

/** The one of that name, or a new player in the colour least used. @param {string} typed @param {Player[]} known @returns {Player} */
export function playerCalled(typed, known) {
  const name = cleanName(typed);
  const uses = Array.from(
    { length: COLOURS },
    (_colour, at) => known.filter(({ colour }) => colour === at).length,
  );
  const found = known.find((each) => nameKey(each.name) === nameKey(name));
  return found ?? { id: newId(), name, colour: uses.indexOf(Math.min(...uses)) };
}

/** In all that the phone holds. @param {string} id @param {string} name @returns {Action} */
export const renameHere = (id, name) => (phone) => {
  /** What does not name the player stays the same object, and so is not stored again. @template {object} T @param {T} holder @param {keyof T} list */
  function renamed(holder, list) {
    const players = /** @type {Player[]} */ (holder[list] ?? []);
    if (!players.some((each) => each.id === id)) return holder;
    return {
      ...holder,
      [list]: players.map((each) => (each.id === id ? { ...each, name } : each)),
    };
  }
  return {
    ...phone,
    groups: mapped(phone.groups, (group) => renamed(group, "people")),
    games: mapped(phone.games, (game) => renamed(game, "players")),
    waiting: mapped(phone.waiting, (command) => renamed(command, "people")),
  };
};
