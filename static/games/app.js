// Wires the app together:
//
//   tap or answer ─► action ─► store ─► view(phone) ─► device.draw
//                                 └───► effects: storage, sending, listening, address, …

/** @import { Action, Device } from "./types.js" */
import { orComplain } from "./actions.js";
import { withConsequences } from "./consequences.js";
import { addressEffect } from "./effects/address.js";
import { errandsEffect } from "./effects/errands.js";
import { fragmentsEffect } from "./effects/fragments.js";
import { listeningEffect } from "./effects/listening.js";
import { loadingEffect } from "./effects/loading.js";
import { sendingEffect } from "./effects/sending.js";
import { storageEffect } from "./effects/storage.js";
import { followLink } from "./routes.js";
import { shownGame } from "./screens/in-view.js";
import { blankPhone, createStore } from "./store.js";
import { isOver } from "./sync/seen-game.js";
import { view } from "./view.js";

/** @param {Device} device @param {Action} opening Brings in what came with the page. */
export function startApp(device, opening) {
  const store = createStore(blankPhone(device.edition), withConsequences);
  const storage = storageEffect(store, device);
  const address = addressEffect(store, device);
  const sending = sendingEffect(store, device);
  store.listen(
    // Storage comes first, so that nothing is shown as done that a crash could lose.
    storage.onChange,
    (phone) => device.draw(view(phone)),
    (phone) => {
      const game = shownGame(phone);
      device.stayAwake(Boolean(game && !isOver(game)));
    },
    address.onChange,
    errandsEffect(store, device),
    loadingEffect(store, device),
  );
  if (!device.edition.isPocket) {
    store.listen(
      sending.onChange,
      listeningEffect(store, device, sending.sendNow),
      fragmentsEffect(store, device),
    );
  }
  store.dispatch((blank) => opening(address.atOpening(storage.read(blank))));

  return {
    store,
    /** Runs the action of a button or a field. @param {Action} action @param {unknown} [input] */
    run: (action, input) => store.dispatch(orComplain(action, input)),
    followLink: (/** @type {string} */ path) => store.dispatch(followLink(path)),
    onBackOrForward: address.onBackOrForward,
    onStorageChanged: () => store.dispatch(storage.read),
    sendNow: sending.sendNow,
  };
}

/** @typedef {ReturnType<typeof startApp>} App */
