// Does what actions have asked for: sharing, printing, reading a file, one request to the server.
// It happens within the tap, as browsers demand. An errand's `done` is an action, given the result.

/** @import { Device, Errand, Store } from "../types.js" */
import { orComplain } from "../actions.js";

/** @param {Store} store @param {Device} device */
export function errandsEffect(store, device) {
  /** @param {Errand} errand */
  async function run(errand) {
    const result =
      errand.kind === "request"
        ? await device.request(errand.method, errand.path, errand.body)
        : await device.errands[errand.kind](errand);
    if (errand.done) store.dispatch(orComplain(errand.done, result));
  }

  return () => {
    const { errands } = store.current();
    if (!errands.length) return;
    store.dispatch((phone) => ({ ...phone, errands: [] }));
    for (const errand of errands) run(errand);
  };
}
