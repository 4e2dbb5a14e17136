// On the pages that the server draws, the phone's state is only stored and sent.

import { browserStorage, editionOf, requestsOf, timers } from "../browser/basics.js";
import { sendingEffect } from "../effects/sending.js";
import { storageEffect } from "../effects/storage.js";
import { blankPhone, createStore } from "../store.js";

export function openStore() {
  const edition = editionOf(document);
  const device = { edition, storage: browserStorage, ...requestsOf(document), ...timers };
  const store = createStore(blankPhone(edition), (phone) => phone);
  const storage = storageEffect(store, device);
  store.listen(storage.onChange);
  store.dispatch(storage.read);

  function keepSending() {
    addEventListener("storage", () => store.dispatch(storage.read));
    addEventListener("pageshow", ({ persisted }) => persisted && store.dispatch(storage.read));
    const { sendNow, onChange } = sendingEffect(store, device);
    store.listen(onChange);
    for (const type of ["online", "pageshow", "visibilitychange"]) addEventListener(type, sendNow);
    sendNow();
  }
  return { store, device, keepSending };
}
