// On each of the server's pages: sends what is waiting, and says so if that is held up.

import { firstStuck } from "../games/sync/outbox.js";
import { openStore } from "../games/sync/server-pages.js";
import { syncWarning } from "../games/sync/status.js";
import { setUpOffline } from "../offline/install.js";
import { one } from "./dom.js";

const { store, device, keepSending } = openStore();

function showStatus() {
  const phone = store.current();
  const stuck = firstStuck(phone);
  one("#sync").textContent = syncWarning(phone);
  one("#sync").dataset.waiting = String(Object.keys(phone.waiting).length);
  one("#no-storage").hidden = !phone.unstored.length;
  one("#refused").hidden = !stuck;
  // The game's own screen asks what to do.
  one("#refused").onclick = () =>
    location.assign(`${phone.edition.root}/play#/games/${stuck?.lost ?? stuck?.game}`);
}

store.listen(showStatus);
showStatus();
keepSending();
setUpOffline(store, device);
// Without one, an iPhone never shows a button as pressed.
addEventListener("touchstart", () => {}, { passive: true });
