// Loads the parts that the screen needs, and then at once all the others: on plain HTTP nothing
// more can be fetched when the signal is gone.

/** @import { Device, Phone, Store } from "../types.js" */
import { PARTS } from "../parts.js";
import { partsNeeded } from "../view.js";

/** @param {Store} store @param {Device} device */
export function loadingEffect(store, device) {
  const asked = new Set();

  /** @param {string[]} names */
  async function load(names) {
    const fresh = names.filter((name) => !asked.has(name));
    if (!fresh.length) return;
    for (const name of fresh) asked.add(name);
    await Promise.all(fresh.map(loadOne));
    load(Object.keys(PARTS));
  }

  /** @param {string} name */
  async function loadOne(name) {
    const part = await device.load(name).catch(() => null);
    store.dispatch((phone) =>
      part
        ? { ...phone, parts: { ...phone.parts, [name]: part } }
        : { ...phone, hasMissingParts: true },
    );
  }

  return (/** @type {Phone} */ phone) => void load(partsNeeded(phone));
}
