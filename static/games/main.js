// Starts the app in a browser.

/** @import { Action } from "./types.js" */
import { setUpOffline } from "../offline/install.js";
import { all, embedded, one } from "../web/dom.js";
import { inOrder } from "./actions.js";
import { startApp } from "./app.js";
import { browserDevice } from "./browser/device.js";
import { listenToBrowser } from "./browser/events.js";
import { afterServed } from "./sync/answers.js";

const area = one("#app");
const { device, needsVideo } = browserDevice(area);
const flashes = all(".flash").map((flash) => flash.textContent ?? "");
/** @type {Action} */
const fromThePage = (phone) => ({
  ...phone,
  flashes,
  awakeVideo: { isNeeded: needsVideo, isOn: false },
});

// What the server drew is for a browser without JavaScript.
for (const plain of all("body > :is(header, main, nav, footer)")) plain.remove();

async function openPocketEdition() {
  const { withPocketGroup, withChosenLanguage, passOnToLanguage } = await import(
    "../offline/pocket.js"
  );
  const app = startApp(
    device,
    inOrder(withPocketGroup, withChosenLanguage(location.pathname), fromThePage),
  );
  passOnToLanguage(app.store.current());
  return app;
}

function openWithServer() {
  const app = startApp(device, inOrder(afterServed(embedded("#served")), fromThePage));
  const { route, isInContact } = app.store.current();
  // A phone with no group yet belongs on the server's first page.
  if (!route.group && !route.game && isInContact) location.replace(`${device.edition.root}/groups`);
  return app;
}

const app = device.edition.isPocket ? await openPocketEdition() : openWithServer();
listenToBrowser(app, device, area, one("#ruler"));
setUpOffline(app.store, device);
