// On the server's page that says "not found": opens the phone's own copy of that game, if it has one.

import { pathIn } from "./browser/device.js";
import { routeOf } from "./routes.js";
import { allWaiting } from "./sync/outbox.js";
import { openStore } from "./sync/server-pages.js";

const phone = openStore().store.current();
const path = pathIn(phone.edition, location);
const id = routeOf(path)?.game;
if (
  id &&
  (id in phone.games || allWaiting(phone).some(({ game, lost }) => (lost ?? game) === id))
) {
  location.replace(`${phone.edition.root}/play#${path}`);
}
