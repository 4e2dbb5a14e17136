// Keeps the lasting parts of the state in localStorage, with a key for each entry, so that two
// tabs cannot overwrite each other's. If storage is full or blocked, they last as long as the page.

/** @import { Device, Phone, Store } from "../types.js" */
import { same } from "../../rules/state.js";

/** The start of the keys, for each part of the state. Settings have none, so they come last. */
const KEY_STARTS = /** @type {const} */ ([
  ["groups", "group."],
  ["games", "game."],
  ["waiting", "waiting."],
  ["drafts", "draft."],
  ["wrote", "wrote."],
  ["tables", "table."],
  ["settings", ""],
]);

/** @typedef {Record<string, Record<string, any>>} Lasting */

/** @returns {Lasting} */
const nothing = () => Object.fromEntries(KEY_STARTS.map(([part]) => [part, {}]));

/** @param {string} key */
function placeOf(key) {
  const [part, start] = KEY_STARTS.find(([, each]) => key.startsWith(each)) ?? KEY_STARTS[0];
  return { part, id: key.slice(start.length) };
}

/** @param {Store} store @param {Pick<Device, "edition" | "storage">} device */
export function storageEffect(store, device) {
  // The 2 is the format's version. Two servers under one host differ in their root.
  const prefix = `5-kamp.2${device.edition.root}.`;
  let written = nothing();

  /** @returns {[string, string][]} */
  function entries() {
    try {
      return Object.entries(device.storage()).filter(([name]) => name.startsWith(prefix));
    } catch {
      return [];
    }
  }

  /** False if it could not be stored. @param {string} key @param {unknown} value */
  function write(key, value) {
    try {
      if (value === undefined) device.storage().removeItem(prefix + key);
      else device.storage().setItem(prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return value === undefined;
    }
  }

  return {
    /** At the start, and when another tab has written. @param {Phone} phone @returns {Phone} */
    read(phone) {
      const lasting = nothing();
      for (const [name, text] of entries()) {
        const { part, id } = placeOf(name.slice(prefix.length));
        lasting[part][id] = JSON.parse(text);
      }
      for (const { part, id } of phone.unstored.map(placeOf)) lasting[part][id] = written[part][id];
      written = lasting;
      return { ...phone, ...lasting };
    },

    /** @param {Phone} phone */
    onChange(phone) {
      const unstored = new Set(phone.unstored);
      for (const [part, start] of KEY_STARTS) {
        /** @type {Record<string, unknown>} */
        const now = phone[part];
        if (now === written[part]) continue;
        // What is new is written before what it replaces is removed.
        for (const id in { ...now, ...written[part] }) {
          if (now[id] === written[part][id]) continue;
          if (write(start + id, now[id])) unstored.delete(start + id);
          else unstored.add(start + id);
        }
        written = { ...written, [part]: now };
      }
      if (!same([...unstored], phone.unstored)) {
        store.dispatch((latest) => ({ ...latest, unstored: [...unstored] }));
      }
    },
  };
}
