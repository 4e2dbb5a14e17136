// The browser, as the app sees it.

/** @import { Device, Edition, Errand, History } from "../types.js" */
import { watch } from "../../live/watch.js";
import { createWakefulness } from "../../web/awake.js";
import { PARTS } from "../parts.js";
import { href } from "../routes.js";
import { browserStorage, editionOf, requestsOf, timers } from "./basics.js";
import { createDrawing } from "./drawing.js";

/** The app's own path in an address. @param {Edition} edition @param {URL | Location | HTMLAnchorElement} address */
export function pathIn({ isPocket, root }, { pathname, search, hash }) {
  if (hash.startsWith("#/")) return hash.slice(1);
  return isPocket ? "/" : pathname.slice(root.length) + search;
}

/** @param {Edition} edition @returns {History} */
const historyOf = (edition) => ({
  current: () => ({ path: pathIn(edition, location), isOnTop: history.state === "on top" }),
  push: (path, isOnTop) => history.pushState(isOnTop && "on top", "", href({ edition }, path)),
  replace: (path, isOnTop) =>
    history.replaceState(isOnTop && "on top", "", href({ edition }, path)),
  back: () => history.back(),
});

/** @param {string} name */
const loadStyles = (name) =>
  new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: new URL(name, import.meta.url).href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

/** @param {HTMLElement} area Where the app is drawn. */
export function browserDevice(area) {
  const edition = editionOf(document);
  const wakefulness = createWakefulness();
  /** @type {Promise<void> | undefined} */
  let theRest;
  /** @type {Device} */
  const device = {
    edition,
    storage: browserStorage,
    ...requestsOf(document),
    ...timers,
    watch,
    history: historyOf(edition),
    async load(name) {
      if (name !== "tricks") theRest ??= loadTheRest();
      const [part] = await Promise.all([PARTS[name](), theRest]);
      return part;
    },
    draw: createDrawing(area),
    stayAwake: wakefulness.stayAwake,
    errands: {
      leave: (/** @type {Errand} */ { path }) => location.assign(edition.root + path),
      useVideo: (/** @type {Errand} */ { isOn }) => wakefulness.useVideo(isOn),
    },
  };

  /** What all parts but a round of tricks need besides their own code. */
  async function loadTheRest() {
    const [{ ERRANDS }] = await Promise.all([
      import("./handing-on.js"),
      loadStyles("../styles/other-screens.css"),
    ]);
    Object.assign(device.errands, ERRANDS);
  }
  return { device, needsVideo: wakefulness.needsVideo };
}
