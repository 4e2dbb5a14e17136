// The keys that rounds are entered with.

/** @import { Child } from "../../web/markup.js" */
/** @import { Action, Person } from "../types.js" */
import { element } from "../../web/markup.js";

const MOST_KEYS_ACROSS = 7;

/**
 * @param {number} most @param {(count: number) => Action} enter
 * @param {{least?: number, room?: number, chosen?: number, lastKey?: Child, asks?: string}} [options]
 *   Counts above `room` are toned down. `asks` tells the keyboard one kind of count from another.
 */
export function numberPad(most, enter, { least = 0, room = most, chosen, lastKey, asks } = {}) {
  const counts = Array.from({ length: most - least + 1 }, (_key, at) => least + at);
  const keys = counts.map((count) =>
    element(
      "button.key",
      {
        class: [count > room && "unlikely", count === chosen && "chosen"],
        "aria-keyshortcuts": count,
        "data-repeats": "count",
        onclick: enter(count),
      },
      count,
    ),
  );
  const size = keys.length + (lastKey ? 1 : 0);
  const down = Math.ceil(size / MOST_KEYS_ACROSS);
  const style = { "--across": Math.ceil(size / down), "--down": down };
  return element("div.pad", { style, "data-asks": asks }, keys, lastKey);
}

/** A digit on the keyboard picks the player in that seat. @param {Person[]} players @param {string | null | undefined} chosen @param {(id: string) => Action} choose @param {(name: string) => string} [inFull] */
export const nameKeys = (players, chosen, choose, inFull) =>
  element(
    "div.name-keys",
    {},
    players.map(({ id, label, colour }, seat) =>
      element(
        "button.key",
        {
          "aria-label": inFull?.(label),
          "aria-pressed": id === chosen,
          "aria-keyshortcuts": seat + 1,
          "data-colour": colour,
          onclick: choose(id),
        },
        element("bdi", {}, label),
      ),
    ),
  );
