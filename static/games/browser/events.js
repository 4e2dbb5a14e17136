// Passes what happens in the browser on to the app.

/** @import { App } from "../app.js" */
/** @import { Device } from "../types.js" */
import { markupOf } from "../../web/patch.js";
import { ignoreSecondTaps } from "../../web/second-tap.js";
import { closeDialog } from "../actions.js";
import { holdsUnstoredScores } from "../sync/status.js";
import { pathIn } from "./device.js";
import { listenToEveryFinger } from "./fingers.js";
import { listenToKeyboard } from "./keyboard.js";

/** The nearest action of that name, from the target and outwards. @param {Event} event @param {string} name */
function actionFor(event, name) {
  const attributes = event
    .composedPath()
    .map((node) => markupOf(/** @type {Node} */ (node))?.attributes);
  return attributes.find((each) => each?.[name])?.[name];
}

/** @param {App} app @param {Device} device @param {MouseEvent} click */
function onClick(app, { edition }, click) {
  const target = /** @type {Element} */ (click.target);
  // The dialog's content fills it, so this is a tap beside it.
  if (target instanceof HTMLDialogElement) return app.run(closeDialog);
  const action = actionFor(click, "onclick");
  if (action) return app.run(action);
  const link = target.closest("a");
  if (!link || link.origin !== location.origin || click.ctrlKey || click.metaKey) return;
  // The pocket edition's other language is another file.
  if (edition.isPocket && link.hreflang) return;
  click.preventDefault();
  app.followLink(pathIn(edition, link));
}

/** @param {App} app @param {Event} event */
function onInput(app, event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const action = actionFor(event, "oninput");
  if (!action) return;
  app.run(action, field.type === "checkbox" ? field.checked : (field.files?.[0] ?? field.value));
  // So that the same file can be picked again.
  if (field.type === "file") field.value = "";
}

/** Names stand upright when their columns are too narrow, which only a measure can tell. @param {App} app @param {HTMLElement} ruler */
function watchSheetWidth(app, ruler) {
  const measure = () => {
    const measures = { sheetWidth: ruler.offsetWidth, rem: ruler.offsetHeight };
    if (measures.sheetWidth) app.run((phone) => ({ ...phone, measures }));
  };
  measure();
  new ResizeObserver(measure).observe(ruler);
}

/** @param {App} app @param {Device} device @param {HTMLElement} area @param {HTMLElement} ruler */
export function listenToBrowser(app, device, area, ruler) {
  ignoreSecondTaps(area);
  area.addEventListener("click", (click) => onClick(app, device, click));
  area.addEventListener("input", (event) => onInput(app, event));
  area.addEventListener("submit", (event) => {
    event.preventDefault();
    app.run(actionFor(event, "onsubmit"));
  });
  // Escape, and Android's Back.
  area.addEventListener("close", () => app.run(closeDialog), true);
  listenToEveryFinger(area);
  listenToKeyboard();
  watchSheetWidth(app, ruler);

  addEventListener("popstate", app.onBackOrForward);
  addEventListener("storage", app.onStorageChanged);
  addEventListener("pageshow", ({ persisted }) => persisted && app.onStorageChanged());
  for (const type of ["online", "pageshow", "visibilitychange"])
    addEventListener(type, app.sendNow);
  addEventListener("online", () => {
    // A browser remembers that an import failed, so only a new page can try it again.
    const { hasMissingParts, unstored } = app.store.current();
    if (hasMissingParts && !unstored.length) location.reload();
  });
  addEventListener("beforeunload", (event) => {
    if (holdsUnstoredScores(app.store.current())) event.preventDefault();
  });
  // Safari may otherwise erase what waits here.
  addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
  // Without one, an iPhone never shows a button as pressed.
  addEventListener("touchstart", () => {}, { passive: true });
}
