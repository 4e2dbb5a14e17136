// Does what actions have asked for: sharing, printing, reading a file, one request to the server.
// It happens within the tap, as browsers demand. An errand's `done` is an action, given the result.

/** @import { Device, Errand, Store } from "../types.js" */
import { orComplain } from "../actions.js";

const PATIENCE_MS = 4000;

/** @param {Store} store @param {Device} device */
export function errandsEffect(store, device) {
  /** @type {Device["errands"]} */
  const withTheServer = {
    request: ({ method, path, body }) => device.request(method, path, body),
    /** Gives whether it answers soon. The manifest needs neither a key nor the database. */
    askIfThere: () =>
      new Promise((resolve) => {
        device.after(PATIENCE_MS, () => resolve(false));
        device.fetchText("/manifest.webmanifest").then((text) => resolve(text !== null));
      }),
  };

  /** @param {Errand} errand */
  async function run(errand) {
    const result = await (withTheServer[errand.kind] ?? device.errands[errand.kind])(errand);
    if (errand.done) store.dispatch(orComplain(errand.done, result));
  }

  return () => {
    const { errands } = store.current();
    if (!errands.length) return;
    store.dispatch((phone) => ({ ...phone, errands: [] }));
    for (const errand of errands) run(errand);
  };
}
